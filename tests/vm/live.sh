# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# top on the board. The guest's tool has no ncurses, so it prints plain lines.

load_both() {
	load_gpuprof
	guest insmod /opt/ko/sim_mali_jm.ko
}

has_all_frames() {
	[[ $(jq -s 'map(select(.process == "dashboard") | .frames) | add' rows) == "$1" ]]
}

test_top_runs_a_session_of_its_own_and_leaves_none_behind() {
	local top

	load_both
	top=$(background 'gpuprofctl top --format json --columns overdraw >rows')
	eventually test -s rows
	guest 'dashboard 30 0 >/dev/null'
	eventually has_all_frames 30
	same "$(jq -cs 'map(select(.process == "dashboard" and .frames > 2) | [.overdraw, .busy > 0]) | unique' rows)" '[[2,true]]'
	guest kill "$top"
	eventually state_is ended
	guest 'gpuprofctl top 2>/dev/null | head -n 1; sleep 3; gpuprofctl record -o a.gpc -- true'
}

test_top_follows_a_session_that_is_saved_and_spares_the_flight_recorder() {
	load_both
	guest 'gpuprofctl start -o a.gpc; dashboard 10 0 >/dev/null'
	refused 'for a session that top starts' gpuprofctl top --counters none
	guest 'gpuprofctl top --format json >rows & dashboard 20 0 >/dev/null; gpuprofctl stop; wait $!'
	has_all_frames 30
	same "$(frames a.gpc length)" 30

	guest gpuprofctl start --flight 2s -o b.gpc
	refused 'the flight recorder has the session' gpuprofctl top
}

test_a_pipe_whose_reader_has_left_does_not_hold_up_the_next_session() {
	load_both
	has "$(guest 'gpuprofctl record -o - | timeout 3 gpuprofctl top -' 2>&1 || true)" 'Broken pipe; the session is stopped'
	guest gpuprofctl record -o a.gpc -- true
}
