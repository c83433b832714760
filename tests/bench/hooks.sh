#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016
#
# Counts the instructions from hook to record, for gpuprof and its peers, in one
# boot of each kernel. The method is in docs/performance.md.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/.."
. tests/lib.sh

export BUILD NODE_PATH=$BUILD/npm/tests/node_modules

KERNELS=(arm64-6.1 arm64-6.12)
CALLS=20000
PARAMETERS=/sys/module/bench_caller/parameters
COST="cat $PARAMETERS/cost"

# with PARAMETER: the cost of a call while that parameter is on.
with() {
	guest "echo 1 >$PARAMETERS/$1; $COST; echo 0 >$PARAMETERS/$1"
}

# Each of these prints the cost of a call, and then the records that it kept.

gpuprof() {
	guest "insmod /opt/ko/gpuprof_bench.ko attach=$1
		gpuprofctl record -o - -- sh -c '$COST >/tmp/cost' 2>/dev/null >/tmp/capture
		cat /tmp/cost
		gpuprofctl dump /tmp/capture | grep -c 'busy.*begin=0.000000012 end=0.000000018'
		rmmod gpuprof_bench"
}

bpf() {
	guest "bpf-peer /opt/bin/peer.bpf.o $1 '$COST' 2>/tmp/err || [ \$? = 3 ] || { cat /tmp/err >&2; false; }"
}

tracefs() {
	guest 'cd /sys/kernel/tracing
		echo 4096 >buffer_size_kb
		echo "p:call lcm_not_zero a=\$arg1 b=\$arg2" >kprobe_events
		echo 1 >events/kprobes/call/enable
		'"$COST"'
		echo 0 >events/kprobes/call/enable
		sed -n "s/^entries: //p" per_cpu/cpu0/stats
		echo >kprobe_events'
}

# added METHOD...: what it adds to a call; nothing if the kernel lacks it.
added() {
	local result

	result=$("$@")
	[[ $result ]] || return 0
	same "${result#*$'\n'}" $CALLS || fail "$* lost records"
	same "$(guest "$COST")" "$bare" || fail "$* left a cost behind"
	echo $((${result%$'\n'*} - bare))
}

# row NAME OURS PEER PEER_VALUE: the target is half of the peer's.
row() {
	local met=no

	[[ $4 ]] || return 0
	((2 * $2 > $4)) || met=yes
	echo "$1,instructions,$2,$3,$4,$(($4 / 2)),$met"
}

measure() {
	local bare floor auto kprobe bpf_kprobe fentry tracefs

	VM_SLUB_DEBUG=- vm_start "$1" "$BUILD/vm/bench" -smp 1 -icount shift=0,sleep=off
	guest insmod /opt/ko/bench_caller.ko
	bare=$(guest "$COST")
	same $(($(with calibrate) - bare)) 1000 || fail "the clock does not count instructions"

	floor=$(($(with empty_kprobe) - bare))
	auto=$(added gpuprof auto)
	kprobe=$(added gpuprof kprobe)
	bpf_kprobe=$(added bpf kprobe)
	fentry=$(added bpf fentry)
	tracefs=$(added tracefs)

	row "hook to record: $1 attach=auto" "$auto" "BPF ring buffer on fentry" "$fentry"
	row "hook to record: $1 attach=auto" "$auto" "BPF ring buffer on a kprobe" "$bpf_kprobe"
	row "hook to record: $1 attach=auto" "$auto" "tracefs kprobe" "$tracefs"
	row "hook to record above an empty kprobe ($floor): $1 attach=kprobe" $((kprobe - floor)) \
		"BPF ring buffer on a kprobe" $((bpf_kprobe - floor))
}

make -s -j"$(nproc)" "${KERNELS[@]/#/bench-modules-}" bench-programs-arm64 tool synth node-modules
mkdir -p "$BUILD/bench"
{
	echo name,unit,ours,peer,peer_value,target,met
	for kernel in "${KERNELS[@]}"; do
		(measure "$kernel")
	done
	tests/bench/layer.sh
	node tests/report/bench.js
} | tee "$BUILD/bench/results.csv"
