# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2034
#
# The mali source, on real kbase and on its stand-in alike. See common.sh.
#
# $KINDS has jm or csf, and vinstr or novinstr. mali-counts is a second client of
# the counters, and fails unless it too reads what it planted.

SOURCE=mali
LOAD=mali-load
BUS=/sys/bus/platform/drivers/mali
DEVICE=mali
GPU=/sys/bus/platform/devices/$DEVICE
TRAITS='holds devfreq levels tells'
LEVELS='800 600 400 200'
SLEEP_S=10
IDENTITIES='[{"model":"Mali-G710","cores":"10"}]'
if [[ $KINDS != *csf* ]]; then
	TRAITS+=' jobs'
	# kbase's model has one set of interrupts and counters, however many GPUs are bound.
	[[ $VM_KERNEL != *arm64* || $DRIVER != sim_* ]] || TRAITS+=' spare'
	IDENTITIES='[{"model":"Mali-G52","cores":"4"}]'
	JOB_FUNCTION=kbasep_js_add_job
	COLD_FUNCTION=kbase_js_unpull
fi

release() {
	guest "cat /sys/module/${DRIVER%.ko}/version"
}

plant() {
	guest "mali-counts $1 $2"
}

draw_frames() {
	echo "dashboard $1 0"
}

# The model starts out held on, and kbase warns if it is removed so.
let_sleep() {
	guest "echo coarse_demand >$GPU/power_policy"
}

wake() {
	guest "echo always_on >$GPU/power_policy"
}

time_awake() {
	guest "cat $GPU/power/runtime_active_time"
}

driver_settings() {
	guest "cd $GPU; cat power_policy devfreq/*/min_freq devfreq/*/max_freq"
}

actual_mhz() {
	guest 'echo $(($(cat /sys/kernel/debug/clk/gpu/clk_rate) / 1000000))'
}

heat() {
	if [[ $1 == on ]]; then set_cooling 2; else set_cooling 0; fi
}

is_awake() {
	guest "grep -q active $GPU/power/runtime_status"
}

test_spare__keeps_two_gpus_of_one_driver_apart() {
	load_driver
	load_gpuprof
	guest "echo mali >$GPU/../spare-mali/driver_override; echo spare-mali >$BUS/bind"
	start
	guest 'for gpu in 0 1; do
			{ GPU=$gpu mali-load jobs $((40 + 40 * gpu)) >work.$gpu; GPU=$gpu mali-counts 3 $gpu >planted.$gpu; } &
		done; wait; gpuprofctl stop'
	guest "cd $GPU/../spare-mali; echo coarse_demand >power_policy; echo spare-mali >$BUS/unbind; echo >driver_override"

	cat work.* >work
	work_was_seen a.gpc
	same "$(records a.gpc 'of("job_end") | group_by(.gpu) | map(length)')" '[40,80]'
	GPU_INDEX=0 totals_are a.gpc planted.0
	GPU_INDEX=1 totals_are a.gpc planted.1
}

test_csf__records_kicks_and_says_that_there_are_no_jobs() {
	load_driver
	load_gpuprof
	guest gpuprofctl start -o a.gpc
	do_work
	do_work
	guest gpuprofctl stop

	work_was_seen a.gpc
	same "$(records a.gpc 'map(select(.job)) | length')" 0
	has "$(records a.gpc 'source("mali").no_jobs')" CSF
	has "$(guest gpuprofctl status)" 'no jobs: a CSF GPU'
}

test_counts_through_the_newer_reader_by_default() {
	load_driver
	load_gpuprof
	same "$(status 'of("gpu")[0].values.reader')" '"kinstr_prfcnt"'
}

test_vinstr__counts_exactly_through_the_older_reader() {
	load_driver
	load_gpuprof maliReader=1
	counts_exactly
	same "$(records a.gpc 'of("gpu") | last | .values.reader' -r)" vinstr
}

test_novinstr__says_so_when_the_reader_asked_for_is_missing() {
	load_driver
	load_gpuprof maliReader=1
	has "$(guest gpuprofctl start -o a.gpc 2>&1)" 'gives no counters: kbase refused vinstr.*without maliReader'
	do_work
	guest gpuprofctl stop
	work_was_seen a.gpc
}

