# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# Kernels that forbid some of what a source does. It must give the rest, and say why.

# galcore_says REGEX
galcore_says() {
	load_models vivante
	guest insmod /opt/ko/sim_galcore.ko
	load_gpuprof
	has "$(guest 'gpuprofctl record -o a.gpc -- galcore-load jobs 40 2>&1')" "GPU 0 gives no counters: .*$1"
	same "$(records a.gpc '[of("job_end", "counters") | length]')" '[40,0]'
}

test_android__enforces_cfi_and_bti_and_has_no_function_tracer() {
	has "$(guest dmesg)" 'detected: Branch Target Identification'
	has "$(nm "$VM_DIR/ko/gpuprof.ko")" ' __kcfi_typeid_'
	guest '[ -d /sys/kernel/tracing/events/sched ] && ! grep -q function /sys/kernel/tracing/available_tracers'
}

test_android__gives_galcore_s_jobs_and_calls_nothing_in_it() {
	galcore_says "this kernel's CFI forbids"
	has "$(status 'source("galcore").no_memory')" 'CFI forbids a call'
}

test_rt__gives_galcore_s_jobs_and_takes_no_lock_of_its() {
	galcore_says 'sleeps under PREEMPT_RT'
}
