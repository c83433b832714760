#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Checks the module's build for kernels that lack an option, and the device trees.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
. tests/lib.sh

KERNEL=arm64-6.12

# refused_with KBUILD_FLAGS REGEX
refused_with() {
	local output

	output=$(make -s "modules-$KERNEL" KBUILD_FLAGS="$1" 2>&1) && return 1
	same "$(grep -v '^make' <<<"$output" | grep -c .)" 1 && has "$output" "$2"
}

refuses_a_kernel_that_it_cannot_run_on_in_one_sentence() {
	refused_with CONFIG_KPROBES= 'needs a kernel with CONFIG_KPROBES=y: merge gpuprof.config' &&
		refused_with 'VERSION=4 PATCHLEVEL=9' 'needs Linux 4.14 or newer, and this kernel is 4.9' &&
		refused_with CONFIG_CPU_BIG_ENDIAN=y 'runs on little-endian'
}

tracing_imports() {
	aarch64-linux-gnu-nm -u "$BUILD/modules/$KERNEL/$1" | grep -Ec 'ftrace|tracepoint_probe|kernel_tracepoint'
}

imports_nothing_of_tracing_when_built_without_it() {
	has "$(tracing_imports gpuprof.ko)" '^[1-9]' && same "$(tracing_imports gpuprof-untraced.ko)" 0
}

# complaints OVERLAY: what dt-schema says of our node, on a board with only labels.
complaints() {
	local dir=$BUILD/dts

	mkdir -p "$dir"
	dtc -q -@ -o "$dir/board.dtb" - <<<'/dts-v1/; / { gpu: gpu3d: gpu {}; };' &&
		dtc -q -@ -o "$dir/overlay.dtbo" "$1" &&
		fdtoverlay -i "$dir/board.dtb" -o "$dir/whole.dtb" "$dir/overlay.dtbo" &&
		dt-validate -s dts/bindings "$dir/whole.dtb" >"$dir/said" 2>&1 || echo "$1 is broken"
	grep gpuprof "$dir/said"
}

has_a_binding_that_its_overlays_follow() {
	local overlay

	same "$(dt-doc-validate -u dts/bindings dts/bindings/*.yaml 2>&1)" '' || return
	for overlay in dts/*.dtso; do
		same "$(complaints "$overlay")" '' || return
	done
	has "$(complaints <(sed 's/frame-budget-us/budget-us/' "$overlay"))" 'budget-us'
}

for check in refuses_a_kernel_that_it_cannot_run_on_in_one_sentence imports_nothing_of_tracing_when_built_without_it \
	has_a_binding_that_its_overlays_follow; do
	if $check; then echo "ok   build: $check"; else echo "FAIL build: $check"; fi
done
