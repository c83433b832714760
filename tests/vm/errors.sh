# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# Bad input gets one clear line, and loses nothing.

no_capture_was_left() {
	same "$(find . -name '*.gpc*')" ''
}

test_says_that_the_module_is_not_loaded() {
	for command in status list 'start -o a.gpc' stop 'record -- true' 'mark x' dump frames; do
		refused 'module is not loaded: run' "gpuprofctl $command"
	done
	no_capture_was_left
}

test_says_that_there_is_no_gpu_or_session() {
	load_gpuprof
	refused 'no GPU that gpuprof knows' gpuprofctl list
	refused "no GPU to count 'bandwidth'" gpuprofctl start --counters bandwidth
	refused 'no session is running' gpuprofctl stop
	refused 'no session is running' gpuprofctl mark x
	refused 'there has been no session' gpuprofctl dump
	has "$(guest gpuprofctl status)" 'no gpu: no device is bound to the "mali" driver'
	no_capture_was_left
	has "$(guest gpuprofctl record --duration 1ms 2>&1)" 'only displays are recorded'
	has "$(ls)" '^gpuprof-[0-9]{8}-[0-9]{6}\.gpc$'
}

test_needs_cap_perfmon_and_no_more() {
	local user='$SETPRIV --reuid 1000 --clear-groups'

	load_gpuprof gpuProfiler=1
	for command in status 'start -o /tmp/a.gpc' stop 'mark x' dump; do
		refused 'permission denied: run as root, or with CAP_PERFMON' "$user gpuprofctl $command"
	done
	refused 'Operation not permitted' "$user gpuprofctl dump /dev/gpuprof"
	refused 'permission denied' 'unshare -Ur gpuprofctl stop'
	refused 'changing a clock needs CAP_SYS_ADMIN' "$user --inh-caps +perfmon --ambient-caps +perfmon gpuprofctl start --pin-clock -o /tmp/a.gpc"
	state_is open

	guest "insmod /opt/ko/sim_mali_jm.ko; gpuprofctl stop
		$user --inh-caps +perfmon --ambient-caps +perfmon gpuprofctl record --discard -o - -- mali-counts 1 0 7 >a.gpc"
	same "$(records a.gpc 'total("GPU_ACTIVE")')" 7
}

test_refuses_a_second_start() {
	load_gpuprof
	guest 'echo precious >old; gpuprofctl start -o a.gpc; flip-load flip 2'
	refused 'already running: end it with' gpuprofctl start -o b.gpc
	refused 'already running' 'gpuprofctl record --force -o old -- touch ran'
	guest 'flip-load flip 3; gpuprofctl stop'

	same "$(frames a.gpc length)" 5
	same "$(<old)" precious
	same "$(find . -name 'b.gpc*' -o -name 'old.*' -o -name ran)" ''
}

test_never_drops_a_session_that_is_not_saved() {
	load_gpuprof gpuProfiler=1 frameNum=3
	guest 'flip-load flip 3; gpuprofctl stop; gpuprofctl dump; gpuprofctl frames'
	refused 'not saved: keep it with' gpuprofctl start -o a.gpc
	guest 'gpuprofctl dump -o boot.gpc; gpuprofctl record -o a.gpc -- true'
	same "$(frames boot.gpc length)" 3
}

test_refuses_bad_options() {
	load_gpuprof
	guest insmod /opt/ko/sim_mali_jm.ko
	refused "'40-20' ends before it begins: write 20-40" gpuprofctl record --frames 40-20
	refused "'GPU_ACTIV' is not a counter or a metric" gpuprofctl start --counters bandwidth,GPU_ACTIV
	refused "no counter 'core_99'" gpuprofctl start --counters core_99
	refused 'no process has that pid' gpuprofctl start --pid 99999
	refused 'both by name and by pid' gpuprofctl start --pid 1 --process init
	refused 'cannot have a frame range' gpuprofctl start --app-control --frames 5
	refused "--trigger: 'frame_tim' is not a column" gpuprofctl start --flight 5s --trigger "'frame_tim > 3'"
	refused '--trigger needs --flight' gpuprofctl start --trigger late
	refused "'2h' is not above zero and at most 600 s" gpuprofctl start --flight 2h
	refused "cannot create files beside 'none/a'" gpuprofctl start --flight 5s -o none/a
	refused "'64' is not a size with its unit" gpuprofctl start --rotate 64
	refused 'must hold two files' gpuprofctl start --rotate 64MB --max-disk 100MB
	refused 'no flight recorder is running: begin one' gpuprofctl snapshot
	refused 'no reserved region' gpuprofctl dump --previous
	refused "'fix' is not lock, floor or auto" gpuprofctl freq fix
	refused 'no such GPU' gpuprofctl freq --gpu 3
	refused 'not enough memory for the buffers: ask for less' gpuprofctl start --buffer-kb 262144
	state_is idle
	no_capture_was_left
}

