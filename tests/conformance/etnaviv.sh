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

test_stays_awake_under_a_pin_and_says_that_its_clock_is_fixed() {
	load_driver
	load_gpuprof
	refused 'no GPU has a clock that can be set' 'gpuprofctl freq 2>err || { tail -n 1 err >&2; exit 2; }'
	has "$(start --pin-clock 2>&1)" 'GPU 0 is not pinned: its driver gives no way'
	guest sleep 0.6
	is_awake
	guest gpuprofctl stop
	eventually eval '! is_awake'
}

# This etnaviv has no fdinfo. The text is as in the kernel's drm-usage-stats.rst.
test_shows_memory_from_fdinfo_or_says_that_there_is_none() {
	load_driver
	load_gpuprof
	background 'etnaviv-load memory 100 go >work'
	eventually test -s work
	refused 'etnaviv does not say' gpuprofctl mem

	mkdir fdinfo
	printf 'drm-driver:\t%s\ndrm-client-id:\t%s\ndrm-total-memory:\t%s\n' etnaviv 1 '2 MiB' | tee fdinfo/3 >fdinfo/4
	printf 'drm-driver:\t%s\ndrm-client-id:\t%s\ndrm-total-memory:\t%s\n' etnaviv 2 '512 KiB' >fdinfo/5
	printf 'drm-driver:\t%s\ndrm-client-id:\t%s\ndrm-total-memory:\t%s\n' other 3 4096 >fdinfo/6
	guest "mount --bind fdinfo /proc/$(jq .pid work)/fdinfo; gpuprofctl mem --format json >rows; umount /proc/$(jq .pid work)/fdinfo"
	same "$(jq -cs 'map([.pid, .used])' rows)" "$(jq -c '[[null, 2.5], [.pid, 2.5]]' work)"
}

test_stands_aside_for_etnaviv_s_own_perfmon() {
	load_driver
	load_gpuprof
	start --rate 1000
	guest 'etnaviv-load perfmon 20 >job; gpuprofctl stop'
	no_sample_is_wrong job
	same "$(jq -cs '[.[:-1] | length, unique[]]' job)" "$(jq -cs '[20, last.PS_INSTRUCTIONS]' job)"
}
