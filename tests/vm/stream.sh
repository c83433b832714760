# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# The rings, the device, the hooks and the netlink family.

load_both() {
	load_gpuprof "$@"
	guest insmod /opt/ko/sim_mali_jm.ko
}

test_drains_far_more_than_the_rings_hold() {
	load_both
	guest 'gpuprofctl start --buffer-kb 128 --counters none -o a.gpc
		mali-load jobs 6000 >work & mali-load jobs 6000 >>work; wait
		gpuprofctl stop'
	same "$(records a.gpc '[(of("job_queued", "job_start", "job_end", "lost", "counters") | length)]')" '[12000,12000,12000,0,0]'
	same "$(records a.gpc 'map(select(.job) | .ts) | . == sort')" true
	same "$(guest 'gpuprofctl dump --format json | md5sum')" "$(gpuprofctl dump --format json a.gpc | md5sum)"
}

# Only jobs and state are being recorded, and the state is known.
test_counts_every_record_that_a_stalled_drain_costs() {
	load_both
	guest 'gpuprofctl start --buffer-kb 32 --counters none -o a.gpc
		kill -STOP $(pidof gpuprofctl)
		time -v mali-load jobs 3000 2>usage
		kill -CONT $(pidof gpuprofctl)
		sleep 1.5
		mali-load jobs 40 >work
		gpuprofctl stop'

	# Each second of the stall also loses a copy of the state, under 16 records, and
	# each of the workload's context switches loses two.
	same "$(records a.gpc 'of("lost") as $lost | ($lost | map(.count) | add) as $count |
		(($lost | map(.end) | max) - ($lost | map(.begin) | min)) as $stall |
		(3 * 3040 - (map(select(.job)) | length)) as $missing |
		$missing > 0 and $count >= $missing and $count <= $missing + 2 * $switches + 16 * (2 + $stall / 1e9)' \
		--argjson switches "$(awk '/context switches/ { n += $NF } END { print n }' usage)")" true
	same "$(records a.gpc '(last.values.lost | tonumber) == (of("lost") | map(.count) | add)')" true
	same "$(records a.gpc 'map(select(.job and .pid == $work[0].pid)) | length' --slurpfile work work)" 120
	has "$(gpuprofctl dump a.gpc 2>&1 >/dev/null)" 'records were lost'
}

test_ends_when_full_if_nobody_drains_and_keeps_what_it_has() {
	load_both gpuProfiler=1 bufferKB=32
	guest 'mali-load jobs 3000; cat /dev/gpuprof >raw'
	same "$(records raw '[last.values.reason, of("job_queued")[0].job, (of("lost") | length > 0)]')" '["full",1,true]'
}

test_gives_the_same_session_to_any_reader_any_number_of_times() {
	load_both gpuProfiler=1
	guest 'cat /dev/gpuprof >live &
		mali-load jobs 200 >/dev/null
		gpuprofctl mark "half way"
		gpuprofctl dump --format json >early 2>early.err
		gpuprofctl stop; wait
		dd if=/dev/gpuprof of=/tmp/small bs=7; cp /tmp/small .
		gpuprofctl dump --format capture -o a.gpc
		gpuprofctl dump --format json >again'

	events() { jq -c 'select(.job or .type == "counters" or .type == "mark")'; }
	same "$(events <again | grep -c job_end)" 200
	for file in live small a.gpc; do
		same "$(gpuprofctl dump --format json $file | events)" "$(events <again)"
	done
	has "$(<early)" 'half way'
	has "$(<early.err)" 'still being recorded'
	gpuprofctl dump --format stream a.gpc | cmp - small
	# Format version 1 is the stream in zstd frames, and nothing more.
	same "$(zstd -q <small | gpuprofctl dump --format json - | events)" "$(events <again)"
}

test_records_through_a_pipe() {
	load_gpuprof
	guest 'gpuprofctl record -o - -- flip-load flip 4 2>load | gpuprofctl frames - --format csv --columns frame,process >rows'
	same "$(xargs <rows)" 'frame,process 1,flip-load 2,flip-load 3,flip-load 4,flip-load'
}

test_tells_a_late_reader_that_the_drain_took_the_start() {
	load_gpuprof
	guest 'gpuprofctl start -o a.gpc; flip-load flip 3; sleep 1
		cat /dev/gpuprof >late & sleep 0.5; gpuprofctl stop; wait'
	has "$(gpuprofctl dump late 2>&1 >/dev/null)" 'lacks [0-9]+ part'
	same "$(frames a.gpc length)" 3
}

test_finishes_the_capture_on_a_signal() {
	load_gpuprof
	guest 'gpuprofctl record -o a.gpc -- flip-load flip 3 sleep 600000 >load &
		until [ -s load ]; do sleep 0.1; done
		kill -TERM $!; wait $!
		! pidof flip-load
		gpuprofctl record --kill --frames 2 -o b.gpc -- flip-load flip 3 sleep 600000'
	same "$(records a.gpc '[(of("frame") | length), last.values.reason]')" '[3,"stop"]'
	same "$(frames b.gpc length)" 2
}

