# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# What kbase's dummy model cannot do, so that only the stand-in shows it: jobs
# that take time, preemption, faults, and the firmware's busy spans.

test_finds_the_dashboard_s_stutter() {
	load_gpuprof
	guest 'insmod /opt/ko/sim_mali_jm.ko; gpuprofctl record -o a.gpc -- dashboard 24 16 >load'

	same "$(frames a.gpc 'map([.jobs, .clock]) | [length, unique]')" '[24,[[2,200]]]'
	# A busy host can only make a job's timer late.
	same "$(frames a.gpc 'map(.gpu_time - $load[.frame - 1].cycles / 2e5) | sort | first > -0.001 and first < 2')" true
	same "$(frames a.gpc '.[15] | [.late, .gpu_time >= 180]')" '[true,true]'
	same "$(frames a.gpc '.[1:] | map(select(.notes == null)) | every(
		(.bandwidth * .frame_time * 1e3 / ($load[.frame - 1] | .read_bytes + .write_bytes) - 1 | fabs) < 0.001 and
		.overdraw == $load[.frame - 1].overdraw)' --columns frame,frame_time,bandwidth,overdraw,notes)" true
}

test_follows_a_preempted_job_and_a_faulty_one() {
	load_gpuprof
	guest 'insmod /opt/ko/sim_mali_jm.ko; gpuprofctl record -o a.gpc -- mali-load mishaps >work'
	same "$(jq .failed work)" 1
	same "$(records a.gpc 'map(select(.queue) | [.job, .flags // .type]) | runs')" \
		'[[1,"job_start"],[1,"preempted"],[1,"job_start"],[1,"job_end"],[2,"job_start"],[2,"failed"],[3,"job_start"],[3,"job_end"]]'
}

test_gives_no_owner_to_a_job_that_was_queued_before_the_session() {
	load_gpuprof
	guest 'insmod /opt/ko/sim_mali_jm.ko
		mali-load jobs 20 60000000 &
		until grep -q "^[1-9]" /sys/module/sim_mali_jm/refcnt; do sleep 0.1; done; sleep 0.3
		gpuprofctl start -o a.gpc; wait; gpuprofctl stop'
	same "$(records a.gpc 'map(select(.job) | .pid) | unique')" '[null]'
	# Each takes 300 ms. None may be charged for waiting behind another.
	same "$(records a.gpc 'map(select(.job)) | group_by(.job) | map(last.ts - .[-2].ts) | every(. >= 29e7 and . < 58e7)')" true
}

test_estimates_a_csf_gpu_s_time_from_its_busy_spans() {
	load_gpuprof
	guest 'insmod /opt/ko/sim_mali_csf.ko; gpuprofctl record -o a.gpc -- dashboard 12 0'
	same "$(records a.gpc 'of("busy") | map((.end - .begin) / 1e6 | round) | [length, unique]')" '[12,[3]]'
	same "$(frames a.gpc '.[1:] | map([(.gpu_time | round), .jobs, (.notes | test("estimated"))]) | unique')" '[[3,null,true]]'
	has "$(gpuprofctl frames a.gpc)" ' ~3\.0'
}

test_falls_back_to_the_older_reader() {
	load_gpuprof
	guest 'insmod /opt/ko/sim_mali_jm.ko only_reader=1; gpuprofctl record -o a.gpc -- dashboard 5 0 >load'
	same "$(records a.gpc '[(of("gpu") | last.values.reader), total("GPU_ACTIVE")]')" "$(jq -cs '["vinstr", (map(.cycles) | add)]' load)"
}

test_starts_counting_when_the_node_appears() {
	load_gpuprof
	guest 'insmod /opt/ko/sim_mali_jm.ko; mv /dev/mali0 /dev/hidden'
	has "$(guest gpuprofctl start -o a.gpc 2>&1)" '/dev/mali0 cannot be opened'
	guest 'mv /dev/hidden /dev/mali0; sleep 1; mali-counts 1 0 5; gpuprofctl stop'
	same "$(records a.gpc '[total("GPU_ACTIVE"), (of("gpu") | last.values | .model, .no_counters)]')" '[5,"Mali-G52",null]'
}

test_gives_an_unknown_gpu_s_raw_counters() {
	load_gpuprof
	guest insmod /opt/ko/sim_mali_jm.ko product=0x1234
	has "$(guest 'gpuprofctl record -o a.gpc -- dashboard 5 0 >load' 2>&1)" 'GPU 0 \(mali 0x1234\) is not in the catalogue'
	same "$(records a.gpc '[total("fe_6"), (of("gpu") | last.values.model)]')" "$(jq -cs '[(map(.cycles) | add), null]' load)"
	same "$(frames a.gpc '[(map(.fe_6) | add), (map(.bandwidth) | unique)]' --columns fe_6,bandwidth)" \
		"$(jq -cs '[(map(.cycles) | add), [null]]' load)"
	same "$(guest gpuprofctl list --format json | jq -s 'map(select(.kind == "raw")) | length')" 240
}

# Each job passes four of kbase's hooks.
test_stores_its_own_cost() {
	load_gpuprof
	guest 'insmod /opt/ko/sim_fb.ko; insmod /opt/ko/sim_mali_jm.ko; gpuprofctl record -o a.gpc -- drive frames 80'
	same "$(gpuprofctl summary a.gpc --format json | jq -cs --argjson samples "$(records a.gpc 'of("counters") | length')" \
		--argjson hits "$(status 'of("hook") | map(.count) | add')" 'map({(.name): .value}) | add |
		[.cost_hits >= 320 and .cost_hits <= $hits, .cost_samples == $samples, .cost_time > 1.6, .cost_sampling > 0 and .cost_sampling < 1000 * .cost_time]')" \
		'[true,true,true,true]'
	has "$(gpuprofctl summary a.gpc)" '^cost +[1-9][0-9]* hits and [1-9][0-9]* samples a second'
}