test_refuses_an_output_that_it_cannot_or_may_not_write() {
	load_gpuprof
	guest 'echo precious >old; ln -s old link'
	refused "cannot create '/opt/bin/a.gpc': Read-only" gpuprofctl start -o /opt/bin/a.gpc
	refused "cannot create 'none/a.gpc': No such file" 'gpuprofctl record -o none/a.gpc -- touch ran'
	refused "'old' exists: choose another name" gpuprofctl start -o old
	refused "'/tmp' is a directory" gpuprofctl start -o /tmp
	state_is idle

	guest gpuprofctl record --force -o link -- true
	same "$(<old)" precious
	same "$(records link 'last.type')" '"end"'
	same "$(find . -name ran)" ''
}

test_says_that_the_disk_is_full_and_leaves_a_file_that_opens() {
	load_gpuprof
	guest 'insmod /opt/ko/sim_mali_jm.ko; mkdir -p /tmp/disk; mount -t tmpfs -o size=64k tmp /tmp/disk'
	refused 'No space left on device; the session is stopped' \
		'gpuprofctl record --kill --rate 200 -o /tmp/disk/a.gpc -- sh -c "sleep 2; exec mali-counts 100000 1"'
	guest 'cp /tmp/disk/a.gpc .; umount /tmp/disk'
	has "$(gpuprofctl dump a.gpc 2>&1)" 'a.gpc is cut'
}

test_never_takes_a_failed_write_for_a_saved_session() {
	load_gpuprof gpuProfiler=1 frameNum=3
	guest 'flip-load flip 3; gpuprofctl stop; dd if=/dev/gpuprof of=/dev/full bs=1M || true'
	refused 'No space left' gpuprofctl dump --format capture -o /dev/full
	refused 'not saved' gpuprofctl start -o a.gpc
}

test_refuses_a_file_that_is_not_a_capture() {
	guest 'echo precious >old; : >empty; seq 100000 >numbers'
	zstd -q numbers
	refused 'empty is empty' gpuprofctl dump empty
	refused 'numbers is not a gpuprof capture' gpuprofctl frames numbers
	refused 'numbers.zst is not a gpuprof capture' gpuprofctl dump numbers.zst
	refused 'standard input is not a gpuprof capture' 'gpuprofctl dump - </dev/zero'
	refused "cannot open 'none': No such file" gpuprofctl frames none
	refused 'not a gpuprof capture' gpuprofctl dump numbers --format capture --force -o old
	same "$(<old)" precious
}

test_fails_if_its_command_does() {
	load_gpuprof
	guest insmod /opt/ko/sim_mali_jm.ko
	refused "cannot run 'no-such-program': No such file" gpuprofctl record -o a.gpc -- no-such-program
	no_capture_was_left

	guest 'gpuprofctl record -o a.gpc -- sh -c "flip-load flip 2; exit 3" 2>err || echo $? >status'
	same "$(<status) $(tail -n 1 err)" "2 gpuprofctl: 'sh' failed with status 3"
	same "$(frames a.gpc length)" 2
}

test_fails_to_load_with_parameters_that_contradict() {
	local parameters reason

	while IFS='|' read -r parameters reason; do
		guest "! insmod /opt/ko/gpuprof.ko $parameters 2>/dev/null"
		has "$(guest dmesg -c)" "gpuprof: not loaded: $reason"
		guest 'test ! -e /sys/module/gpuprof'
	done <<-END
		gpuProfiler=3 frameStart=40 frameEnd=20|frameEnd comes before frameStart
		gpuProfiler=3 frameStart=4|gpuProfiler=3 needs frameStart and frameEnd
		gpuProfiler=1 frameStart=2 frameEnd=3|frameStart and frameEnd need gpuProfiler=3
		gpuProfiler=3 frameStart=2 frameEnd=3 frameNum=9|frameNum needs gpuProfiler=1
		processName=x|processName and durationMs need
		liftGuard=1|liftGuard needs gpuProfiler
		gpuProfiler=4|gpuProfiler must be
		attach=bpf|attach must be auto or kprobe
		bufferKB=1|the buffer size is not between
		sampleHz=999999|the sample rate is over
	END
}
