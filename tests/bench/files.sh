#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016
#
# The same noisy events, from the hook to a file and back to text: gpuprof, trace-cmd and perf.
cd "$(dirname "$0")/../.." || exit
. tests/bench/lib.sh

EVENTS=1000000
PROBE='echo "p:call lcm_not_zero a=\$arg1:u32 b=\$arg2:u16" >/sys/kernel/tracing/kprobe_events'

# per_event RECORDER: instructions, less those of starting and ending it.
per_event() {
	local count totals=()

	for count in $((EVENTS / 10)) $EVENTS; do
		totals+=("$(guest "rm -f /tmp/file; soak $1 sh -c 'echo $count >/sys/module/bench_caller/parameters/events' 2>/tmp/said ||
			{ cat /tmp/said >&2; false; }")")
	done
	calc "(${totals[1]} - ${totals[0]}) / ($EVENTS * 0.9)"
}

# recorded NAME RECORDER: the same above the bare calls. Its file becomes NAME.
recorded() {
	calc "$(per_event "$2") - $bare"
	guest "mv /tmp/file $1"
}

# rate COMMAND...: thousands of events a second. perf now and then loses a few.
rate() {
	local events
	events=$("$@" 2>/dev/null | grep -Ec 'job_start|call:')
	((events == EVENTS)) || { [[ $1 == perf ]] && ((events > EVENTS * 99 / 100)); } || fail "$* lacks events"
	calc "$events / 1000 / $(quickest 3 "$@" | cut -d' ' -f1)"
}

counting_vm arm64-6.12
guest "insmod /opt/ko/bench_caller.ko; insmod /opt/ko/gpuprof_bench.ko"
bare=$(per_event '')
ours=$(recorded ours.gpc 'gpuprofctl record --no-layer -o /tmp/file --')
guest "$PROBE"
trace_cmd=$(recorded trace.dat 'trace-cmd record -q -b 8192 --compression zstd -e kprobes:call -o /tmp/file')
perf=$(recorded perf.data 'perf record -q -m 8M -z -a -e kprobes:call -o /tmp/file --')
vm_stop
cd "$VM_WORK" || exit

half 'from hook to file' instructions "$ours" 'trace-cmd record' "$trace_cmd"
half 'from hook to file' instructions "$ours" 'perf record' "$perf"
half 'on disk' 'bytes an event' "$(calc "$(wc -c <ours.gpc) / $EVENTS")" 'trace-cmd with zstd' "$(calc "$(wc -c <trace.dat) / $EVENTS")"

trace_cmd=$(rate trace-cmd report trace.dat)
perf=$(rate perf script -f -i perf.data)
for format in text json csv; do
	ours=$(rate gpuprofctl dump --format $format ours.gpc)
	row "dump as $format" 'k records/s' "$ours" 'at least' $((10 * trace_cmd)) 'trace-cmd report' "$trace_cmd"
	row "dump as $format" 'k records/s' "$ours" 'at least' $((10 * perf)) 'perf script' "$perf"
done
