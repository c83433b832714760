#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: run.sh SECONDS [FUZZER...]
#
# Runs each fuzzer for so long, after the inputs in found/. With 0 seconds it makes a fixed
# number of tries from a fixed seed. What it finds is left in build/fuzz/FUZZER-*.
# shellcheck disable=SC2317
set -euo pipefail
cd "$(dirname "$0")/../.."
: "${BUILD:=build}"
dir=$BUILD/fuzz
export FUZZ_CAPTURE=$dir/capture.raw

# Each capture gets every last byte that chooses something else.
seed_capture() {
	local file choice name
	"$BUILD/gpuprofctl" dump "$FUZZ_CAPTURE" --format capture | zstd -qd >"$dir/packed.raw"
	"$BUILD/synth" -b -j 1 -l 2 -x 3 -C 2 36 >"$dir/lossy.raw" 2>/dev/null
	for file in tests/captures/*.gpc; do
		[[ -e $file ]] || continue
		"$BUILD/gpuprofctl" dump "$file" --format stream >"$dir/${file##*/}.raw"
	done
	for file in "$dir"/*.raw; do
		for choice in {0..107}; do
			name=$1/${file##*/}-$choice
			{ cat "$file" && printf %b "\\x$(printf %x "$choice")"; } >"$name"
		done
	done
}

seed_expression() {
	local spaces
	for spaces in '' ' ' '  ' '   ' '    '; do
		sed "s/^/$spaces/" tests/fuzz/expressions.txt | split -l 1 - "$1/${#spaces}"
	done
}

seed_metrics() {
	cp tests/fuzz/metrics.txt "$1"
}

fuzz() {
	local length=(-max_total_time="$2") corpus=$dir/$1.corpus
	if (($2 == 0)); then
		length=(-runs=2000 -seed=1)
		rm -rf "$corpus"
	fi
	mkdir -p "$corpus" "$dir/$1.seeds"
	"seed_$1" "$dir/$1.seeds"
	[[ ! -d tests/fuzz/found/$1 ]] || cp tests/fuzz/found/"$1"/* "$dir/$1.seeds"
	if "$dir/$1" "${length[@]}" -timeout=10 -malloc_limit_mb=256 -close_fd_mask=3 \
		-artifact_prefix="$dir/$1-" "$corpus" "$dir/$1.seeds" 2>"$dir/$1.log"; then
		echo "ok   fuzz: $1: $(tail -n 1 "$dir/$1.log")"
	else
		echo "FAIL fuzz: $1"
		grep -v '^#[0-9]' "$dir/$1.log" | tail -n 60
		status=1
	fi
}

"$BUILD/synth" -c -j 2 -l 3 12 >"$FUZZ_CAPTURE.$$" 2>/dev/null
mv "$FUZZ_CAPTURE.$$" "$FUZZ_CAPTURE"
fuzzers=("${@:2}")
((${#fuzzers[@]})) || fuzzers=(capture expression metrics)
status=0
for fuzzer in "${fuzzers[@]}"; do
	fuzz "$fuzzer" "$1"
done
exit $status
