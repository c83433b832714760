#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: run.sh DRIVER.ko
#
# Runs the conformance suite on a vendor's driver, in the arm64 test kernel that
# it was built for. $DRIVER_OPTIONS replaces the parameters that it is given.
set -euo pipefail

if [[ ! -f ${1-} ]]; then
	echo "Name the driver: make conformance DRIVER=path/to/mali_kbase.ko (see docs/drivers.md)" >&2
	exit 2
fi
VM_MODULES=("$(realpath "$1")")
DRIVER=$(basename "$1")
cd "$(dirname "$0")/../.."
. tests/lib.sh

info() {
	PATH=$PATH:/sbin modinfo -F "$1" "${VM_MODULES[0]}"
}

defines() {
	grep -qa "$1" "${VM_MODULES[0]}"
}

kernel=arm64-$(info vermagic | cut -d. -f1,2)
make -s -j"$(nproc)" "modules-$kernel" programs-arm64 unit-tests
if [[ $(info vermagic) != "$(<"$BUILD/debian/$kernel/release") "*aarch64* ]]; then
	echo "$DRIVER is for another kernel: build it for arm64 with KDIR=$BUILD/debian/$kernel/build" >&2
	exit 2
fi

# kbase's model is told which GPU to be: a G52, or a G710.
KINDS=jm model=tGOx_r1p0
if defines kbase_csf_queue_kick; then
	KINDS=csf model=tODx
fi
if defines kbase_vinstr_hwcnt_reader_setup; then
	KINDS+=" vinstr"
else
	KINDS+=" novinstr"
fi
: "${DRIVER_OPTIONS=no_mali_gpu=$model}"

echo "$DRIVER $(info version) on $kernel: $KINDS"
vm_start "$kernel" "$BUILD/vm/conformance"
vm_load_board
for ATTACH in auto kprobe; do
	run_suite "$ATTACH" tests/conformance/mali.sh
done | count_results
