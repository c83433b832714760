# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2034
#
# What only the stand-ins show: several vendors at once, and releases and chips
# that no device model serves.

. tests/conformance/common.sh

TRAITS='jobs'
UNPLANTED='TOTAL_CYCLES IDLE_CYCLES SHADER_CYCLES'

# renamed MODULE OLD=NEW...: puts a copy with other symbols in the test's folder.
renamed() {
	local renames=("${@:2}")

	aarch64-linux-gnu-objcopy "${renames[@]/#/--redefine-sym=}" "$VM_DIR/ko/$1" "$1"
}

test_keeps_three_vendors_apart_in_one_capture() {
	load_models vivante adreno
	load_gpuprof
	guest 'for driver in mali_jm kgsl galcore; do insmod /opt/ko/sim_$driver.ko; done
		gpuprofctl start --lift-guard -o a.gpc
		{ mali-load jobs 50 >work.0; mali-counts 3 1 >planted.0; } &
		{ kgsl-load jobs 60 >work.1; kgsl-load counts 3 2 >planted.1; } &
		{ galcore-load jobs 70 >work.2; galcore-load counts 3 3 >planted.2; } &
		wait; gpuprofctl stop'

	same "$(records a.gpc 'of("gpu") | group_by(.gpu) | map(last.values.model)')" \
		'["Mali-G52","Adreno-6xx","Vivante-3D","Vivante-NPU","Vivante-2D"]'
	cat work.* >work
	work_was_seen a.gpc
	for gpu in 0 1 2; do
		GPU_INDEX=$gpu totals_are a.gpc planted.$gpu
		same "$(records a.gpc 'map(select(.job and .pid == $work[0].pid) | .gpu) | unique' --slurpfile work work.$gpu)" "[$gpu]"
	done
}

test_gives_a_frame_the_figures_of_the_gpu_that_drew_it() {
	local columns=(--columns 'frame,gpu,jobs,read_bytes,notes')

	load_models vivante adreno
	load_gpuprof
	guest 'insmod /opt/ko/sim_galcore.ko; insmod /opt/ko/sim_kgsl.ko
		gpuprofctl record --lift-guard --counters bandwidth -o a.gpc -- kgsl-load frames 12 >load'

	same "$(frames a.gpc '.[1:] | map(select(.notes == null)) |
		every([.gpu, .jobs, .read_bytes] == [3, 2, $load[.frame - 1].read_bytes])' "${columns[@]}")" true
	same "$(frames a.gpc '.[1:] | map([.gpu, .read_bytes // 0, .jobs // 0, (.notes | test("elsewhere"))]) | unique' \
		"${columns[@]}" --gpu 0)" '[[0,0,0,true]]'
	refused 'no GPU 7' gpuprofctl frames a.gpc --gpu 7
}

test_records_galcore_6_2_4() {
	load_models vivante
	load_gpuprof
	renamed sim_galcore.ko gckWLFE_Event=gckHARDWARE_Event
	guest 'insmod ./sim_galcore.ko release=6.2.4.p4.190076
		gpuprofctl record -o a.gpc -- sh -c "galcore-load jobs 40 >work; galcore-load counts 3 1 400 >planted"'

	work_was_seen a.gpc
	totals_are a.gpc planted
	same "$(records a.gpc '[(of("gpu") | last.values.release), (source("galcore") | keys)]')" '["6.2.4.p4.190076",["name"]]'
}

test_refuses_an_older_galcore_by_name() {
	load_models vivante
	load_gpuprof
	renamed sim_galcore.ko gckWLFE_Event=gckHARDWARE_Event gckHARDWARE_QueryChipOptions=absent
	guest 'insmod ./sim_galcore.ko release=6.2.2.93313; gpuprofctl record -o a.gpc -- galcore-load jobs 5'

	has "$(guest gpuprofctl status)" 'galcore 6.2.2.93313 is too old.*use 6.2.4 or later'
	same "$(records a.gpc 'map(select(.gpu)) | length')" 0
}

