# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2034
#
# The galcore source, on real galcore and on its stand-in alike. See common.sh.
#
# $KINDS has 6_4_3 or 6_4_11, and $MODELS says whether the driver needs the bus.

. tests/conformance/vivante.sh

SOURCE=galcore
LOAD=galcore-load
BUS=/sys/bus/platform/drivers/galcore
DEVICE=galcore
DEBUG=/sys/kernel/debug/gc
TRAITS+=' polled levels tells'
LEVELS='800 700 600 500 400 300 200 100'
# 6.4.3 never starts its front end again after a reset.
[[ $KINDS != *6_4_11* ]] || TRAITS+=' hangs'
POWER_OFF_MS=400
IDENTITIES='[{"model":"Vivante-3D","chip":"GC7000","revision":"0x6214"},
	{"model":"Vivante-NPU","chip":"VIP8000"}, {"model":"Vivante-2D","chip":"GC520"}]'
JOB_FUNCTION=gckCOMMAND_Commit
COUNTER_FUNCTION=gckCOMMAND_Stop
COLD_FUNCTION=gckHARDWARE_SetClock

release() {
	guest "sed -n '1s/[+ ].*//p' $DEBUG/version"
}

driver_settings() {
	guest galcore-load scale
}

actual_mhz() {
	echo $((800 * $(driver_settings) / 64))
}

# The thermal code does just this.
heat() {
	if [[ $1 == on ]]; then guest galcore-load scale 1; else guest galcore-load scale "${2-64}"; fi
}

# 6.4.3 cannot probe a second time.
bind_again() {
	if [[ $KINDS == *6_4_11* ]]; then
		guest "echo $DEVICE >$BUS/bind"
	else
		guest "rmmod ${DRIVER%.ko}"
		load_driver
	fi
}

# galcore now and then misses its one chance to stop a core. A job gives it another.
let_sleep() {
	guest 'for try in 1 2 3; do
			sleep 0.1
			grep -q 0 /sys/kernel/debug/clk/vivante0/clk_enable_count || galcore-load jobs 1 >/dev/null
		done'
}

test_keeps_the_3d_core_the_npu_and_the_2d_core_apart() {
	load_driver
	load_gpuprof
	start
	guest 'for gpu in 0 1 2; do
			{ GPU=$gpu galcore-load jobs ${gpu}5 >work.$gpu; GPU=$gpu galcore-load counts 3 $gpu >planted.$gpu; } &
		done; wait; gpuprofctl stop'

	cat work.* >work
	work_was_seen a.gpc
	same "$(records a.gpc 'of("job_end") | group_by(.gpu) | map(length)')" '[8,18,28]'
	for gpu in 0 1 2; do
		GPU_INDEX=$gpu totals_are a.gpc planted.$gpu
	done
}

test_marks_starts_as_estimates_and_an_end_with_its_own_event_as_exact() {
	load_driver
	load_gpuprof
	guest 'gpuprofctl record -o a.gpc -- galcore-load counts 5 1'
	same "$(records a.gpc 'map(select(.queue) | [.type, .flags]) | [length, unique]')" \
		'[10,[["job_end",null],["job_start","estimate"]]]'
}

test_marks_the_ends_that_the_driver_merged_and_counts_them_all() {
	load_driver powerManagement=0
	load_gpuprof
	guest 'gpuprofctl record -o a.gpc -- galcore-load merged 100 >planted'
	same "$(records a.gpc 'of("job_end") | [length, (map(.flags) | unique)]')" '[100,["estimate"]]'
	same "$(paired_jobs a.gpc | jq -c 'map(.queues)')" '[[100]]'
	totals_are a.gpc planted
}

test_keeps_an_end_for_each_commit_under_a_pin() {
	load_driver
	load_gpuprof
	guest 'gpuprofctl record --pin-clock -o a.gpc -- galcore-load spaced 20 >planted'
	same "$(records a.gpc 'of("job_end") | [length, (map(select(.flags == null)) | length >= 15)]')" '[20,true]'
	totals_are a.gpc planted
}

test_never_undoes_what_heat_has_done() {
	load_driver
	load_gpuprof
	guest gpuprofctl freq lock 400
	heat on
	refused 'because of heat' gpuprofctl freq lock max
	has "$(guest gpuprofctl freq auto 2>&1)" 'GPU 0 is hot'
	same "$(driver_settings)" 1
	heat off 32
	eventually eval '[[ $(driver_settings) == 64 ]]'
}

