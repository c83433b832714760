# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# The captures in tests/captures/, which every release must open. They are never made again.
# Each VENDOR-VERSION.gpc is one session in that format version. VENDOR.load is what its
# workload said that it did; VENDOR.dump and VENDOR.csv are what the tool must print.
CAPTURES=$TOP/tests/captures
COLUMNS_KEPT=frame,pid,process,frame_time,gpu_time,jobs,clock,read_bytes,late,notes

test_gives_every_record_and_frame_of_each_vendor_and_version() {
	local capture stem
	same "$(cd "$CAPTURES" && echo *.gpc)" 'galcore-3.gpc kgsl-3.gpc mali-1.gpc mali-2.gpc mali-3.gpc'
	for capture in "$CAPTURES"/*.gpc; do
		stem=${capture%-*}
		gpuprofctl dump "$capture" 2>&1 | diff - "$stem.dump"
		gpuprofctl frames "$capture" --format csv --columns $COLUMNS_KEPT 2>&1 | diff - "$stem.csv"
		cp "$stem.load" load
		same "$(frames "$capture" 'map([.frame, .jobs, .read_bytes])' --columns frame,jobs,read_bytes)" \
			"$(jq -cs 'map([.frame, 2, .read_bytes])' load)"
		gpuprofctl summary "$capture"
		gpuprofctl report "$capture" -fo report.html
	done
}

test_names_a_newer_version() {
	zstd -dc "$CAPTURES/mali-3.gpc" >piece
	printf '\x09' | dd of=piece bs=1 seek=4 conv=notrunc
	zstd piece -o newer.gpc
	has "$(gpuprofctl dump newer.gpc 2>&1 || true)" 'has format version 9, but this gpuprofctl reads only up to 3'
}
