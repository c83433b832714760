# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# The commands that the README and the manual show, as they stand, and the self-test.
TOP=$PWD

shown_commands() {
	grep -hE '^    .*(gpuprofctl |insmod |/dev/gpuprof >)' "$TOP"/README.md "$TOP"/docs/*.md |
		sed 's/^ *//; s/ *# .*//; s/^make && //; s|build/gpuprofctl|gpuprofctl|; s|/data/||' | awk '!seen[$0]++'
}

# stand_in TEXT NAME...: the programs that the examples name.
stand_in() {
	local name
	for name in "${@:2}"; do
		rm -f "$name"
		printf '#!/bin/sh\n%s\n' "$1" >"$name"
		chmod +x "$name"
	done
}

is_for_a_workstation() {
	[[ $1 =~ gpuprofctl\ (inspect|report|check|diff)|gpuprofctl\ [a-z]+\ [a-z]+\.gpc ]]
}

test_runs_the_commands_for_a_workstation() {
	local command count=0
	"$BUILD/unit/synth" -c 300 | gpuprofctl dump - -o run.gpc
	tee {before,after,monday,tuesday,wednesday}.gpc <run.gpc >/dev/null
	stand_in "exec $BUILD/gl-load frames 29 many frames 9" dashboard kmscube
	sed -n '/^    metric\|^    rule\|^    \[\|^    use\|^    product\|^    counter/s/^ *//p; /^## Sections/q' "$TOP/docs/metrics.md" >ours.txt
	export PATH=$PATH:$PWD LIBGL_ALWAYS_SOFTWARE=1 XDG_CACHE_HOME=$PWD
	gpuprofctl inspect --frame 30 -o frame.json -- dashboard

	while read -r command; do
		is_for_a_workstation "$command" || continue
		echo "$command"
		rm -f ./*.html
		bash -eo pipefail -c "$command" >/dev/null </dev/null
		count=$((count + 1))
	done < <(shown_commands)
	((count >= 20))
}

# What runs until it is interrupted gets 3 s. The boot suite has a region for --previous.
test_runs_the_commands_for_a_board() {
	local command count=0
	load_models vivante adreno
	guest 'for driver in mali_jm galcore kgsl; do insmod /opt/ko/sim_$driver.ko; done; cp /opt/ko/gpuprof.ko .'
	stand_in 'exec /opt/bin/dashboard 41 0' dashboard kmscube glmark2-es2-wayland
	stand_in '[ $1 != -n ] || shift; shift; exec timeout 2 "$@"' ssh
	load_gpuprof

	while read -r command; do
		if is_for_a_workstation "$command" || [[ $command == *--previous* ]]; then continue; fi
		echo "$command"
		case $command in
		*insmod*) command="rmmod gpuprof; $command; gpuprofctl stop || true" ;;
		*'gpuprofctl start'*) command+='; gpuprofctl stop' ;;
		'gpuprofctl top') command="timeout 3 $command" ;;
		*--selftest*) command="mali-load jobs 99999999 & $command || [ \$? = 1 ]; kill \$!" ;;
		*/dev/gpuprof* | *' dump '*) command="gpuprofctl record --discard -fo /tmp/a.gpc -- true; $command" ;;
		esac
		guest "PATH=\$PWD:\$PATH; rm -f *.gpc; $command" >/dev/null </dev/null
		count=$((count + 1))
	done < <(shown_commands)
	((count >= 12))
}

test_records_dumps_and_explains_with_the_static_tool_alone() {
	load_gpuprof
	guest 'insmod /opt/ko/sim_mali_jm.ko; cp /opt/bin/static/gpuprofctl /tmp/alone
	       /tmp/alone record -o a.gpc -- dashboard 20 15 >/dev/null; /tmp/alone dump a.gpc >dump; /tmp/alone explain a.gpc >said'
	same "$(md5sum <dump)" "$(gpuprofctl dump a.gpc | md5sum)"
	has "$(<said)" '^Frame 15 '
}

# selftest LOAD: its status, and the first GPU's results.
selftest() {
	guest "$1 >/dev/null & gpuprofctl status --selftest --duration 1.5s --format json >rows || echo \$?; wait" | tr '\n' ' '
	jq -rs 'map(select(.gpu == 0 or .result == "FAIL") | "\(.check):\(.result)") | join(" ")' rows
}

test_selftest_passes_a_sound_board_and_says_when_it_was_idle() {
	load_models vivante
	guest insmod /opt/ko/sim_galcore.ko
	load_gpuprof
	same "$(selftest 'galcore-load jobs 15 200000')" 'probes:pass jobs:pass counters:pass cycles:pass'
	same "$(selftest true)" '1 probes:untested jobs:untested counters:pass cycles:untested'
	same "$(guest 'gpuprofctl status --selftest --duration 0.1s || true' | sed -n 1p)" \
		"gpuprofctl $(<"$TOP/VERSION"), on Linux $(guest uname -r) for $(guest uname -m)"
}

# The stand-in counts only what is planted.
test_selftest_fails_cycles_with_no_jobs_and_jobs_with_no_cycles() {
	guest insmod /opt/ko/sim_mali_jm.ko
	load_gpuprof
	same "$(selftest 'mali-load jobs 400 2000000')" '1 probes:pass jobs:pass counters:pass cycles:FAIL'
	same "$(selftest '(for i in 1 2 3 4 5 6; do sleep 0.4; mali-counts 1 0 99999999; done)')" \
		'1 probes:FAIL jobs:untested counters:pass cycles:untested'
}
