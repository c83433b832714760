# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# Things that go wrong during a capture, while jobs run on every CPU. $CYCLES says how often.
: "${CYCLES:=4}"
BUS=/sys/bus/platform/drivers

# A client ends by itself only if a job fails.
begin() {
	guest 'insmod /opt/ko/sim_mali_jm.ko
	       for cpus in 1 2; do taskset $cpus mali-load jobs 99999999 1000000 & echo $! >>/run/jobs; done'
	load_gpuprof
}

# The clients were unharmed, and the next capture is right.
all_is_well() {
	guest 'kill $(cat /run/jobs); rm /run/jobs; while pidof mali-load >/dev/null; do sleep 0.1; done'
	guest 'gpuprofctl record --discard -o next.gpc -- sh -c "mali-load jobs 40; mali-counts 1 0 7" >/dev/null'
	same "$(records next.gpc '[(of("job_queued", "job_start", "job_end", "lost") | length), total("GPU_ACTIVE"), last.type]')" \
		'[40,40,40,0,7,"end"]'
}

# Of the jobs whose queueing is in the capture.
all_jobs_ended() {
	same "$(records "$1" '[(of("lost") | map(select(.kind != "marks")) | length), (map(select(.job)) | group_by(.job) | map(select(first.type == "job_queued")) |
		every(last.type == "job_end" and (map(.pid) | unique | length) == 1))]')" '[0,true]'
}

test_is_loaded_and_unloaded_while_it_records() {
	begin
	guest "rmmod gpuprof; for cycle in \$(seq $CYCLES); do
		insmod /opt/ko/gpuprof.ko attach=$ATTACH gpuProfiler=1 bufferKB=256 sampleHz=200 powerManagement=\$((cycle % 2))
		rmmod gpuprof
	done"
	load_gpuprof
	all_is_well
}

test_is_started_and_stopped() {
	begin
	guest "for cycle in \$(seq $CYCLES); do gpuprofctl start --rate 200 -fo /tmp/a.gpc 2>/dev/null; gpuprofctl stop 2>/dev/null; done"
	same "$(status 'of("session")[0].values.id')" "$CYCLES"
	all_is_well
}

# Unbinding a GPU under its clients is no safer than its driver makes it, so the load is on another.
test_goes_on_while_a_driver_is_unbound_unloaded_and_reset() {
	load_models vivante
	begin
	guest "gpuprofctl start --rate 200 -o a.gpc 2>/dev/null
	       for cycle in \$(seq $(((CYCLES + 3) / 4))); do
		insmod /opt/ko/sim_galcore.ko; galcore-load jobs 5
		echo galcore >$BUS/galcore/unbind; echo galcore >$BUS/galcore/bind
		galcore-load hang; galcore-load jobs 5; rmmod sim_galcore
	       done; gpuprofctl stop"
	all_jobs_ended a.gpc
	same "$(records a.gpc 'of("reset") | length')" $(((CYCLES + 3) / 4))
	all_is_well
}