test_finds_galcore_s_cores_when_its_node_appears() {
	load_models vivante
	guest 'insmod /opt/ko/sim_galcore.ko; mv /dev/galcore /dev/hidden'
	load_gpuprof gpuProfiler=1
	has "$(guest gpuprofctl status)" '/dev/galcore cannot be opened'
	guest 'mv /dev/hidden /dev/galcore; sleep 2; galcore-load counts 2 1 >planted; gpuprofctl stop; gpuprofctl dump -o a.gpc'
	totals_are a.gpc planted
}

# The stand-in's a7xx, like the real one, does not save its counters when it sleeps.
test_counts_on_each_generation_of_adreno() {
	local chip model

	load_models adreno
	load_gpuprof
	while read -r chip model; do
		guest "insmod /opt/ko/sim_kgsl.ko chip=$chip
			gpuprofctl record --lift-guard -o $chip.gpc -- kgsl-load counts 4 1 200 >planted; rmmod sim_kgsl"
		same "$(records "$chip.gpc" '[(of("gpu") | last.values.model), total("CP_BUSY_CYCLES", "TP_L1_MISSES")]')" \
			"$(jq -c "[\"$model\", .CP_BUSY_CYCLES, .TP_L1_MISSES]" planted)"
		# The module asks for exactly the counters that the catalogue names.
		same "$(records "$chip.gpc" 'of("counters") | first.values | keys')" \
			"$(gpuprofctl list --gpu "$model" --format json | jq -cs 'map(select(.kind == "counter") | .name) | sort')"
	done <<-END
		0x05030002 Adreno-5xx
		0x06030001 Adreno-630
		0x06040001 Adreno-6xx
		0x07000200 Adreno-702
		0x43050a01 Adreno-7xx
	END
}

test_gives_jobs_and_says_why_no_counters_on_an_older_adreno() {
	load_models adreno
	load_gpuprof
	guest 'insmod /opt/ko/sim_kgsl.ko chip=0x03000620; gpuprofctl record --lift-guard -o a.gpc -- kgsl-load jobs 10 >work'
	work_was_seen a.gpc
	has "$(records a.gpc 'of("gpu") | last.values.no_counters')" 'only for a5xx, a6xx and a7xx'
}

follows_gpufreq() {
	local parameters=/sys/module/sim_gpufreq/parameters

	load_gpuprof
	guest "insmod $1; insmod /opt/ko/sim_mali_jm.ko; gpuprofctl start -o a.gpc
		for khz in 850000 390000; do echo \$khz >$parameters/request; sleep 0.1; done
		echo 265000 >$parameters/khz; sleep 1
		dashboard 4 0; gpuprofctl stop"

	same "$(records a.gpc 'map(select(.kind == "driver") | .hz / 1e6)')" '[300,850,390,265]'
	same "$(frames a.gpc 'map(.clock) | unique')" '[265]'
	same "$(status 'of("hook") | map(select(.values.source == "gpufreq" and .count > 0) | [.text, .count])')" "[[\"$2\",2]]"

	same "$(guest gpuprofctl freq lock 390 --format json | jq -cs 'map([.clock, .current])')" '[[850,false],[390,true],[300,false]]'
	same "$(guest "echo 850000 >$parameters/request; cat $parameters/khz")" 390000
	guest 'gpuprofctl freq auto; gpuprofctl start --pin-clock -o b.gpc'
	same "$(guest "cat $parameters/khz; gpuprofctl stop; head -qn 1 /sys/kernel/ged/hal/*" | xargs)" '850000 2 0'
	guest 'rmmod sim_gpufreq'
}

test_follows_mediatek_s_clock() {
	follows_gpufreq /opt/ko/sim_gpufreq.ko gpufreq_commit
}

test_follows_mediatek_s_older_clock() {
	renamed sim_gpufreq.ko gpufreq_commit=mt_gpufreq_target gpufreq_get_cur_freq=mt_gpufreq_get_cur_freq \
		gpufreq_get_opp_num=mt_gpufreq_get_dvfs_table_num gpufreq_get_freq_by_idx=mt_gpufreq_get_freq_by_idx
	follows_gpufreq './sim_gpufreq.ko is_v1=1' mt_gpufreq_target
}
