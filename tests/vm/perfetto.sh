# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# Exports, as Perfetto's trace processor reads them. tests/perfetto/run.sh runs this.

. tests/vm/stage.sh

# sql TRACE QUERY...: prints their values on one line. It fails if the load had errors.
sql() {
	local answers

	mapfile -t answers < <(node "$PERFETTO_QUERY" "$PERFETTO_ENGINE" "$1" \
		"select group_concat(name) from stats where severity != 'info' and value > 0" "${@:2}")
	same "${answers[0]}" null
	echo "${answers[*]:1}"
}

# counter_total NAME
counter_total() {
	echo "select cast(sum(value) as int) from counter c join gpu_counter_track t on c.track_id = t.id where t.name = '$1'"
}

test_gives_jobs_counters_clock_and_memory_their_native_tracks() {
	load_gpuprof
	guest 'insmod /opt/ko/sim_mali_jm.ko; gpuprofctl start -o a.gpc; gpuprofctl freq lock 600; dashboard 24 17 >load
		gpuprofctl freq lock 400; gpuprofctl mark "$(printf "the \377 end")"; gpuprofctl stop'
	gpuprofctl dump a.gpc -o a.pftrace

	same "$(sql a.pftrace "$(counter_total GPU_ACTIVE)" "$(counter_total L2_EXT_READ_BEATS)" \
		"select group_concat(n, ' ') from (select t.name || ':' || count(*) as n from gpu_slice s join gpu_track t on s.track_id = t.id
			where s.name = 'dashboard' group by t.name)" \
		"select round(sum(dur) * 0.6 / $(jq -s 'map(.cycles) | add' load), 1) from gpu_slice" \
		"select group_concat(cast(value as int), ' ') from counter c join gpu_counter_track t on c.track_id = t.id where t.name = 'gpufreq'" \
		"select cast(max(value) / 4096 / 100 as int) from counter c join process_counter_track t on c.track_id = t.id join process p using (upid)
			where t.name = 'GPU Memory' and p.name = 'dashboard'" \
		"select name from slice where name like 'the %'")" \
		"$(jq -rs '"\(map(.cycles) | add) \(map(.read_bytes) | add / 8)"' load) GPU 0 queue 0:24 GPU 0 queue 1:24 1.0 200000 600000 400000 27 the \\xff end"
}

test_gives_frames_their_causes_and_threads_their_time() {
	set_stage kgsl
	play a faults 1 1
	gpuprofctl dump --format perfetto a.gpc >a.trace

	same "$(sql a.trace "select group_concat(n, ' ') from (select cast(extract_arg(s.arg_set_id, 'debug.frame') as int) || substr(s.name, 7) as n
			from slice s join process_track t on s.track_id = t.id join process p using (upid) where p.name = 'kgsl-load' and s.name like 'late:%' order by ts)" \
		"select count(*) from slice s join process_track t on s.track_id = t.id where t.name = 'Frames on display 0'" \
		"select round(sum(dur) / 1e6 / $(jq -s 'map(.gpu_ms * if .cause | IN("clock", "thermal") then 4 else 1 end) | add' a.load) - 0.05, 1)
			from gpu_slice where name = 'kgsl-load'" \
		"select max(dur) between 10e6 and 55e6 from slice where name = 'running'")" \
		"$(jq -rs '"\(map(select(.missed) | "\(.frame)\(.cause)") | join(" ")) \(length) 1.0 1"' a.load)"
}

# Its input is the kernel's text. It writes the marker events as Perfetto's service does.
system_trace() {
	echo 'syntax = "proto2"; message Print { optional string text = 2; }
		message Event { optional uint64 ns = 1; optional uint32 pid = 2; optional Print print = 3; }
		message Bundle { optional uint32 cpu = 1; optional Event event = 2; }
		message Packet { optional Bundle ftrace = 1; optional uint32 sequence = 10; }
		message Trace { repeated Packet packet = 1; }' >system.proto
	sed -En 's/.* ([0-9]+)\.([0-9]{6}): tracing_mark_write: (.*)/packet { sequence: 1 ftrace { cpu: 0 event { ns: \1\2000 pid: 1 print { text: "\3" } } } }/p' |
		protoc-c --encode=Trace system.proto
}

test_lines_up_with_a_system_trace() {
	local tracing=/sys/kernel/tracing

	load_gpuprof
	guest "insmod /opt/ko/sim_mali_jm.ko; echo boot >$tracing/trace_clock; echo >$tracing/trace; gpuprofctl start -o a.gpc
		echo 'B|1|work' >$tracing/trace_marker; mali-load jobs 10 >load; echo 'E|1' >$tracing/trace_marker
		mali-load jobs 4; gpuprofctl stop; cat $tracing/trace >system.txt"
	gpuprofctl dump a.gpc -o a.pftrace
	system_trace <system.txt | cat - a.pftrace >both.pftrace

	same "$(sql both.pftrace "select count(*) from gpu_slice g, slice s where s.name = 'work' and g.ts between s.ts and s.ts + s.dur")" \
		"$(jq '.queues | add' load)"
}

test_gives_ranges_that_overlap_their_own_lengths() {
	synth -c -n outer 50 >a
	gpuprofctl dump a -o a.pftrace
	same "$(sql a.pftrace "select count(*) from slice where name = 'outer' and dur between 2.7e6 and 3.3e6" \
		"select count(*) from slice where name = 'text' and dur between 1.7e6 and 2.3e6" \
		"select cast(max(extract_arg(arg_set_id, 'debug.draw_calls')) as int) from slice")" '50 50 50'
}
