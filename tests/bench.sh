#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Runs each benchmark, one at a time. The methods are in docs/performance.md.
cd "$(dirname "$0")/.." || exit
. tests/bench/lib.sh

export BUILD NODE_PATH=$BUILD/npm/tests/node_modules

make -s -j"$(nproc)" bench-modules-arm64-6.{1,12} modules-arm64-6.12 typed-modules-arm64-6.12 bench-programs-arm64 \
	tool synth node-modules "$BUILD"/debian/{peers-root-arm64,arm64-6.1/lttng}/complete
{
	echo name,unit,ours,peer,peer_value,target,met
	for bench in hooks files session layer commands; do
		"tests/bench/$bench.sh"
	done
	node tests/report/bench.js
} | tee "$OUT/results.csv"