test_6_4_11__drops_a_commit_that_the_driver_refuses() {
	load_driver
	load_gpuprof
	guest 'gpuprofctl record -o a.gpc -- galcore-load refused'
	same "$(records a.gpc 'of("job_end") | map(.flags)')" '["aborted",null]'
}

test_6_4_11__records_a_reset_and_gives_no_counts_across_it() {
	load_driver "${RECOVERY-}"
	load_gpuprof
	guest 'gpuprofctl record -o a.gpc -- galcore-load hang'
	same "$(records a.gpc 'map(select(.type == "reset" or .type == "job_end" or flagged("cleared")) | [.type, .gpu]) | runs')" \
		'[["reset",0],["job_end",0],["counters",0]]'
}

test_gives_the_clock_times_its_scale() {
	local core=0

	[[ $KINDS != *6_4_11* ]] || core='0 0'
	load_driver
	load_gpuprof
	guest galcore-load scale 32
	frames_ran_at 400

	rm a.gpc
	start
	guest "echo underdrive >$BUS/gpu_govern; galcore-load scale 48
		echo overdrive >$BUS/gpu_govern; echo $core 16 64 >$DEBUG/clk; gpuprofctl stop"
	same "$(records a.gpc 'map(select(.gpu == 0 and .hz) | [.kind, .hz / 1e6]) | .[-4:]')" \
		'[["clk",400],["scale",300],["clk",800],["scale",200]]'
	same "$(records a.gpc 'map(select(.gpu == 2 and .hz) | .hz / 1e6) | unique')" '[800]'
}

test_flags_what_the_vendor_s_profiler_clears() {
	load_driver powerManagement=0
	load_gpuprof
	start --rate 1000
	guest 'galcore-load profiled 20 >job; gpuprofctl stop'
	no_sample_is_wrong job
	same "$(records a.gpc 'of("counters") | map(select(flagged("cleared"))) | length >= 10')" true
}

# The shaders' clock is measured with a counter, and comes out low if that is moved.
test_flags_what_debugfs_clears_and_leaves_its_measurement_alone() {
	load_driver
	load_gpuprof
	start --rate 1000
	guest "for round in 1 2 3; do
			galcore-load merged 1 >job
			cat $DEBUG/clk >>clocks
			[ ! -e $DEBUG/load ] || cat $DEBUG/load
		done; gpuprofctl stop"
	no_sample_is_wrong job
	same "$(awk '/gpu0 sh/ { print $4 }' clocks | jq -s 'any(. > 7e8 and . < 9e8)')" true
}

test_gives_memory_by_pool() {
	load_driver
	load_gpuprof
	start
	background 'galcore-load memory 300 go >work'
	eventually test -s work
	guest "gpuprofctl stop; gpuprofctl mem --format json >rows; cat $DEBUG/meminfo >meminfo"
	same "$(jq -cs 'map(select(.pid == null and .pool != "all") | [.pool, (.used, .free, .total | values * 1000 | round)])' rows)" \
		"$(awk '/SYSTEM/, /Total/ { n[$1] = $3 * 1000 / 2^20 } END { printf "[[\"system\",%d,%d,%d],[\"virtual\",1172]]", n["Used"] + 0.5, n["Free"] + 0.5, n["Total"] }' meminfo)"
	same "$(records a.gpc 'of("memory") | map({ (.kind // "all"): .bytes }) | add |
		[.virtual, .system + .virtual == .all, .system > 0]')" "[$((300 * 4096)),true,true]"
}

# galcore built with tracing logs each failure. A process that only flips is a stranger to it.
test_loads_while_the_cores_are_off_and_does_not_fill_the_log() {
	load_driver
	guest galcore-load jobs 1
	let_sleep
	sleep 1
	load_gpuprof
	guest 'gpuprofctl record --no-layer -o a.gpc -- flip-load flip 2 sleep 3500 flip 1'
	same "$(records a.gpc 'of("counters") | length > 0')" true
	has "$(guest 'dmesg | grep -Ec "gcmkONERROR.*(GetIdle|QueryProcessDB)" || true')" '^[0-2]$'
}
