# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2034
#
# The etnaviv and drm sources, on the kernel's own etnaviv. See common.sh.

. tests/conformance/vivante.sh

SOURCE=etnaviv
LOAD=etnaviv-load
DRIVER=etnaviv.ko
LIBRARIES=gpu-sched.ko
MODELS='vivante vivante_bus'
BUS=/sys/bus/platform/drivers/etnaviv-gpu
DEVICE=b000000.gpu
TRAITS+=' hangs'
POWER_OFF_MS=330
IDENTITIES='[{"model":"Vivante-3D","device":"b000000.gpu","chip":"GC7000"},
	{"model":"Vivante-3D","device":"b300000.gpu","chip":"GC7000"}]'
JOB_FUNCTION=drm_sched_entity_push_job
COLD_FUNCTION=drm_sched_job_timedout
COUNTER_FUNCTION=etnaviv_buffer_queue
COUNTER_COLD_FUNCTION=etnaviv_core_dump

for module in $DRIVER $LIBRARIES; do
	find -L "$VM_KERNEL/lib/modules" -name "$module*" -path '*/drm/*' -exec xz -dcf {} + -quit >"$VM_DIR/ko/$module"
done

release() {
	:
}

test_keeps_two_gpus_of_one_driver_apart() {
	load_driver
	load_gpuprof
	start
	guest 'for gpu in 0 1; do
			{ GPU=$gpu etnaviv-load jobs ${gpu}5 >work.$gpu; GPU=$gpu etnaviv-load counts 3 $gpu >planted.$gpu; } &
		done; wait; gpuprofctl stop'

	cat work.* >work
	work_was_seen a.gpc
	same "$(records a.gpc 'of("job_end") | group_by(.gpu) | map(length)')" '[8,18]'
	GPU_INDEX=0 totals_are a.gpc planted.0
	GPU_INDEX=1 totals_are a.gpc planted.1
}

test_gives_the_clock_that_cooling_leaves() {
	load_driver
	load_gpuprof
	frames_ran_at 800
	guest "echo 1 >\$(dirname \$(grep -l $DEVICE /sys/class/thermal/cooling_device*/type))/cur_state"
	frames_ran_at 400
}

test_stands_aside_for_etnaviv_s_own_perfmon() {
	load_driver
	load_gpuprof
	start --rate 1000
	guest 'etnaviv-load perfmon 20 >job; gpuprofctl stop'
	no_sample_is_wrong job
	same "$(jq -cs '[.[:-1] | length, unique[]]' job)" "$(jq -cs '[20, last.PS_INSTRUCTIONS]' job)"
}
