# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# What every driver's source must do, on the real driver and its stand-in alike.
#
# $DRIVER is the module's file in /opt/ko, and $DRIVER_OPTIONS its parameters. The
# driver's own suite is read first, and sets these:
#
#   SOURCE, LOAD      the source's name, and the workload's
#   BUS, DEVICE       the platform driver's folder, and the device to unbind
#   MODELS, LIBRARIES sim_* modules, and files in /opt/ko, to load before it
#   IDENTITIES        some properties of each GPU, as JSON
#   START, PARAMETERS what a session needs to count, from the tool and at load
#   UNPLANTED         counters that the workload cannot foresee
#   SLEEP_S           how long to watch it sleep
#   JOB_FUNCTION      one that jobs need; COUNTER_FUNCTION, one that counters do
#   COLD_FUNCTION     one in the same module as each, that no test here calls
#   TRAITS            jobs: it shows them. holds: counting keeps it loaded.
#                     devfreq: it has a cooling device. polled: so is its memory.
#                     cycles: each plant is a power cycle. hangs: it recovers.
#                     levels: its clock can be held. tells: who has its memory.
#   release, plant ROUNDS SEED, draw_frames COUNT, let_sleep, wake, time_awake
#   with levels       LEVELS in MHz; actual_mhz, heat on|off, is_awake, and
#                     driver_settings, which prints all that a pin may change
#   bind_again        only if a write to "bind" will not do

# A file in the test's own folder stands in for one in /opt/ko.
load_driver() {
	[[ -z ${MODELS-} ]] || load_models "$MODELS"
	guest "for module in ${LIBRARIES-} '$DRIVER ${DRIVER_OPTIONS-} $*'; do
			if [ -e \${module%% *} ]; then insmod ./\$module; else insmod /opt/ko/\$module; fi
		done"
}

start() {
	guest "gpuprofctl start ${START-} $* -o a.gpc"
}