test_follows_only_the_threads_that_draw() {
	load_gpuprof
	guest 'gpuprofctl start -o a.gpc; seq 30000 | cat | cat >/dev/null; touch load
		flip-load flip 1 $(seq 20 | sed "s/.*/sleep 10 flip 1/") sleep 600000 >load &
		until [ $(wc -l <load) = 21 ]; do sleep 0.2; done; echo $! >pid; cat /proc/$!/schedstat >stat
		gpuprofctl stop; kill $!'

	same "$(records a.gpc 'map(select(.values.tid) | .pid) | unique')" "[$(<pid)]"
	same "$(records a.gpc 'map(select(.values.tid) | .type) | [first, last, . == runs]')" '["thread_on","thread_off",true]'
	same "$(records a.gpc 'of("thread_off") | map(select(.kind == "timer")) | length')" 21
	same "$(frames a.gpc ".[2:] | every(.cpu_time > 0 and .cpu_time + .cpu_wait < .frame_time) and
		(map(.cpu_time) | add) * 1e6 < $(cut -d' ' -f1 stat)")" true
}

test_attaches_as_asked_and_only_during_a_session() {
	local method=ftrace probes='cat /sys/kernel/debug/kprobes/list /sys/kernel/tracing/enabled_functions'

	[[ $ATTACH == auto || $VM_KERNEL == */amd64-* ]] && [[ ! $VM_KERNEL =~ armhf|5\.10|android ]] || method=kprobe
	load_both
	guest 'grep -q debugfs /proc/mounts || mount -t debugfs debug /sys/kernel/debug'
	same "$(guest "$probes" | grep -c 'kbase\|drm_' || true)" 0

	guest 'gpuprofctl start -o a.gpc; mali-load jobs 40'
	has "$(guest "$probes")" kbase_jd_done
	guest gpuprofctl stop
	same "$(status 'of("hook") | map(select(.text == "kbase_jd_done") | [.kind, .count])')" "[[\"$method\",40]]"
	same "$(guest "$probes" | grep -c 'kbase\|drm_' || true)" 0
}

test_sends_an_event_at_each_change_of_state() {
	load_gpuprof
	guest 'netlink-client listen >events &
		until [ -s events ]; do sleep 0.1; done
		gpuprofctl record --frames 2-3 -o a.gpc -- flip-load flip 2 sleep 1500 flip 1; wait'
	same "$(xargs <events)" 'ready 1 2 3 4'
}

# Commands: 1 get, 2 start, 4 mark. Attributes: 2 and 3 the range, 13 the drain.
test_has_a_strict_policy_and_explains_each_refusal() {
	load_gpuprof
	has "$(guest netlink-client send 2 200 4 1)" '^EINVAL Unknown attribute type'
	has "$(guest netlink-client send 1 2 4 1)" '^EINVAL Unknown attribute type'
	has "$(guest netlink-client send 2 2 8 1)" '^(EINVAL|ERANGE) .*(length|policy)'
	has "$(guest netlink-client send 2 2 4 0)" '^ERANGE .*out of range'
	same "$(guest netlink-client send 2 2 4 9 3 4 8)" 'EINVAL the last frame comes before the first'
	same "$(guest netlink-client send 2 13 4 0)" 'EBADF the drain must be a newly opened /dev/gpuprof'
	same "$(guest netlink-client send 4)" 'EINVAL a mark needs its text'
	state_is idle
	same "$(guest netlink-client send 2)" OK
	state_is open
}

test_holds_marks_to_their_quota() {
	load_gpuprof
	guest 'gpuprofctl record --buffer-kb 32 -o a.gpc -- flip-load flood 30000 flip 3'
	same "$(records a.gpc 'of("lost") | map(.kind) | unique')" '["marks"]'
	same "$(records a.gpc '(of("mark") | length) + (of("lost") | map(.count) | add)')" 30000
	same "$(frames a.gpc 'map(.notes)')" '[null,null,null]'
}

test_keeps_names_and_marks_as_text() {
	load_gpuprof
	guest 'gpuprofctl record -o a.gpc -- flip-load name "$(printf "=1+\"a,\033[2J\377")" flip 1 text "$(printf "é\n\\\\")"'
	same "$(records a.gpc 'of("process", "mark") | last.text' -a | xargs -0)" '"=1+\"a,\u001b[2J\ufffd"'$'\n''"\u00e9\n\\"'
	has "$(gpuprofctl frames a.gpc)" ' =1\+"a,\\x1b\[2J\\xff '
	has "$(gpuprofctl frames a.gpc --format csv)" ",\"'=1\\+\"\"a,\\\\x1b\\[2J\\\\xff\","
}
