# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# For suites that play scenes: see tests/sim/workloads/scene.c.

# set_stage mali|galcore|kgsl: sets $LOAD. The GPU is at its top clock, and may sleep.
set_stage() {
	guest '[ -e /sys/module/sim_cpufreq ] || { insmod /opt/ko/sim_cpufreq.ko; $MODPROBE cpufreq_userspace; }
		echo userspace >/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor
		echo 1000000 >/sys/devices/system/cpu/cpu0/cpufreq/scaling_setspeed
		insmod /opt/ko/sim_fb.ko vsync=1'
	LOAD=$1-load
	case $1 in
	mali)
		LOAD='env QUEUES=1 mali-scene'
		guest 'insmod /opt/ko/sim_mali_jm.ko; echo 800000000 >/sys/class/devfreq/mali/min_freq
			echo coarse_demand >/sys/bus/platform/devices/mali/power_policy'
		;;
	galcore) load_models vivante && guest insmod /opt/ko/sim_galcore.ko ;;
	kgsl) load_models adreno && guest 'insmod /opt/ko/sim_kgsl.ko; echo 0 >/sys/class/kgsl/kgsl-3d0/min_pwrlevel' ;;
	esac
}

# play NAME SCENE...: records it as NAME.gpc, and what it printed as NAME.load. Nothing
# drains the session, since both CPUs run on one clock.
play() {
	guest "insmod /opt/ko/${MODULE-gpuprof}.ko gpuProfiler=1 liftGuard=1
		$LOAD scene ${*:2} >/tmp/load
		gpuprofctl stop 2>/dev/null; gpuprofctl dump -o $1.gpc; rmmod gpuprof; cp /tmp/load $1.load"
}
