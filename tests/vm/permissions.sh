# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# What other users cannot do, and what works from a container.
AS='$SETPRIV --clear-groups --reuid'
CONTAINER='/usr/bin/unshare --pid --net --mount-proc --fork'

test_lets_neither_a_user_nor_a_namespace_s_root_control_or_read() {
	local who
	load_gpuprof gpuProfiler=1
	for who in "$AS 1000" "$AS 1000 unshare -Ur" "unshare -Ur $CONTAINER"; do
		same "$(guest "$who sh -c 'for command in 1 2 3 4 6 7 8 9 10 11; do netlink-client send \$command; done'" | uniq -c | xargs)" \
			'10 EPERM this needs CAP_PERFMON'
		refused 'Operation not permitted' "$who gpuprofctl dump /dev/gpuprof"
		guest "$who flip-load close"
	done
	state_is open
}

test_gives_a_mark_to_its_writer_and_takes_none_from_a_stranger() {
	load_gpuprof
	guest "gpuprofctl start -o a.gpc; exec 4>/dev/gpuprof-marks
	       $AS 1000 sh -c 'echo \$\$; printf \"\\001\\000\\002\\000hi\" >&4' >pid; gpuprofctl stop
	       gpuprofctl start --pid \$\$ --app-control -o b.gpc; $AS 1000 flip-load open text hi frame; gpuprofctl stop 2>/dev/null || true"
	same "$(records a.gpc 'of("mark") | map([.pid, .text])')" "[[$(<pid),\"hi\"]]"
	same "$(records b.gpc '[of("mark", "frame", "window") | length]')" '[0,0,0]'
}

test_lets_no_user_s_flood_cost_another_s_marks_or_any_job() {
	load_gpuprof
	guest "insmod /opt/ko/sim_mali_jm.ko; gpuprofctl start -o a.gpc
	       $AS 1000 flip-load flood 999999999 & flood=\$!
	       sleep 3; $AS 1001 flip-load \$(seq 50 | sed 's/.*/text mine/'); mali-load jobs 200; kill \$flood; gpuprofctl stop"
	same "$(records a.gpc '[(of("mark") | map(select(.text == "mine")) | length), (of("job_end") | length), (of("lost") | map(.kind) | unique)]')" \
		'[50,200,["marks"]]'
}

# NSpid has the pid outside, and then the one inside.
test_records_an_application_in_a_container_under_its_pid_outside() {
	load_gpuprof
	guest "insmod /opt/ko/sim_mali_jm.ko
	       gpuprofctl record --no-layer -o a.gpc -- unshare -pf sh -c 'exec 4</proc/self/status; grep NSpid <&4 >pids; exec dashboard 5 0' >/dev/null"
	same "$(cut -f 3 pids)" 1
	same "$(frames a.gpc 'map([.pid, .jobs]) | [length, last]')" "[5,[$(cut -f 2 pids),2]]"
}

test_works_from_inside_a_container() {
	load_gpuprof
	guest insmod /opt/ko/sim_mali_jm.ko
	background 'mali-load memory 3000 never >outside'
	eventually test -s outside
	guest "exec 5</proc; $CONTAINER sh -ec '
		(cd /proc/self/fd/5; read -r pid rest <self/stat; echo \$pid >\$OLDPWD/pid; cd \$OLDPWD; until [ -e go ]; do sleep 0.1; done; exec dashboard 5 0) >/dev/null &
		gpuprofctl start --pid \$! -o a.gpc; touch go; wait; gpuprofctl stop
		mali-load memory 1000 never >inside & until [ -s inside ]; do sleep 0.1; done
		gpuprofctl mem --format json >rows'"
	same "$(frames a.gpc 'map(.pid) | [length, unique]')" "[5,[$(<pid)]]"
	same "$(jq -cs 'map(select(.pid) | [.pid, (.used * 256 / 100 | round)])' rows)" "$(jq -c '[[.pid, 10]]' inside)"
}

test_follows_no_link_and_feeds_no_pipe_that_another_user_planted() {
	load_gpuprof
	guest "mkdir /tmp/safe; echo precious >/tmp/safe/old; cd /tmp
	       $AS 1000 sh -ec 'ln -s safe/old file; ln -s safe/new dangling; ln -s safe folder; mkfifo pipe'; ln -s safe ours"
	refused "'/tmp/file' exists" gpuprofctl record -o /tmp/file -- true
	refused "'/tmp/dangling' exists" gpuprofctl record -o /tmp/dangling -- true
	refused "'/tmp/pipe' is another user's" gpuprofctl record -fo /tmp/pipe -- true
	refused "'/tmp/folder' is another user's link" gpuprofctl record -fo /tmp/folder/old -- true
	refused "'/tmp/folder' is another user's link" gpuprofctl start --flight 1s -o /tmp/folder/old
	guest 'gpuprofctl record -fo /tmp/file -- true; gpuprofctl dump -fo /tmp/dangling; gpuprofctl dump -o /tmp/ours/text'
	same "$(guest 'cd /tmp; cat safe/old; ls safe; stat -c "%F %a" file dangling; rm -r safe file dangling folder pipe ours' | xargs)" \
		'precious old text regular file 600 regular file 600'
}
