# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# What the mali source must do, on real kbase and on its stand-in alike.
#
# $DRIVER is the module's file name, and $DRIVER_OPTIONS its parameters. $KINDS
# has jm or csf, and vinstr or novinstr.

MALI=/sys/bus/platform/drivers/mali
GPU=/sys/bus/platform/devices/mali

load_driver() {
	guest "insmod /opt/ko/$DRIVER $DRIVER_OPTIONS"
}

# totals_are CAPTURE PLANTED...: every counter's total is the sum of the files'.
totals_are() {
	local gpu names

	gpu=$(records "$1" 'of("gpu") | last | .values.model' -r)
	names=$(records "$1" 'of("counters") | map(.values | keys_unsorted) | unique')
	same "$(jq length <<<"$names")" 1
	same "$(records "$1" 'of("counters") | map([.values[]]) | transpose | map(add)')" \
		"$(jq -cs 'map(flatten | map(select(. != null))) | transpose | map(add)' "${@:2}")"
	has "$gpu" '^Mali-G'
}

# Prints each process's finished jobs on each queue, as mali-load does.
paired_jobs() {
	records "$1" '
		map(select(.job)) | group_by(.job)
		| map(if map(.type) == ["job_queued", "job_start", "job_end"] and
			(map(.pid) | unique | length) == 1 and .[1].queue == .[2].queue and .[2].flags == null
			then .[2] else error("not paired: \(.)") end)
		| group_by(.pid) | map({ pid: .[0].pid, queues: group_by(.queue) | map(length) })'
}

# A little of whatever work this GPU shows; work_was_seen checks it.
do_work() {
	if [[ $KINDS == *csf* ]]; then
		guest "mali-load kicks 40 >>work"
	else
		guest "mali-load jobs 40 >>work"
	fi
}

work_was_seen() {
	local seen

	if [[ $KINDS == *csf* ]]; then
		seen=$(records "$1" 'of("kick") | group_by(.pid) | map({ pid: .[0].pid, kicks: length })')
	else
		seen=$(paired_jobs "$1")
	fi
	same "$seen" "$(jq -cs 'sort_by(.pid)' work)"
}

test_names_the_board_the_driver_and_the_gpu() {
	local expected='["Mali-G52","4"]'

	[[ $KINDS != *csf* ]] || expected='["Mali-G710","10"]'
	load_driver
	load_gpuprof
	guest gpuprofctl record --duration 100ms -o a.gpc

	same "$(records a.gpc 'of("gpu") | last | .values | [.model, .cores]')" "$expected"
	same "$(status 'of("gpu") | map(.values | .model, .cores)')" "$expected"
	same "$(records a.gpc 'of("gpu") | last | .values.release' -r)" \
		"$(guest "cat /sys/module/${DRIVER%.ko}/version")"
	same "$(records a.gpc 'of("system") | last | .values | .board, .kernel, .boot_id' -r)" \
		"$(guest '{ cat /sys/class/dmi/id/product_name 2>/dev/null || tr "\0" "\n" </proc/device-tree/model; }
			uname -r; cat /proc/sys/kernel/random/boot_id')"
}

