# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# Which frames a session records.

# The capture's frames are the workload's FIRST to LAST, by its own clock.
frames_are() {
	same "$(frames "$1" 'map(.frame)')" "$(jq -nc "[range($2; $3 + 1)]")"
	same "$(frames "$1" 'every(. as $frame | $load | map(select(.pid == $frame.pid and .frame == $frame.frame)) |
		every(.before <= $frame.ts and $frame.ts <= .after))')" true
}

reason_is() {
	same "$(records "$1" 'last | [.type, .values.reason]')" "[\"end\",\"$2\"]"
}

test_records_the_first_frames() {
	load_gpuprof
	guest 'gpuprofctl record --frames 7 -o a.gpc -- flip-load flip 30 >load'
	frames_are a.gpc 1 7
	reason_is a.gpc frames
	same "$(wc -l <load)" 30
	same "$(stat -c %a a.gpc)" 600
}

test_records_a_range_and_one_frame() {
	load_gpuprof
	guest 'gpuprofctl record --FRAMES " 20 - 40" -o a.gpc -- flip-load flip 50 >load'
	frames_are a.gpc 20 40
	same "$(frames a.gpc 'every(.frame_time > 0 and .present_time >= 0 and .notes == null)')" true

	guest 'gpuprofctl record --frames 2-2 -o b.gpc -- flip-load flip 5 >load'
	frames_are b.gpc 2 2
}

test_takes_a_window_from_parameters() {
	load_gpuprof gpuProfiler=1 frameNum=5 showArgs=1
	guest 'flip-load flip 9 >load; cat /dev/gpuprof >raw'
	frames_are raw 1 5
	has "$(guest dmesg)" 'gpuprof: frame_last=5'
	guest rmmod gpuprof

	load_gpuprof gpuProfiler=3 frameStart=4 frameEnd=6 processName=Cluster durationMs=60000
	guest 'flip-load flip 9; flip-load name cluster flip 9 >load; cat /dev/gpuprof >raw'
	frames_are raw 4 6
}

test_closes_after_a_duration() {
	load_gpuprof
	guest 'gpuprofctl record --frames 3- --duration 700ms -o a.gpc -- flip-load flip 4 sleep 2500 flip 3 >load'
	frames_are a.gpc 3 4
	reason_is a.gpc duration
	same "$(records a.gpc 'of("window") | .[1].end - .[0].begin | . >= 7e8 and . < 12e8')" true
}

test_counts_one_process_and_records_the_others() {
	load_gpuprof
	guest 'gpuprofctl start --process wanted --frames 6 -o a.gpc
		flip-load flip 10 >other
		flip-load name wanted flip 10 >load
		gpuprofctl stop'
	frames_are a.gpc 1 6
	same "$(frames a.gpc 'group_by(.process) | map([.[0].process, length])' --all)" '[["flip-load",10],["wanted",6]]'
	same "$(frames a.gpc length --process ' Flip-Load')" 10
}

test_counts_a_pid_and_a_command_s_children() {
	local pid

	load_gpuprof
	pid=$(background 'sh -c "until [ -e go ]; do sleep 0.1; done; exec flip-load flip 6" >load')
	guest "gpuprofctl start --pid $pid --frames 2-3 -o a.gpc; flip-load flip 5; touch go; cat /dev/gpuprof >/dev/null"
	guest gpuprofctl stop
	eventually test -s load
	frames_are a.gpc 2 3

	guest 'gpuprofctl record --frames 2-3 -o b.gpc -- sh -c "flip-load flip 6; true" >load'
	frames_are b.gpc 2 3
}

test_matches_a_long_name_a_new_name_and_a_restart() {
	load_gpuprof
	guest 'cp /opt/bin/flip-load /tmp/instrument-cluster-left; cp /opt/bin/flip-load /tmp/instrument-cluster-right
		gpuprofctl start --process instrument-cluster-right --frames 2-3 -o a.gpc
		/tmp/instrument-cluster-left flip 5
		/tmp/instrument-cluster-right flip 5 >load
		gpuprofctl stop'
	frames_are a.gpc 2 3
	same "$(frames a.gpc 'map(.process) | unique')" '["instrument-cluster-right"]'

	# Android keeps the end of a name. The first run dies before frame 4.
	guest 'gpuprofctl start --process com.example.car.navigation --frames 4-5 -o b.gpc
		flip-load name .car.navigation flip 2
		flip-load flip 1 name .car.navigation flip 1 name renamed flip 6 >load
		gpuprofctl stop'
	frames_are b.gpc 4 5
}

test_follows_the_last_frame_s_jobs_past_the_window() {
	load_gpuprof
	guest 'insmod /opt/ko/sim_mali_jm.ko
		gpuprofctl start -o a.gpc
		mali-load jobs 4 20000000 &
		until gpuprofctl status | grep -Eq "kbasep_js_add_job .* [1-9][0-9]* hits"; do sleep 0.01; done
		gpuprofctl stop; wait'
	same "$(records a.gpc '[(of("job_queued") | length), (of("job_end") | length)]')" '[4,4]'

	# These take 5 s in all, and it waits for one.
	guest 'gpuprofctl start -o b.gpc
		mali-load jobs 4 350000000 &
		until gpuprofctl status | grep -Eq "kbasep_js_add_job .* [1-9][0-9]* hits"; do sleep 0.01; done
		gpuprofctl stop; wait'
	same "$(records b.gpc '(of("job_end") | length) < 4 and
		(last.ts - (of("window") | last.end) | . >= 1e9 and . < 4e9)')" true
}

test_counts_a_client_by_the_compositor_s_flips() {
	load_gpuprof
	guest 'insmod /opt/ko/sim_mali_jm.ko
		gpuprofctl start --process dashboard -o a.gpc
		dashboard 12 0 blind >load &
		flip-load $(for i in $(seq 150); do echo flip 1 sleep 8; done) >compositor
		wait; gpuprofctl stop'

	same "$(records a.gpc 'of("frame") | group_by(.pid == $compositor[0].pid) | map(map(flagged("indirect")) | unique)' \
		--slurpfile compositor compositor)" '[[true],[false]]'
	same "$(frames a.gpc 'map(.frame) == [range(1; length + 1)] and length <= 24 and every(.jobs > 0)')" true
}

test_lets_the_application_mark_frames_and_move_the_window() {
	load_gpuprof gpuProfiler=2 processName=wanted
	guest 'flip-load open text intruder
		$SETPRIV --reuid 1000 flip-load name wanted text early frame open text inside frame frame close text late frame
		cat /dev/gpuprof >raw'
	same "$(records raw 'map(select(.type == "mark" or .type == "frame") | .text // [.kind, .frame])')" \
		'["inside",["app",2],["app",3]]'
	same "$(records raw 'of("process") | map(.text)')" '["wanted"]'
	reason_is raw app

	guest 'gpuprofctl record --boundary app --frames 2-3 -o a.gpc -- flip-load frame flip 3 frame frame frame open'
	same "$(frames a.gpc 'map([.frame, .display])')" '[[2,null],[3,null]]'
}