# totals_are CAPTURE PLANTED...: each counter's total is the sum of the files'. A
# file has an object by name, or arrays in the order of the samples. $GPU_INDEX
# may name a GPU other than the first.
totals_are() {
	local counted

	counted=$(records "$1" 'of("counters") | map(select(.gpu == $gpu) | .values) |
		if (map(keys_unsorted) | unique | length) != 1 then error("not all samples are whole") else . end |
		reduce (.[] | to_entries[]) as $each ({}; .[$each.key] += $each.value) |
		delpaths($unplanted | split(" ") | map([.]))' --arg unplanted "${UNPLANTED-}" --argjson gpu "${GPU_INDEX-0}")
	same "$counted" "$(jq -cs --argjson counted "$counted" '($counted | keys_unsorted) as $names |
		map(if type == "array" then [$names, (flatten - [null])] | transpose | map({ (.[0]): .[1] }) | add else . end) as $files |
		$names | map({ (.): (. as $name | [$files[][$name]] | add) }) | add' "${@:2}")"
	(($(jq length <<<"$counted") >= 2))
}

# Prints each process's finished jobs on each queue, as the workloads do.
paired_jobs() {
	records "$1" '
		map(select(.job)) | group_by(.job)
		| map(if map(.type) == ["job_queued", "job_start", "job_end"] and
			(map([.pid, .gpu]) | unique | length) == 1 and .[1].queue == .[2].queue and
			(.[2].flags // "estimate") == "estimate"
			then .[2] else error("not paired: \(.)") end)
		| group_by(.pid) | map({ pid: .[0].pid, queues: group_by(.queue) | map(length) })'
}

# do_work [COUNT]: whatever work this GPU shows. work_was_seen checks it.
do_work() {
	if [[ $TRAITS == *jobs* ]]; then
		guest "$LOAD jobs ${1-40} >>work"
	else
		guest "$LOAD kicks ${1-40} >>work"
	fi
}

# Planting may take jobs too, which are left out.
work_was_seen() {
	local seen

	if [[ $TRAITS == *jobs* ]]; then
		seen=$(paired_jobs "$1")
	else
		seen=$(records "$1" 'of("kick") | group_by(.pid) | map({ pid: .[0].pid, kicks: length })')
	fi
	same "$(jq -c --slurpfile work work 'map(select(.pid | IN($work[].pid)))' <<<"$seen")" "$(jq -cs 'sort_by(.pid)' work)"
}

test_names_the_board_the_driver_and_each_gpu() {
	local found='of("gpu") | group_by(.gpu) | map(last.values) | [., $expected] | transpose |
		map(.[1] as $wanted | .[0] | with_entries(select(.key | in($wanted))))'

	load_driver
	load_gpuprof
	guest "gpuprofctl record ${START-} --duration 100ms -o a.gpc"

	same "$(records a.gpc "$found" --argjson expected "$IDENTITIES")" "$(jq -c . <<<"$IDENTITIES")"
	same "$(status "$IDENTITIES as \$expected | $found")" "$(jq -c . <<<"$IDENTITIES")"
	same "$(records a.gpc 'of("gpu") | last | .values.release // ""' -r)" "$(release)"
	same "$(records a.gpc "[(of(\"gpu\") | last.values), source(\"$SOURCE\")] | map(.no_counters, .no_gpu) | unique")" '[null]'
	same "$(records a.gpc 'of("system") | last | .values | .board, .kernel, .boot_id' -r)" \
		"$(guest '{ cat /sys/class/dmi/id/product_name 2>/dev/null || tr "\0" "\n" </proc/device-tree/model; }
			uname -r; cat /proc/sys/kernel/random/boot_id')"
}

test_jobs__pairs_2400_jobs_and_gives_each_to_its_process() {
	load_driver
	load_gpuprof
	start
	guest "for count in 700 800 900; do $LOAD jobs \$count >work.\$count & done; wait; gpuprofctl stop"

	same "$(paired_jobs a.gpc)" "$(jq -cs 'sort_by(.pid)' work.*)"
	same "$(records a.gpc '[(of("job_end") | length), (of("lost") | length)]')" '[2400,0]'
	same "$(records a.gpc 'of("process") | map(.text) | unique')" "[\"$LOAD\"]"
	# A queue runs one job at a time.
	same "$(records a.gpc 'map(select(.queue)) | group_by(.queue) |
		every(map(.type) | (runs | length) == length)')" true
}

counts_exactly() {
	start --rate 500
	plant 21 1 >planted
	guest gpuprofctl stop

	totals_are a.gpc planted
	same "$(records a.gpc 'of("counters") | map(.flags // "off") | unique')" '["off"]'
	same "$(records a.gpc 'of("counters") | map(select(.gpu == 0)) | [.[:-1], .[1:]] | transpose | every(.[0].ts == .[1].begin)')" true
	same "$(jq '[.. | numbers] | max > pow(2; 32)' planted)" true
}

test_counts_exactly_past_32_bits() {
	local before

	load_driver
	load_gpuprof
	[[ $TRAITS != *cycles* ]] || before=$(time_awake)
	counts_exactly
	[[ $TRAITS != *cycles* ]] || (($(time_awake) - before >= 10)) || fail "only $(($(time_awake) - before)) power cycles"
}

test_samples_a_sleeping_gpu_and_never_wakes_it() {
	local before

	load_driver
	load_gpuprof
	let_sleep
	start --rate 100
	do_work
	let_sleep
	guest 'sleep 1.2; gpuprofctl mark asleep'
	before=$(time_awake)
	guest "sleep ${SLEEP_S-3}; gpuprofctl mark awake"
	same "$(time_awake)" "$before"
	wake
	guest gpuprofctl stop

	records a.gpc '(of("mark") | map(.ts)) as [$from, $to] | map(select(.ts > $from and .ts < $to and .type != "memory" and .type != "cost"))' >asleep
	same "$(jq -c 'map(.type) | unique' asleep)" '["counters"]'
	same "$(jq -c '[length > 60, (map(.flags) | unique)]' asleep)" '[true,["off"]]'
	same "$(records a.gpc '(of("mark") | last.ts) as $to | of("power") | map(select(.gpu == 0)) |
		[(map(select(.ts < $to)) | last.kind), (map(select(.ts > $to)) | first.kind)]')" '["off","on"]'
}

test_records_a_driver_that_loads_later_and_again() {
	load_gpuprof gpuProfiler=1 "${PARAMETERS-}"
	load_driver
	do_work
	plant 3 3 >planted.1
	let_sleep
	guest "echo $DEVICE >$BUS/unbind; rmmod ${DRIVER%.ko} ${LIBRARIES-}"
	load_driver
	do_work
	plant 3 4 >planted.2
	guest 'gpuprofctl stop; gpuprofctl dump -o a.gpc'

	work_was_seen a.gpc
	totals_are a.gpc planted.*
}

test_records_from_boot_a_driver_that_loaded_first() {
	load_driver
	load_gpuprof gpuProfiler=1 "${PARAMETERS-}"
	do_work
	plant 2 7 >planted
	guest 'gpuprofctl save -o a.gpc & until [ -s a.gpc ]; do sleep 0.1; done; kill $!; wait $!'

	work_was_seen a.gpc
	totals_are a.gpc planted
	same "$(records a.gpc 'of("clock") | map(.hz) | every(. >= 2e8)')" true
}

test_goes_on_when_the_driver_is_unbound_and_bound_again() {
	load_driver
	load_gpuprof
	start --rate 1000
	for round in 1 2 3; do
		do_work
		plant 2 $round >planted.$round
		let_sleep
		((round < 3)) || break
		guest "echo $DEVICE >$BUS/unbind"
		if declare -F bind_again; then bind_again; else guest "echo $DEVICE >$BUS/bind"; fi
	done
	guest gpuprofctl stop

	work_was_seen a.gpc
	totals_are a.gpc planted.*
	same "$(records a.gpc 'of("power") | map(select(.gpu == 0) | .kind == "unbound") | runs')" '[false,true,false,true,false]'
	same "$(records a.gpc 'map(.gpu // empty) | unique | length')" "$(jq length <<<"$IDENTITIES")"
}

test_keeps_counting_when_its_starter_is_killed() {
	load_driver
	load_gpuprof
	[[ -z ${START-} ]] || lift_guard_by_hand
	START='' start
	guest 'kill -9 $(pidof gpuprofctl)'
	plant 2 5 >planted
	refused 'a.gpc is cut' gpuprofctl stop
	guest gpuprofctl dump -o rest.gpc
	totals_are rest.gpc planted
}

test_holds__holds_the_driver_only_while_it_counts() {
	load_driver
	load_gpuprof gpuProfiler=1 "${PARAMETERS-}"
	has "$(guest "cat /sys/module/${DRIVER%.ko}/refcnt")" '^[1-9]'
	guest rmmod gpuprof
	same "$(guest "cat /sys/module/${DRIVER%.ko}/refcnt")" 0
}

test_gives_each_frame_its_own_counters() {
	load_driver
	load_gpuprof
	guest "gpuprofctl record ${START-} --counters bandwidth --frames 5-24 -o a.gpc -- $(draw_frames 26) >load"

	same "$(frames a.gpc 'map(.frame)')" "$(jq -nc '[range(5; 25)]')"
	# A sample that the host delays can take in the next frame's work. The frame
	# then has a note, as every frame has on a GPU that shows no jobs.
	same "$(frames a.gpc '
		def exact: .read_bytes == $load[.frame - 1].read_bytes;
		all(exact or (.notes // "" | test("shared|estimated"))) and (map(select(exact)) | length >= 10)' \
		--columns frame,read_bytes,notes)" true
}

set_cooling() {
	guest "echo $1 >\$(dirname \$(grep -l devfreq /sys/class/thermal/cooling_device*/type))/cur_state"
}

cool_for_a_moment() {
	guest 'gpuprofctl start -o a.gpc 2>/dev/null'
	set_cooling 2
	set_cooling 0
	guest gpuprofctl stop
}

# freq_is ARGUMENTS JSON: the levels that are current or held, afterwards.
freq_is() {
	same "$(guest "gpuprofctl freq --gpu 0 --format json $1" | jq -cs 'map(select(.current or .held) | [.clock, .current, .held])')" "$2"
}

test_levels__lists_locks_floors_and_lets_go_of_the_clock() {
	local before

	load_driver
	load_gpuprof
	before=$(driver_settings)
	same "$(guest gpuprofctl freq --gpu 0 --format json | jq -rs 'map(.clock) | join(" ")')" "$LEVELS"
	freq_is 'lock 400' '[[400,true,"lock"]]'
	same "$(actual_mhz)" 400
	refused "'410MHz' is not one of its levels: the nearest is 400MHz" gpuprofctl freq lock 410MHz
	refused 'needs CAP_SYS_ADMIN' '$SETPRIV --reuid 1000 --clear-groups --inh-caps +perfmon --ambient-caps +perfmon gpuprofctl freq lock'
	freq_is 'FLOOR 0.8 GHz' '[[800,true,"floor"]]'
	same "$(actual_mhz)" 800
	guest gpuprofctl freq auto
	same "$(driver_settings)" "$before"

	guest 'gpuprofctl freq lock 600MHz; gpuprofctl record --pin-clock --duration 1ms -o a.gpc'
	same "$(records a.gpc 'map(select(.kind == "pin" and .gpu == 0) | .hz / 1e6)') $(actual_mhz)" '[600] 600'
	guest rmmod gpuprof
	same "$(driver_settings)" "$before"
}

test_levels__pins_the_clock_for_the_session_however_it_ends() {
	local before ending

	load_driver
	let_sleep
	before=$(driver_settings)
	for ending in 'gpuprofctl stop' 'kill -9 $(pidof gpuprofctl)' 'rmmod gpuprof'; do
		if [[ $ending == rmmod* ]]; then
			guest rmmod gpuprof
			load_gpuprof gpuProfiler=1 powerManagement=0 "${PARAMETERS-}"
		else
			[[ $ending == kill* ]] || load_gpuprof
			start --pin-clock --force
		fi
		do_work 5
		guest sleep 0.6
		same "$(actual_mhz)" 800
		is_awake
		guest "$ending"
		[[ $ending != kill* ]] || eventually state_is ended
		same "$(driver_settings)" "$before"
	done

	do_work 5
	let_sleep
	eventually eval '! is_awake'
}

test_levels__says_when_heat_overrides_a_pin() {
	load_driver
	load_gpuprof
	start --pin-clock
	guest "$(draw_frames 3)"
	heat on
	guest "$(draw_frames 2); sleep 0.5"
	heat off
	guest "sleep 0.5; $(draw_frames 3); gpuprofctl stop"

	same "$(records a.gpc 'map(select(.kind == "pin" and .gpu == 0) | [.hz / 1e6, .flags])')" '[[800,null],[800,"thermal"],[800,null]]'
	same "$(frames a.gpc 'map(.notes // "" | test("throttled"))')" '[false,false,false,true,true,false,false,false]'
	has "$(gpuprofctl frames a.gpc 2>&1)" 'below its pinned clock'
}

# A driver may add a little for the workload's commands, or its own tables.
test_tells__shows_memory_that_was_taken_before_gpuprof_loaded() {
	load_driver
	background "$LOAD memory 3000 go >work.1"
	background "$LOAD memory 1000 go >work.2"
	eventually test -s work.1 -a -s work.2
	load_gpuprof
	guest gpuprofctl mem --format json >rows

	same "$(jq -cs 'map(select(.pool == "all") | [.pid, .process, (.used * 256 | round / 100 | floor)])' rows)" \
		"$(jq -cs --arg load "$LOAD" '[[null, null, 40], (.[] | [.pid, $load, .bytes / 409600])]' work.*)"
}

test_devfreq__records_a_thermal_limit() {
	load_driver
	load_gpuprof
	cool_for_a_moment
	same "$(records a.gpc 'of("limit") | map([.hz, .flags])')" '[[null,null],[400000000,"thermal"],[null,null]]'
}

# The workload also has a small buffer for its commands.
test_polled__gives_the_total_memory_of_a_process_that_is_older_than_the_session() {
	load_driver
	load_gpuprof
	background "$LOAD memory 500 go >work"
	eventually test -s work
	start
	guest "touch go; sleep 2.5; rm go; while pidof $LOAD; do sleep 0.1; done; gpuprofctl stop"

	same "$(records a.gpc 'of("memory") | map(select(.kind == null) | [.pid, (.bytes / $work[0].bytes * 10 | floor), .flags])' \
		--slurpfile work work)" "$(jq -c '[[.pid, 10, null], [.pid, 20, null], [.pid, 0, null]]' work)"
}

test_hangs__shows_a_job_that_hangs_as_dropped_and_goes_on() {
	load_driver "${RECOVERY-}"
	load_gpuprof
	start
	guest "$LOAD hang || true"
	do_work
	guest gpuprofctl stop

	same "$(records a.gpc 'of("job_end") | [first.flags, (.[2:] | map(.flags // "estimate") | [length, unique])]')" \
		'["aborted",[40,["estimate"]]]'
}

# lose FUNCTION HOW: puts a changed copy of its module in the test's folder.
lose() {
	local module objcopy=(aarch64-linux-gnu-objcopy --redefine-sym)

	[[ $(guest uname -m) == aarch64 ]] || objcopy[0]=x86_64-linux-gnu-objcopy
	rm -f ./*.ko
	for module in ${LIBRARIES-} "$DRIVER"; do
		nm "$VM_DIR/ko/$module" | grep -i " t $1$" >/dev/null || continue
		case $2 in
		missing) "${objcopy[@]}" "$1=something_else" "$VM_DIR/ko/$module" "$module" ;;
		cloned) "${objcopy[@]}" "$1=$1.isra.0" "$VM_DIR/ko/$module" "$module" ;;
		uncalled) "${objcopy[@]}" "$1=inlined" --redefine-sym "$3=$1" "$VM_DIR/ko/$module" "$module" ;;
		esac
	done
	ls ./*.ko >/dev/null
}

# record_without FUNCTION HOW COLD_FUNCTION
record_without() {
	rm -f a.gpc work
	unload_all
	lose "$@"
	load_driver
	load_gpuprof
	start 2>/dev/null
	do_work 200
	plant 2 6 >planted
	has "$(guest gpuprofctl status | grep '^  no ')" "$1\\(\\)"
	guest gpuprofctl stop
}

test_jobs__loses_only_jobs_or_owners_without_one_of_their_functions() {
	for how in missing cloned uncalled; do
		record_without "$JOB_FUNCTION" $how "$COLD_FUNCTION"
		totals_are a.gpc planted
		same "$(records a.gpc 'of("job_queued") | length')" 0
	done
}

test_cycles__loses_only_counters_without_one_of_their_functions() {
	for how in missing cloned uncalled; do
		record_without "$COUNTER_FUNCTION" $how "${COUNTER_COLD_FUNCTION-$COLD_FUNCTION}"
		work_was_seen a.gpc
		same "$(records a.gpc 'of("counters") | length == 0 or any(flagged("failed"))')" true
	done
}