test_goes_on_while_a_cpu_is_taken_offline_and_back() {
	begin
	guest "gpuprofctl start --rate 200 -o a.gpc; cd /sys/devices/system/cpu/cpu1
	       for cycle in \$(seq $CYCLES); do echo 0 >online; sleep 0.15; echo 1 >online; done
	       echo 0 >online; gpuprofctl stop; gpuprofctl start -o /work\${OLDPWD#/work}/b.gpc; echo 1 >online; sleep 1; gpuprofctl stop"
	all_jobs_ended a.gpc
	all_jobs_ended b.gpc
	all_is_well
}

# It stops short of suspending devices, which the share with the host would not survive.
test_goes_on_over_a_suspend() {
	local cycles=$(((CYCLES + 3) / 4))
	begin
	guest "gpuprofctl start --rate 200 -o a.gpc
	       echo 1 >/sys/module/suspend/parameters/pm_test_delay; echo freezer >/sys/power/pm_test
	       for cycle in \$(seq $cycles); do echo freeze >/sys/power/state; sleep 0.2; done
	       echo none >/sys/power/pm_test; gpuprofctl stop"
	all_jobs_ended a.gpc
	same "$(records a.gpc 'of("suspend") | length')" $((2 * cycles))
	all_is_well
}

test_outlives_a_drain_that_stalls_and_is_killed_and_other_readers_that_are() {
	begin
	guest 'gpuprofctl start --buffer-kb 32 --rate 200 -o a.gpc; drain=$(pidof gpuprofctl)
	       cat /dev/gpuprof >whole & whole=$!
	       cat /dev/gpuprof >/dev/null & other=$!
	       sleep 1.5; kill -STOP $drain $other; mali-load jobs 800; kill -CONT $drain; sleep 1.5
	       kill -9 $drain $other; mali-load jobs 1200; wait $whole'
	has "$(gpuprofctl dump a.gpc 2>&1 >/dev/null)" 'is cut'
	same "$(records a.gpc 'of("lost") | any(.kind == "ring")')" true
	same "$(records whole 'last.values.reason')" '"full"'
	all_is_well
}

test_gives_each_session_to_one_of_two_controllers() {
	begin
	guest "for who in 1 2; do
		for cycle in \$(seq $CYCLES); do
			gpuprofctl record --duration 50ms --discard -fo \$who.gpc 2>&1 || true
			gpuprofctl freq lock >/dev/null; gpuprofctl freq auto >/dev/null
		done >said.\$who &
	done; wait"
	same "$(cat said.* | grep -Ec 'saved .* jobs|already running')" $((2 * CYCLES))
	same "$(status 'of("session")[0].values.id')" "$(cat said.* | grep -c 'saved .* jobs')"
	all_is_well
}

# Past 300, pids come round again.
test_keeps_a_process_that_died_with_jobs_in_flight_apart_from_the_next_with_its_pid() {
	begin
	guest 'gpuprofctl start -o a.gpc; old=$(cat /proc/sys/kernel/pid_max); echo 340 >/proc/sys/kernel/pid_max
	       until [ $(sh -c "echo \$\$") -ge 300 ]; do :; done
	       cp /opt/bin/mali-load /tmp/first; cp /opt/bin/mali-load /tmp/second
	       /tmp/first jobs 8 20000000 & pid=$!; echo $pid >pid
	       until grep -qs mali /proc/$pid/maps || ls -l /proc/$pid/fd | grep -q mali; do sleep 0.05; done; sleep 0.2
	       kill -9 $pid; wait $pid || true
	       until sh -c "[ \$\$ = $pid ] && exec /tmp/second jobs 4"; do :; done
	       gpuprofctl stop; echo $old >/proc/sys/kernel/pid_max'
	all_jobs_ended a.gpc
	same "$(records a.gpc 'map(select(.pid == $pid)) | reduce .[] as $each ({};
		if $each.type == "process" then .name = $each.text elif $each.type == "job_end" then .[.name] += 1 else . end) |
		[.first, .second]' --argjson pid "$(<pid)")" '[8,4]'
	all_is_well
}

# One round loads it, records and unloads it. $STRIDE leaves out all but every so many faults.
test_debug__survives_each_allocation_and_registration_failing() {
	local faults=/sys/module/sim_faults/parameters covered
	covered=$(nm "$VM_DIR/ko/sim_faults.ko" | sed -n 's/.* T faulty_//p')
	same "$(nm -u "$VM_DIR/ko/gpuprof.ko" | grep -Eo '\w*(alloc|dup|remap|_?register_|_register)\w*' |
		grep -Ev 'unregister|deregister|asan|kmalloc_caches|atomic_notifier' | grep -vxF "$covered" || true)" ''
	awk '{ print $1, "faulty_" $1 }' <<<"$covered" >names
	aarch64-linux-gnu-objcopy --redefine-syms names "$VM_DIR/ko/gpuprof.ko" gpuprof.ko

	begin
	guest "rmmod gpuprof; insmod /opt/ko/sim_faults.ko; cp gpuprof.ko /tmp
	       for nth in \$(seq 1 ${STRIDE-23} 9999); do
		echo \$nth >$faults/countdown
		if insmod /tmp/gpuprof.ko attach=$ATTACH 2>/dev/null; then
			gpuprofctl record --no-layer --pin-clock -fo /tmp/a.gpc -- flip-load text hello >/dev/null 2>&1 || [ \$? = 2 ]
			rmmod gpuprof
		fi
		[ \$(cat $faults/countdown) = 0 ] || break
		cat $faults/victim
	       done >victims; rmmod sim_faults"
	has "$(<victims)" alloc
	has "$(<victims)" register
	same "$(guest 'cat /sys/kernel/debug/kprobes/list /sys/kernel/tracing/enabled_functions /sys/class/devfreq/*/min_freq')" 200000000
	load_gpuprof
	all_is_well
}

test_takes_random_messages_and_marks() {
	begin
	guest "garble netlink ${SEED-1} $((100 * CYCLES)) >counts; gpuprofctl stop 2>/dev/null || true; gpuprofctl freq auto
	       gpuprofctl start --discard -o a.gpc; garble marks ${SEED-1} $((500 * CYCLES)) >>counts; gpuprofctl stop"
	same "$(jq -s 'length == 2 and all(.accepted > .refused / 9 and .refused > .accepted / 9)' counts)" true
	all_jobs_ended a.gpc
	gpuprofctl summary a.gpc
	all_is_well
}

# kmemleak names nothing that is younger than 5 s, or on its first sight of it.
test_debug__has_leaked_nothing() {
	same "$(guest 'cd /sys/kernel/debug; echo scan >kmemleak; sleep 5; echo scan >kmemleak; cat kmemleak')" ''
}