# The indices are those of Arm's counter database.
test_counts_only_the_counters_asked_for() {
	local active=6

	[[ $KINDS != *csf* ]] || active=4
	load_driver
	load_gpuprof
	guest 'gpuprofctl record --counters "gpu_active, Bandwidth,core_57" -o a.gpc -- mali-counts 3 2 >planted'

	same "$(records a.gpc 'of("counters") | map(.values | keys_unsorted) | unique')" \
		'[["GPU_ACTIVE","L2_EXT_READ_BEATS","L2_EXT_WRITE_BEATS","core_57"]]'
	same "$(records a.gpc '[total("GPU_ACTIVE", "L2_EXT_READ_BEATS", "L2_EXT_WRITE_BEATS", "core_57")]')" \
		"$(jq -c "[.[0][$active], .[2][32], .[2][47], .[3][57]]" planted)"
}

test_flags_a_saturated_counter() {
	load_driver
	load_gpuprof
	guest 'gpuprofctl record -o a.gpc -- mali-counts 1 0 0xffffffff'
	same "$(records a.gpc 'of("counters") | map(select(.values.GPU_ACTIVE > 0) | .flags)')" '["saturated"]'
}

# Whichever end of the range the governor wants, the clock moves only once.
force_clock() {
	guest "cd $GPU/devfreq/*
		if [ $1 -gt \$(cat cur_freq) ]; then order='max min'; else order='min max'; fi
		for end in \$order; do echo $1 >\${end}_freq; done
		until [ \$(cat cur_freq) = $1 ]; do sleep 0.1; done"
}

test_records_clock_changes_in_order() {
	local hz

	load_driver
	load_gpuprof
	force_clock 600000000
	guest gpuprofctl start -o a.gpc
	for hz in 400 800 200 600 200 800; do
		force_clock ${hz}000000
	done
	guest gpuprofctl stop

	same "$(records a.gpc 'of("clock") | group_by(.kind) | map([.[0].kind, map(.hz / 1e6)])')" \
		'[["clk",[600,400,800,200,600,200,800]],["devfreq",[600,400,800,200,600,200,800]]]'
	same "$(records a.gpc 'of("limit") | map([.hz, .flags])')" \
		'[[600000000,null],[400000000,null],[null,null],[200000000,null],[600000000,null],[200000000,null],[null,null]]'
}

test_slows_down_under_a_thermal_limit() {
	load_driver
	load_gpuprof
	force_clock 800000000
	cool_for_a_moment
	same "$(records a.gpc 'map(select(.type == "limit" or .kind == "clk") | [.type, .hz])')" \
		"$(jq -nc '[["clock", 8e8], ["limit", null], ["limit", 4e8], ["clock", 4e8], ["limit", null], ["clock", 8e8]]')"
}

test_follows_each_process_s_memory() {
	load_driver
	load_gpuprof
	guest 'gpuprofctl start -o a.gpc; mali-load memory 100 >work; mali-load memory 332 >>work; gpuprofctl stop'

	# kbase also charges a few pages for its own tables.
	same "$(records a.gpc '. as $all | $work | every(. as $load |
		$all | of("memory") | map(select(.pid == $load.pid)) | every(.flags == null) and
		(map(.bytes) | last == 0 and max < $load.bytes + 40 * 4096 and
			([.[:-1], .[1:]] | transpose | any(.[1] - .[0] == $load.bytes))))' --slurpfile work work)" true
}

test_never_passes_off_a_change_in_memory_as_a_total() {
	load_driver
	load_gpuprof
	background 'mali-load memory 500 go >work'
	eventually test -s work
	guest 'gpuprofctl start -o a.gpc; touch go; while pidof mali-load; do sleep 0.1; done; gpuprofctl stop'

	same "$(records a.gpc 'of("memory") | map(select(.pid)) | max_by(.bytes) |
		(.bytes / $work[0].bytes | floor) == (if flagged("relative") then 1 else 2 end)' --slurpfile work work)" true
}
