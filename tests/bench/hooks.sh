#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016
#
# Counts the instructions from hook to record, for gpuprof and its peers, in one
# boot of each kernel. The method is in docs/performance.md.
cd "$(dirname "$0")/../.." || exit
. tests/bench/lib.sh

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
		gpuprofctl dump /tmp/capture | grep -c 'job=12 queue=18'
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

perf_record() {
	guest 'echo "p:call lcm_not_zero a=\$arg1 b=\$arg2" >/sys/kernel/tracing/kprobe_events
		perf record -q -m 8M -e kprobes:call -a -o /tmp/perf.data -- '"$COST"'
		echo >/sys/kernel/tracing/kprobe_events
		perf script -i /tmp/perf.data -F event | wc -l'
}

# Its kprobes store no argument.
lttng_record() {
	[[ -e $VM_KERNEL/lttng/complete ]] || return 0
	mkdir -p "$VM_WORK/lttng/lib/modules/$(<"$VM_KERNEL/release")"
	cp "$VM_KERNEL"/lttng/*.ko "$VM_KERNEL"/lib/modules/*/modules.{builtin*,order} "$VM_WORK"/lttng/lib/modules/*/
	PATH=$PATH:/sbin depmod -b "$VM_WORK/lttng" "$(<"$VM_KERNEL/release")" 2>/dev/null
	guest 'exec 3>&1 >&2; export HOME=/run; mount -t tmpfs tmp /var; mkdir /var/run
		mount --bind /work/lttng/lib/modules /lib/modules
		lttng-sessiond --daemonize
		lttng create -o /tmp/lttng
		lttng enable-channel -k all --subbuf-size 2M
		lttng enable-event -k -c all call --probe lcm_not_zero
		lttng start
		'"$COST"' >&3
		lttng destroy
		kill $(pidof lttng-sessiond); umount -l /lib/modules' 2>"$OUT/said" || fail "$(<"$OUT/said")"
	guest cp -r /tmp/lttng trace
	babeltrace2 "$VM_WORK/trace" | grep -c ' call:'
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

measure() {
	local bare floor auto kprobe bpf_kprobe idle name="hook to record: $1 attach=auto"

	counting_vm "$1"
	guest insmod /opt/ko/bench_caller.ko
	bare=$(guest "$COST")
	same $(($(with calibrate) - bare)) 1000 || fail "the clock does not count instructions"

	floor=$(($(with empty_kprobe) - bare))
	idle=$(guest "insmod /opt/ko/gpuprof_bench.ko; $COST; rmmod gpuprof_bench")
	auto=$(added gpuprof auto)
	kprobe=$(added gpuprof kprobe)
	bpf_kprobe=$(added bpf kprobe)
	half "$name" instructions "$auto" 'BPF ring buffer on a kprobe' "$bpf_kprobe"
	for peer in 'bpf fentry:BPF ring buffer on fentry' 'tracefs:tracefs kprobe' 'perf_record:perf record' 'lttng_record:LTTng kprobe'; do
		# shellcheck disable=SC2086
		cost=$(added ${peer%:*})
		half "$name" instructions "$auto" "${peer#*:}" "$cost"
	done
	half "hook to record above an empty kprobe ($floor): $1 attach=kprobe" instructions $((kprobe - floor)) \
		'BPF ring buffer on a kprobe' $((bpf_kprobe - floor))
	row "loaded with no session: $1" instructions $((idle - bare)) 'at most' 0 'no module' 0
}

for kernel in arm64-6.1 arm64-6.12; do
	(measure $kernel)
done
