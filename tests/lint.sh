#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Runs each linter and type checker, and prints "ok" or "FAIL" for it.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
: "${BUILD:=build}"

# files FOLDER... -- FIND_TEST...
files() {
	local folders=()

	while [[ $1 != -- ]]; do
		folders+=("$1")
		shift
	done
	find "${folders[@]}" -type f \( "${@:2}" \) ! -name '*.mod.c' | sort
}

c_files() {
	files "$@" -- -name '*.[ch]'
}

clang_format() {
	c_files uapi kmod tool tests | xargs clang-format --dry-run --Werror
}

# checkpatch_but TYPES: checks the files on its input, but not for TYPES.
checkpatch_but() {
	xargs -n 20 -P "$(nproc)" "$BUILD/debian/source/scripts/checkpatch.pl" \
		--no-tree --terse --no-summary --show-types --typedefsfile tests/checkpatch-types.txt --file --ignore "$1"
}

# The compat layer must test versions, and its macros stand for other things. User space lacks the kernel's helpers. The layer's
# macros define whole functions, which are other libraries' names.
checkpatch() {
	local status=0 user=PREFER_KERNEL_TYPES,PREFER_DEFINED_ATTRIBUTE_MACRO,ARRAY_SIZE
	local macros=COMPLEX_MACRO,MULTISTATEMENT_MACRO_USE_DO_WHILE,MACRO_WITH_FLOW_CONTROL,MACRO_ARG_UNUSED,TRAILING_SEMICOLON

	make -s "$BUILD/debian/source/complete" || return
	{ c_files uapi kmod tests/sim && ls tests/bench/{source,caller,storm}.c; } |
		grep -Ev 'kmod/compat/|/workloads/' | checkpatch_but '' || status=1
	c_files kmod/compat | checkpatch_but LINUX_VERSION_CODE,CONSTANT_COMPARISON,COMPLEX_MACRO,MACRO_ARG_UNUSED,STRNCPY,SPACING || status=1
	{ c_files tool tests/unit tests/fuzz tests/sim/workloads && ls tests/bench/*bpf*.c; } |
		grep -v ^tool/layer/ | checkpatch_but $user || status=1
	c_files tool/layer tests/layer | checkpatch_but $user,$macros,AVOID_EXTERNS,WEAK_DECLARATION || status=1
	return $status
}

# It reads what runs in user space. sparse reads the kernel's side.
clang_tidy() {
	local flags

	flags=$(make -s BUILD="$BUILD/unit" print-workload-cflags) || return
	# shellcheck disable=SC2086
	{ files tool tests/unit tests/fuzz tests/layer tests/sim/workloads -- -name '*.c' && echo tests/bench/bpf-peer.c; } |
		xargs -P "$(nproc)" -I{} clang-tidy --quiet {} -- $flags
}

sparse() {
	local output

	output=$(make -s -j"$(nproc)" modules-arm64-6.12 KBUILD_FLAGS='C=2 CF=-Wsparse-error' 2>&1)
	echo "$output"
	! grep -Eq 'warning|error|Error' <<<"$output"
}

shell_check() {
	{ files scripts tests tool -- -name '*.sh' -o -name '*.bash' && echo .ci/run; } | xargs shellcheck -x
}

python_check() {
	flake8 --max-line-length 120 tool && mypy --strict --cache-dir "$BUILD/mypy" tool/layer/generate.py
}

es_lint() {
	NODE_PATH=$BUILD/npm/tests/node_modules "$BUILD/npm/tests/node_modules/.bin/eslint" \
		--config tests/eslint.config.js --max-warnings 0 tool tests
}

type_script() {
	local page=tool/views/report/page

	"$BUILD/npm/tests/node_modules/.bin/tsc" --noEmit --allowJs --checkJs --strict --target es2023 \
		--module esnext --moduleResolution bundler --baseUrl "$BUILD/npm/$page/node_modules" $page/*.js
}

make -s node-modules
for linter in clang_format checkpatch clang_tidy sparse shell_check python_check es_lint type_script; do
	if output=$($linter 2>&1); then
		echo "ok   lint: $linter"
	else
		echo "FAIL lint: $linter"
		grep -Ev 'warnings? generated' <<<"$output" | head -n 200
	fi
done
