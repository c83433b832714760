#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: run.sh KERNEL ATTACH SUITE..., such as: run.sh arm64-6.12 auto window kgsl
#
# Runs suites from this folder, and conformance suites on the stand-ins and on the
# kernel's etnaviv. ATTACH is auto, kprobe or untraced. ONLY=REGEX runs the tests
# whose "ok" line would match. The suites "flight", "causes", "overrun" and "perfetto" need a
# machine of their own: name one first.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tests/lib.sh

ATTACH=$2
name=$1${VM_USERLAND-}-$2-$3
# Tests that are only for this variant of a kernel.
KINDS=${1##*-}
if [[ $3 == flight ]]; then
	VM_SLUB_DEBUG=- vm_start "$1" "$BUILD/vm/$name" -smp 1 -icount shift=0,sleep=off
elif [[ $3 == causes || $3 == perfetto ]]; then
	VM_BOOTARGS+=' isolcpus=1 irqaffinity=0'
	VM_SLUB_DEBUG=- VM_OVERLAY=tests/vm/little.dtso vm_start "$1" "$BUILD/vm/$name" -icount shift=2,sleep=off
elif [[ $3 == overrun ]]; then
	vm_start "$1" "$BUILD/vm/$name" -smp 3
else
	vm_start "$1" "$BUILD/vm/$name"
fi
vm_load_board

for suite in "${@:3}"; do
	label="$1${VM_USERLAND:+/$VM_USERLAND} $2 $suite"
	case $suite in
	mali-jm) DRIVER=sim_mali_jm.ko KINDS='jm vinstr' run_conformance "$label" mali ;;
	mali-csf) DRIVER=sim_mali_csf.ko DRIVER_OPTIONS=only_reader=2 KINDS='csf novinstr' run_conformance "$label" mali ;;
	galcore-6.4.3) DRIVER=sim_galcore.ko DRIVER_OPTIONS=release=6.4.3 MODELS=vivante KINDS=6_4_3 run_conformance "$label" galcore ;;
	galcore-6.4.11) DRIVER=sim_galcore.ko MODELS=vivante KINDS=6_4_11 run_conformance "$label" galcore ;;
	kgsl) DRIVER=sim_kgsl.ko MODELS=adreno run_conformance "$label" kgsl ;;
	etnaviv) run_conformance "$label" etnaviv ;;
	*) run_suite "$label" "tests/vm/$suite.sh" ;;
	esac
done