test_jm__pairs_2400_jobs_and_gives_each_to_its_process() {
	load_driver
	load_gpuprof
	guest 'gpuprofctl start -o a.gpc
		for count in 700 800 900; do mali-load jobs $count >work.$count & done
		wait
		gpuprofctl stop'

	same "$(paired_jobs a.gpc)" "$(jq -cs 'sort_by(.pid)' work.*)"
	same "$(records a.gpc '[(of("job_end") | length), (of("lost") | length)]')" '[2400,0]'
	same "$(records a.gpc 'of("process") | map(.text) | unique')" '["mali-load"]'
	# A queue runs one job at a time.
	same "$(records a.gpc 'map(select(.queue)) | group_by(.queue) |
		every(map(.type) | (runs | length) == length)')" true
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

counts_exactly() {
	guest gpuprofctl start --rate 500 -o a.gpc
	guest 'mali-counts 50 1 >planted'
	guest gpuprofctl stop

	totals_are a.gpc planted
	same "$(records a.gpc 'of("gpu") | last | .values.reader' -r)" "$1"
	same "$(records a.gpc 'of("counters") | map(.flags) | unique')" '[null]'
	same "$(records a.gpc 'of("counters") | [.[:-1], .[1:]] | transpose | every(.[0].ts == .[1].begin)')" true
}

test_counts_exactly_beside_a_second_client() {
	load_driver
	load_gpuprof
	counts_exactly kinstr_prfcnt
}

test_vinstr__counts_exactly_through_the_older_reader() {
	load_driver
	load_gpuprof maliReader=1
	counts_exactly vinstr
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

test_records_a_thermal_limit() {
	local cooler

	load_driver
	load_gpuprof
	cooler=$(guest 'dirname $(grep -l devfreq /sys/class/thermal/cooling_device*/type)')
	force_clock 800000000
	guest "gpuprofctl start -o a.gpc
		echo 2 >$cooler/cur_state
		echo 0 >$cooler/cur_state
		gpuprofctl stop"

	same "$(records a.gpc 'map(select(.type == "limit" or .kind == "clk") | [.type, .hz, .flags])')" \
		"$(jq -nc '[["clock", 8e8, null], ["limit", null, null], ["limit", 4e8, "thermal"],
			["clock", 4e8, null], ["limit", null, null], ["clock", 8e8, null]]')"
}

wait_for_suspend() {
	guest "until grep -q suspended $GPU/power/runtime_status; do sleep 0.1; done"
}

test_samples_a_suspended_gpu_for_10_s_and_never_wakes_it() {
	load_driver
	load_gpuprof
	guest "echo coarse_demand >$GPU/power_policy; gpuprofctl start --rate 100 -o a.gpc"
	wait_for_suspend
	guest "gpuprofctl mark asleep
		cat $GPU/power/runtime_active_time >before
		sleep 10
		cat $GPU/power/runtime_active_time >after
		gpuprofctl mark awake
		echo always_on >$GPU/power_policy
		gpuprofctl stop"

	same "$(<after)" "$(<before)"
	records a.gpc '(of("mark") | map(.ts)) as [$from, $to] | map(select(.ts > $from and .ts < $to))' >asleep
	same "$(jq -c 'map(.type) | unique' asleep)" '["counters"]'
	same "$(jq -c '[length > 200, (.[2:] | map(.flags) | unique)]' asleep)" '[true,["off"]]'
	same "$(records a.gpc 'of("power") | map(.kind) | .[-2:]')" '["off","on"]'
}

test_follows_each_process_s_memory() {
	load_driver
	load_gpuprof
	guest 'gpuprofctl start -o a.gpc; mali-load memory 100 >work; mali-load memory 333 >>work; gpuprofctl stop'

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

test_records_a_driver_that_loads_later_and_again() {
	load_gpuprof gpuProfiler=1
	load_driver
	do_work
	guest "mali-counts 5 3 >planted.1
		echo coarse_demand >$GPU/power_policy
		echo mali >$MALI/unbind
		rmmod ${DRIVER%.ko}"
	load_driver
	do_work
	guest 'mali-counts 5 4 >planted.2; gpuprofctl stop; gpuprofctl dump -o a.gpc'

	work_was_seen a.gpc
	totals_are a.gpc planted.*
}

test_goes_on_when_the_driver_is_unbound_and_bound_again() {
	load_driver
	load_gpuprof
	guest gpuprofctl start --rate 1000 -o a.gpc
	for round in 1 2 3; do
		do_work
		guest "mali-counts 5 $round >planted.$round"
		((round == 3)) || guest "echo coarse_demand >$GPU/power_policy
			echo mali >$MALI/unbind
			echo mali >$MALI/bind"
	done
	guest gpuprofctl stop

	work_was_seen a.gpc
	totals_are a.gpc planted.*
	same "$(records a.gpc 'of("power") | map(.kind == "unbound") | runs')" '[false,true,false,true,false]'
	same "$(records a.gpc 'map(.gpu // empty) | unique')" '[0]'
}

test_keeps_counting_when_its_starter_is_killed() {
	load_driver
	load_gpuprof
	guest 'gpuprofctl start -o a.gpc; kill -9 $(pidof gpuprofctl); mali-counts 5 5 >planted'
	refused 'a.gpc is cut' gpuprofctl stop
	guest gpuprofctl dump -o rest.gpc
	totals_are rest.gpc planted
}

test_holds_the_driver_only_while_it_counts() {
	load_driver
	load_gpuprof gpuProfiler=1
	has "$(guest "cat /sys/module/${DRIVER%.ko}/refcnt")" '^[1-9]'
	guest rmmod gpuprof
	same "$(guest "cat /sys/module/${DRIVER%.ko}/refcnt")" 0
}

test_gives_each_frame_its_own_counters() {
	load_driver
	load_gpuprof
	guest 'gpuprofctl record --frames 5-24 -o a.gpc -- dashboard 26 0 >load'

	same "$(frames a.gpc 'map(.frame)')" "$(jq -nc '[range(5; 25)]')"
	# A sample that the host delays can take in the next frame's work. The frame
	# then has a note, as every frame has on CSF.
	same "$(frames a.gpc '
		def exact: [.read_bytes, .write_bytes] == ($load[.frame - 1] | [.read_bytes, .write_bytes]);
		all(exact or .notes != null) and (map(select(exact)) | length >= 10)' \
		--columns frame,read_bytes,write_bytes,notes)" true
}
