#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Checks the module's build for kernels that lack an option.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
. tests/lib.sh

KERNEL=arm64-6.1

names_the_missing_kprobes_in_one_sentence() {
	local output

	output=$(make -s "modules-$KERNEL" KBUILD_FLAGS=CONFIG_KPROBES= 2>&1) && return 1
	same "$(grep -v '^make' <<<"$output" | grep -c .)" 1 &&
		has "$output" 'needs a kernel with CONFIG_KPROBES=y: merge gpuprof.config'
}

tracing_imports() {
	aarch64-linux-gnu-nm -u "$BUILD/modules/$KERNEL/$1" | grep -Ec 'ftrace|tracepoint_probe|kernel_tracepoint'
}

imports_nothing_of_tracing_when_built_without_it() {
	has "$(tracing_imports gpuprof.ko)" '^[1-9]' && same "$(tracing_imports gpuprof-untraced.ko)" 0
}

for check in names_the_missing_kprobes_in_one_sentence imports_nothing_of_tracing_when_built_without_it; do
	if $check; then echo "ok   build: $check"; else echo "FAIL build: $check"; fi
done
