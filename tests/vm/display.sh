# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# What counts as a flip. Real programs draw in software, on virtio-gpu.

# kmscube ends when its input does.
KMSCUBE='export GALLIUM_DRIVER=softpipe; mkfifo /tmp/idle.$$; exec 0<>/tmp/idle.$$'

test_gives_kmscube_s_frames_20_to_40() {
	load_gpuprof
	guest "$KMSCUBE; gpuprofctl record --frames 20-40 -o a.gpc -- kmscube -c 45"
	same "$(frames a.gpc 'map([.frame, .process])')" "$(jq -nc '[range(20; 41) | [., "kmscube"]]')"
	same "$(records a.gpc '[of("frame", "shown") | map(.flip // empty)] | unique')" "$(jq -nc '[[range(20; 41)]]')"
	guest rmmod gpuprof

	load_gpuprof gpuProfiler=3 frameStart=20 frameEnd=40
	guest "$KMSCUBE; cat /dev/gpuprof >raw & kmscube -c 45; wait"
	same "$(frames raw 'map([.frame, .process])')" "$(jq -nc '[range(20; 41) | [., "kmscube"]]')"
}

test_says_when_each_flip_was_submitted_and_shown() {
	load_gpuprof
	guest 'gpuprofctl record -o a.gpc -- flip-load flip 5 refused flip 5 >load'

	same "$(records a.gpc 'of("frame") | map(flagged("modeset")) | .[1:]')" "$(jq -nc '[range(9) | false]')"
	same "$(records a.gpc '(of("anchor") | map(select(.kind == "monotonic"))[0].values.offset) as $offset |
		of("shown")[1:] | map((.end + $offset) / 1000 | floor)')" "$(jq -cs '.[1:] | map(.shown_us)' load)"
	same "$(records a.gpc 'of("display") | map(.values | [.width, .height, (1e9 / .refresh_ns | round)])')" '[[320,256,60]]'
}

test_keeps_two_displays_apart() {
	load_gpuprof
	guest 'echo on >/sys/class/drm/card0-Virtual-2/status
		gpuprofctl record -o a.gpc -- flip-load flip 3 second 2 flip 4 second 9 >load
		gpuprofctl record --frames 5-6 -o b.gpc -- flip-load flip 3 second 9 flip 2 second 2 flip 4
		echo off >/sys/class/drm/card0-Virtual-2/status'

	same "$(frames a.gpc 'map([.display, .frame])')" "$(jq -cs 'map([.display, .frame])' load)"
	same "$(frames a.gpc '[., $load] | transpose | every(.[1].before <= .[0].ts and .[0].ts <= .[1].after)')" true
	same "$(frames a.gpc length --display 1)" 11
	same "$(records a.gpc 'of("display") | map(.text)')" '["card0/crtc-0","card0/crtc-1"]'
	# The window follows the first display.
	same "$(frames b.gpc 'map([.display, .frame])')" '[[0,5],[1,10],[1,11],[0,6]]'
}

# The kernel's own probe on the ioctl says which commits were only tests.
test_leaves_out_weston_s_test_only_commits() {
	load_gpuprof
	guest 'trace=/sys/kernel/tracing
		echo "p:atomic drm_mode_atomic_ioctl flags=+0(\$arg2):u32" >$trace/kprobe_events
		echo >$trace/trace
		echo 1 >$trace/events/kprobes/atomic/enable
		gpuprofctl start -o a.gpc
		weston --tty=1 --drm-device=card0 --backend=drm-backend.so --use-pixman \
			--continue-without-input --shell=fullscreen-shell.so --socket=test --log=weston.log &
		weston=$!
		until [ -e /run/test ]; do kill -0 $weston; sleep 0.2; done
		WAYLAND_DISPLAY=test weston-simple-shm &
		client=$!
		until [ "$(grep -c flags=513 $trace/trace)" -ge 20 ]; do kill -0 $weston; kill -0 $client; sleep 0.2; done
		kill -9 $client
		sleep 2
		kill -9 $weston
		wait
		rm /run/test*
		gpuprofctl stop
		grep -o "flags=[0-9]*" $trace/trace | cut -d= -f2 >flags
		echo 0 >$trace/events/kprobes/atomic/enable
		echo >$trace/kprobe_events'

	same "$(jq -s 'map(select(. / 256 | floor % 2 == 1)) | length > 0' flags)" true
	same "$(frames a.gpc 'map(.process) | [unique, length]')" \
		"$(jq -cs '[["weston"], (map(select(. / 256 | floor % 2 == 0)) | length)]' flags)"
}

pans_are_frames() {
	guest "gpuprofctl record -o a.gpc -- flip-load pan $1 10 >load"
	same "$(frames a.gpc '[., $load] | transpose | length == 10 and
		every(.[1].before <= .[0].ts and .[0].ts + .[0].present_time * 1e6 <= .[1].after + 1000)')" true
	same "$(records a.gpc 'of("frame") | every(flagged("pan"))')" true
}

test_counts_a_pan_on_drm_s_fbdev_once() {
	load_gpuprof
	pans_are_frames /dev/fb0
	same "$(records a.gpc '[(of("display") | map(.text)), (of("shown") | map(.flags) | unique)]')" '[["card0/crtc-0"],[null]]'
}

test_counts_a_pan_on_a_plain_fbdev_and_estimates_when_it_was_shown() {
	load_gpuprof
	guest insmod /opt/ko/sim_fb.ko
	pans_are_frames /dev/fb1
	same "$(records a.gpc 'of("display") | map([.text, .values.refresh_ns])')" '[["fb1",20000000]]'
	same "$(records a.gpc 'of("shown") | map(.flags) | unique')" '["estimate"]'
	same "$(frames a.gpc 'every(.present_time >= 2)')" true
}

test_leaves_out_the_console() {
	load_gpuprof
	guest 'console=$(dirname $(grep -l frame /sys/class/vtconsole/*/name))
		gpuprofctl start -o a.gpc
		echo 1 >$console/bind
		chvt 2; seq 40 >/dev/tty2
		flip-load flip 3 >load
		chvt 3; seq 40 >/dev/tty3
		echo 0 >$console/bind
		gpuprofctl stop'
	same "$(frames a.gpc 'map([.process, .frame])')" '[["flip-load",1],["flip-load",2],["flip-load",3]]'
	same "$(status 'of("hook") | map(select(.text == "drm_atomic_helper_swap_state"))[0].count > 3')" true
}

test_follows_drm_as_it_unloads_and_loads() {
	load_gpuprof gpuProfiler=1
	guest 'flip-load flip 2 >load; rmmod virtio_gpu drm_shmem_helper drm_kms_helper drm'
	vm_load_display
	guest 'flip-load flip 3 >>load; gpuprofctl stop; gpuprofctl dump -o a.gpc'
	same "$(frames a.gpc 'map([.pid, .frame, .present_time >= 0])')" "$(jq -cs 'map([.pid, .frame, true])' load)"
}
