#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: run.sh DRIVER.ko
#
# Runs the conformance suite on a vendor's driver, in the arm64 test kernel that
# it was built for: with each value of attach, and with gpuprof built without
# tracing. $DRIVER_OPTIONS replaces the parameters that the driver is given, and
# $KERNEL names a variant, such as arm64-6.12-debug.
# shellcheck disable=SC2034
set -euo pipefail

if [[ ! -f ${1-} ]]; then
	echo "Name the driver: make conformance DRIVER=path/to/galcore.ko (see docs/testing.md)" >&2
	exit 2
fi
VM_MODULES=("$(realpath "$1")")
DRIVER=$(basename "$1")
cd "$(dirname "$0")/../.."
. tests/lib.sh

info() {
	PATH=$PATH:/sbin modinfo -F "$1" "${VM_MODULES[0]}"
}

mentions() {
	grep -qa "$1" "${VM_MODULES[0]}"
}

kernel=${KERNEL-arm64-$(info vermagic | cut -d. -f1,2)}
make -s -j"$(nproc)" "modules-$kernel" "untraced-$kernel" programs-arm64 unit-tests
if [[ $(info vermagic) != "$(<"$BUILD/debian/$kernel/release") "*aarch64* ]]; then
	echo "$DRIVER is for another kernel: build it for arm64 with KDIR=$BUILD/debian/$kernel/build" >&2
	exit 2
fi

if mentions gckCOMMAND_Commit; then
	suite=galcore MODELS='vivante vivante_bus' KINDS=6_4_3 RECOVERY='recovery=1 gpuTimeout=1000'
	! mentions 'VERSION.6\.4\.11' || KINDS=6_4_11
	: "${DRIVER_OPTIONS=contiguousSize=0x1000000}"
elif mentions adreno_perfcounter_get; then
	suite=kgsl MODELS='adreno adreno_bus' KINDS=''
elif mentions kbase_destroy_context; then
	# kbase's model is told which GPU to be: a G52, or a G710.
	suite=mali KINDS=jm model=tGOx_r1p0
	! mentions kbase_csf_queue_kick || KINDS=csf model=tODx
	if mentions kbase_vinstr_hwcnt_reader_setup; then
		KINDS+=" vinstr"
	else
		KINDS+=" novinstr"
	fi
	: "${DRIVER_OPTIONS=no_mali_gpu=$model}"
else
	echo "$DRIVER is not kbase, galcore or kgsl" >&2
	exit 2
fi

echo "$DRIVER on $kernel: $suite $KINDS"
vm_start "$kernel" "$BUILD/vm/conformance-$(basename "$(dirname "${VM_MODULES[0]}")")"
vm_load_board
for ATTACH in ${ATTACHES-auto kprobe untraced}; do
	run_conformance "$ATTACH" $suite
done | count_results
