# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# For the benchmarks, which print rows of results.csv. The methods are in docs/performance.md.

set -euo pipefail
shopt -s inherit_errexit
. tests/lib.sh

# The build with no sanitizers.
PATH=$BUILD:$PATH
OUT=$BUILD/bench
mkdir -p "$OUT"

# calc EXPRESSION: to three figures or more.
calc() {
	awk "BEGIN { x = $1; printf (x >= 100 || x == int(x) ? \"%.0f\" : \"%.3g\"), x }"
}

# row NAME UNIT OURS 'at most'|'at least' TARGET [PEER PEER_VALUE]
row() {
	local met=no sign='>='

	[[ $4 == 'at least' ]] || sign='<='
	[[ $(calc "($3 $sign $5)") == 0 ]] || met=yes
	echo "$1,$2,$3,${6-},${7-},$5,$met"
}

# half NAME UNIT OURS PEER PEER_VALUE: none if the peer cannot do it.
half() {
	[[ -z $5 ]] || row "$1" "$2" "$3" 'at most' "$(calc "$5 / 2")" "$4" "$5"
}

# counting_vm KERNEL [QEMU_OPTION...]: its clock counts instructions.
counting_vm() {
	VM_ROOT=$BUILD/debian/peers-root-arm64 VM_SLUB_DEBUG=- vm_start "$1" "$BUILD/vm/bench" -smp 1 -icount shift=0,sleep=off "${@:2}"
}

# timed COMMAND...: prints its seconds and its peak MiB, and drops its output.
timed() {
	local began=$EPOCHREALTIME

	/usr/bin/time -o "$OUT/time" -f %M "$@" >/dev/null 2>"$OUT/said" || [[ $? == 1 ]] || fail "$*: $(<"$OUT/said")"
	echo "$(calc "$EPOCHREALTIME - $began") $(calc "$(tail -n 1 "$OUT/time") / 1024")"
}

# quickest TIMES COMMAND...: the same, for the best of so many runs.
quickest() {
	for _ in $(seq "$1"); do timed "${@:2}"; done | sort -g | head -n 1
}
