# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2034
#
# The kgsl source, on real kgsl and on its stand-in alike. See common.sh.
#
# $MODELS says whether the driver needs the bus.

. tests/conformance/model.sh

SOURCE=kgsl
LOAD=kgsl-load
BUS=/sys/bus/platform/drivers/kgsl-3d
DEVICE=70000000.gpu
SYSFS=/sys/class/kgsl/kgsl-3d0
TRAITS+=' holds devfreq polled hangs levels tells'
LEVELS='800 600 400 200'
CLOCK=adreno
POWER_OFF_MS=200
START=--lift-guard
PARAMETERS=liftGuard=1
IDENTITIES='[{"model":"Adreno-6xx","product":"0x06010000"}]'
JOB_FUNCTION=adreno_verify_cmdobj
COUNTER_FUNCTION=adreno_perfcounter_get
COLD_FUNCTION=adreno_drawctxt_set_guilty

# The model runs no firmware, but the real driver loads some.
guest 'mkdir -p /tmp/firmware; head -c 4096 /dev/zero >/tmp/firmware/a630_sqe.fw
	printf /tmp/firmware >/sys/module/firmware_class/parameters/path'

release() {
	:
}

driver_settings() {
	guest "cd $SYSFS; cat max_pwrlevel min_pwrlevel idle_timer perfcounter"
}

actual_mhz() {
	guest "echo \$((\$(cat $SYSFS/gpuclk) / 1000000))"
}

heat() {
	if [[ $1 == on ]]; then set_cooling 2; else set_cooling 0; fi
}

lift_guard_by_hand() {
	guest "echo 1 >$SYSFS/perfcounter"
}

guard_is() {
	same "$(guest "cat $SYSFS/perfcounter")" "$1"
}

test_obeys_the_guard_and_says_how_to_ask() {
	load_driver
	load_gpuprof
	has "$(guest gpuprofctl start -o a.gpc 2>&1)" 'gives no counters: .*--lift-guard'
	do_work
	guard_is 0
	guest gpuprofctl stop

	work_was_seen a.gpc
	same "$(records a.gpc 'of("counters") | length')" 0
	has "$(records a.gpc 'of("gpu") | last.values.no_counters')" --lift-guard
}

test_puts_the_guard_back_however_the_session_ends() {
	load_driver
	load_gpuprof
	start
	guard_is 1
	guest gpuprofctl stop
	guard_is 0

	start --force
	guest 'kill -9 $(pidof gpuprofctl)'
	eventually state_is ended
	guard_is 0

	guest 'rmmod gpuprof'
	load_gpuprof gpuProfiler=1 liftGuard=1
	guard_is 1
	guest 'rmmod gpuprof'
	guard_is 0
}

test_leaves_a_guard_that_it_did_not_lift_and_stops_when_it_is_put_back() {
	load_driver
	load_gpuprof
	guest "echo 1 >$SYSFS/perfcounter; gpuprofctl record -o a.gpc -- kgsl-load counts 2 1 >planted"
	totals_are a.gpc planted
	guard_is 1

	guest "gpuprofctl start -o b.gpc; echo 0 >$SYSFS/perfcounter; sleep 0.2; gpuprofctl mark guarded
		kgsl-load counts 2 1; gpuprofctl stop"
	same "$(records b.gpc 'of("mark")[0].ts as $from | of("counters") | map(select(.ts > $from) | .flags) | unique')" '["failed"]'
	guard_is 0
}

test_lifts_the_guard_only_for_an_administrator() {
	load_driver
	load_gpuprof
	refused 'needs CAP_SYS_ADMIN' '$SETPRIV --reuid 1000 --clear-groups --inh-caps +perfmon --ambient-caps +perfmon \
		gpuprofctl start --lift-guard -o /tmp/a.gpc'
	guard_is 0
}

test_counts_what_other_clients_have_left() {
	load_driver
	load_gpuprof
	guest "echo 1 >$SYSFS/perfcounter"
	background 'kgsl-load hoard go >taken'
	eventually test -s taken
	guest 'gpuprofctl record -o a.gpc -- kgsl-load counts 2 1 >planted; touch go'

	totals_are a.gpc planted
	same "$(records a.gpc 'of("counters") | first.values | [has("CP_BUSY_CYCLES"), has("SP_FS_HALF_ALU")]')" '[true,false]'
}

# A busy host can only make the model late, so the best frame is the measure.
test_times_jobs_by_the_gpu_s_ticks_and_ends_frames_at_its_flag() {
	load_driver
	load_gpuprof
	guest 'gpuprofctl record --boundary driver --frames 3-22 -o a.gpc -- kgsl-load frames 24 blind >load 2>/dev/null'

	same "$(frames a.gpc 'map([.frame, .jobs, .notes])')" "$(jq -nc '[range(3; 23) | [., 2, null]]')"
	# A busy host stalls the model, which most often lengthens a job.
	same "$(frames a.gpc 'map(.gpu_time - $load[.frame - 1].us / 1000) | sort[4] | . > -0.6 and . < 1.2')" true
	same "$(records a.gpc 'map(select(.job)) | group_by(.job) | map(select(first.type == "job_queued")) |
		all(last.end <= last.ts) and (map(last.begin - first.ts | select(. > -1e6)) | length > 30)')" true
}

test_leaves_out_the_time_in_which_a_job_was_preempted() {
	load_driver
	load_gpuprof
	guest 'gpuprofctl record --boundary driver -o a.gpc -- kgsl-load preempted 50000 2>/dev/null'

	same "$(records a.gpc 'of("job_end") | .[1:] | map(.queue)')" '[0,2]'
	same "$(records a.gpc 'of("job_end") | .[1:] as [$urgent, $slow] | [$urgent.values,
		($slow.values.preempted_ns - ($urgent.end - $urgent.begin) | fabs < 2),
		($slow.end - $slow.begin - $slow.values.preempted_ns | . >= 499e6 and . < 549e6)]')" '[null,true,true]'
}

test_drops_a_job_that_the_driver_refuses_and_takes_no_marker_for_a_job() {
	load_driver
	load_gpuprof
	guest 'gpuprofctl record -o a.gpc -- kgsl-load refused 2>/dev/null'
	same "$(records a.gpc 'map(select(.type == "job_end" or .type == "frame") | .kind // .flags)')" '["aborted","driver",null]'
}

force_level() {
	guest "cd $SYSFS; echo 3 >min_pwrlevel; echo $1 >max_pwrlevel; echo $1 >min_pwrlevel"
}

test_records_the_power_level_and_the_bus_vote() {
	load_driver
	load_gpuprof
	force_level 2
	guest 'gpuprofctl start -o a.gpc 2>/dev/null; sleep 0.3; gpuprofctl mark asleep'
	force_level 0
	force_level 1
	guest 'gpuprofctl mark work; kgsl-load frames 5 >load; sleep 0.3; gpuprofctl stop'

	same "$(records a.gpc '(of("mark") | map(.ts)) as [$from, $to] |
		map(select(.ts > $from and .ts < $to and (.kind == "power" or .kind == "driver")) | .count // .hz / 1e6)')" '[0,800,1,600]'
	same "$(records a.gpc 'of("mark")[1].ts as $from | map(select(.kind == "bus" and .ts > $from) | .count) | runs | .[-2:]')" '[3,0]'
	same "$(frames a.gpc 'map(.clock) | unique')" '[600]'
}
