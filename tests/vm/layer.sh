# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# The layer's marks, through the module. gl-load.c says what its frames have.

. tests/layer/apitrace.sh

SOFT='export GALLIUM_DRIVER=softpipe'
CALLS='--columns frame,process,display,draw_calls,triangles,lines,api_calls,state_changes,programs,finish_time,notes'

test_gives_kmscube_s_flips_the_draws_that_apitrace_counts() {
	load_gpuprof
	guest "$SOFT"'; mkfifo /tmp/idle.$$; exec 0<>/tmp/idle.$$
		TRACE_FILE=trace gpuprofctl record -o a.gpc -- sh -c \
			"LD_PRELOAD=\$LD_PRELOAD:$(echo /usr/lib/*/apitrace/wrappers/egltrace.so) exec kmscube -c 6"'
	same "$(frames a.gpc 'map(.draw_calls)')" "$(traced_draws trace)"
	# shellcheck disable=SC2086
	same "$(frames a.gpc '[length, (last | .display, .triangles, .programs)]' $CALLS)" '[7,0,12,1]'
}

test_gives_two_unprivileged_clients_of_weston_their_own_frames() {
	printf '[shell]\nstartup-animation=none\npanel-position=none\n[input-method]\npath=\n' >weston.ini
	load_gpuprof
	guest "$SOFT"'
		weston --tty=1 --drm-device=card0 --backend=drm-backend.so --use-pixman \
			--continue-without-input --config=$PWD/weston.ini --socket=test --log=weston.log &
		weston=$!
		until [ -e /run/test ]; do kill -0 $weston; sleep 0.2; done
		chmod 777 /run/test
		gpuprofctl start -o a.gpc
		for user in 1001 1002; do
			mkdir -m 777 /tmp/$user
			WAYLAND_DISPLAY=/run/test XDG_RUNTIME_DIR=/tmp/$user WAYLAND_DEBUG=1 LD_PRELOAD=/opt/bin/layer/libgpuprof.so \
				$SETPRIV --reuid $user --regid $user --clear-groups weston-simple-egl 2>/tmp/$user/log &
			echo $! >>pids
		done
		for user in 1001 1002; do
			until [ "$(grep -c "attach(" /tmp/$user/log)" -ge 8 ]; do kill -0 $(cat pids); sleep 0.3; done
		done
		kill -INT $(cat pids)
		wait $(cat pids)
		kill -9 $weston $(pidof weston-desktop-shell)
		gpuprofctl stop
		rm /run/test*
		grep -hc "attach(" /tmp/100[12]/log >attached'

	same "$(frames a.gpc "[($(paste -sd, pids)) as \$pid | map(select(.pid == \$pid)) |
		[length, map(.frame) == [range(1; length + 1)], (map(.draw_calls) | unique)]]")" "$(jq -cs 'map([., true, [1]])' attached)"
	same "$(frames a.gpc 'map(select(.process == "weston")) | every(.display == 0 and .draw_calls == null)')" true
	has "$(gpuprofctl summary a.gpc)" 'weston-simple-egl \(pid [0-9]+, through a compositor'
}

test_obeys_vprofiler_s_variables_and_keeps_them_from_the_command() {
	load_gpuprof
	guest "$SOFT"'
		VIV_PROFILE=" 3" VP_FRAME_START=3 VP_FRAME_END=5 VP_OUTPUT=a.vpd gpuprofctl record -- sh -c "env >env; gl-load frames 7" 2>said
		VIV_PROFILE=1 VP_FRAME_NUM=9 VP_OUTPUT=no VP_USE_GLFINISH=1 VP_PROCESS_NAME=GL-load \
			gpuprofctl record --frames 2 -o b.gpc -- gl-load end finish frames 1 end swap frames 1 end finish frames 4
		VIV_PROFILE=2 VP_SYNC_MODE=0 gpuprofctl record -o c.gpc -- gl-load frames 2 enable frames 3 disable frames 1
		VIV_PROFILE=0 gpuprofctl record -- touch ran 2>>said'
	# shellcheck disable=SC2086
	{
		same "$(frames a.vpd 'map([.frame, .api_calls, .state_changes, .draw_calls, .triangles, .lines, .programs, .finish_time > 0])' $CALLS)" \
			"$(jq -nc '[range(3; 6) | [., 9, 4, 3, 6, 3, 2, true]]')"
		same "$(frames b.gpc 'map(.draw_calls)')" '[null,6]'
		same "$(frames c.gpc 'map([.frame, .draw_calls, .finish_time, .notes])' $CALLS)" '[[3,null,null,"partial"],[4,3,0,null],[5,3,0,null]]'
	}
	same "$(grep -Ec '^(VIV|VP)_' env || true) $(echo ran* no*)" '0 ran no*'
	has "$(xargs -0 <said | tr '\n' ' ')" 'vAnalyzer cannot open.*VIV_PROFILE is 0'
	refused 'VIV_PROFILE: .*4' 'VIV_PROFILE=4 gpuprofctl record -- true'
	refused 'VP_FRAME_END comes before' 'VIV_PROFILE=3 VP_FRAME_START=9 VP_FRAME_END=2 gpuprofctl record -- true'
	refused '--sync needs a command' gpuprofctl record --sync
}

test_joins_a_session_from_load_with_the_header_s_own_frames_and_ranges() {
	load_gpuprof gpuProfiler=2
	# As a compositor would be. Mesa opens the card, and would become its master.
	background 'sleep 600 <>/dev/dri/card0'
	guest "$SOFT"'; LD_PRELOAD=/opt/bin/layer/libgpuprof.so gl-load end own frames 1 start frames 1 note here range stop frames 1
		gpuprofctl dump -o a.gpc
		gpuprofctl record --no-layer -o b.gpc -- gl-load end own frames 2'
	same "$(frames a.gpc 'map([.frame, .draw_calls])')" '[[2,null],[3,3]]'
	same "$(records a.gpc 'of("mark") | map(.text)')" '["here"]'
	same "$(records a.gpc 'of("range") | map(select(.text | startswith("gl") | not)) | [map(.text), (map(.end - .begin) | .[0] >= 2e7 and .[1] >= 2.5e7),
		.[1].begin < .[0].begin and .[0].end <= .[1].end]')" '[["text","layout <b>"],true,true]'
	same "$(frames b.gpc 'map([.frame, .draw_calls])')" '[[1,null],[2,null]]'
}

test_takes_calls_that_do_not_add_up_for_unknown_and_refuses_short_marks() {
	load_gpuprof
	# A range and calls with no room for their fields; then calls that claim 32 sums, and have none.
	guest 'gpuprofctl start --boundary app -o a.gpc
		! printf "\6\0\0\0" >/dev/gpuprof-marks || exit 1
		! printf "\7\0\4\0\0\0\0\0" >/dev/gpuprof-marks || exit 1
		printf "\2\0\0\0\7\0\20\0\377\377\377\377\377\377\377\377\0\0\0\0\0\0\0\0\2\0\0\0" >/dev/gpuprof-marks
		gpuprofctl stop'
	same "$(frames a.gpc 'map([.frame, .draw_calls])')" '[[1,null],[2,null]]'
	same "$(records a.gpc 'of("calls", "range", "lost") | map(.type)' | xargs)" '[calls] [] []'
}
