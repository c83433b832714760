# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# top, and progress. synth's dashboard takes 6 ms of the GPU in each frame, at 600 MHz.

. tests/terminal/tmux.sh

# seconds FILTER OPTION...: applies FILTER to the array of top's rows.
seconds() {
	gpuprofctl top --format json "${@:2}" | jq -cs "$JQ_LIBRARY $1"
}

test_gives_each_second_of_each_process_as_plain_lines() {
	synth -l 97 1200 >a 2>planted
	same "$(seconds 'map(select(.pid == 300)) | [(map(.frames) | add), (map(.late) | add)]' a)" '[1200,12]'
	same "$(seconds 'map(.notes // empty)' a)" "$(jq -cs 'map("\(.cause) 1")' planted)"
	same "$(seconds 'map(select(.pid == null and .late == 0 and .frames == 60)) | length > 5 and
		all((.fps - 60 | fabs) < 0.2 and (.busy - 36 | fabs) < 1.5 and .clock == 600 and .memory >= 40)' a)" true
	same "$(seconds 'map(.busy) | add / 3.6 | . > 0.94 and . < 1.06' a --process ' Navigation')" true
	# The whole GPU's counts are for one frame too.
	same "$(seconds 'map(select(.late == 0 and .frames == 60) | .gpu_cycles / 3.6e6 | . > 0.95 and . < 1.05) | unique' a --columns 'GPU Cycles')" '[true]'
	same "$(gpuprofctl top - <a | cksum)" "$(gzip <a | gunzip | gpuprofctl top - | cksum)"
	has "$(gpuprofctl top a | sed -n 3p)" '^ +11 +- +\(all\) +- +60 +60\.0 '
}

test_shows_a_loss_and_a_still_screen_and_missing_counters_as_such() {
	synth -b -x 100 -i 400 600 >a
	same "$(seconds 'map(select(.pid == null and .notes == "lost") | .busy) | unique' a 2>/dev/null)" '[null]'
	same "$(seconds 'map(select(.pid == null and .frames == 0) | [.busy, .fps]) | unique' a 2>/dev/null)" '[[0,null]]'
	same "$(seconds '[(map(.bandwidth) | unique), (map(.longest) | max < 20)]' a 2>/dev/null)" '[[null],true]'
}

test_follows_a_pipe_and_switches_between_the_gpu_and_a_process() {
	in_terminal 'synth -p -l 40 6000 2>/dev/null | gpuprofctl top - --columns gpu_cycles'
	eventually screen_has 'dashboard +#160 .* other-process: navigation'
	screen_has '^gpuprof  live at .*Mali-G52'
	screen_has '^Whole GPU'
	screen_has '^busy [0-9.]+ % +clock 600 MHz +memory 40\.0 MiB +bandwidth [0-9]+ MB/s'
	screen_has '^gpu_cycles [0-9]+ cycles'
	screen_has '^ +300  dashboard +5[0-9]\.[0-9] '
	screen_has '█'
	screen_has '-!+ +-+!+$'

	pane send-keys Down
	eventually screen_has '^Process 300: dashboard'
	screen_has 'memory 32\.0 MiB'
	pane send-keys j
	eventually screen_has '^Process 400: navigation'
	same "$(pane capture-pane -p | grep -c '#[0-9]' || true)" 0
	pane send-keys g
	eventually screen_has '^Whole GPU'
	pane send-keys q
	ended_cleanly 0
}

test_plays_a_file_in_ascii_on_a_serial_console() {
	synth -l 50 -n $'\e[2Jé' 170 >a 2>/dev/null
	in_terminal 'stty rows 0 cols 0; TERM=vt100 LC_ALL=C gpuprofctl top a --pid 300'
	eventually screen_has '^gpuprof  replay at 11 s'
	pane send-keys Space
	eventually screen_has '^gpuprof  paused'
	pane send-keys Space
	eventually screen_has '^gpuprof  ended at 13 s'
	screen_has '^Process 300: \\x1b\[2J\\xc3\\xa9$'
	screen_has '#150 .* blocked, io'
	screen_has ' ###$'
	has "$(pane capture-pane -p | sed -n 24p)" '^q quit'
	same "$(pane capture-pane -p | LC_ALL=C tr -d ' -~\n')" ''
}

test_fits_the_window_as_it_changes() {
	synth 6000 >a
	in_terminal 'gpuprofctl top a'
	eventually screen_has '^ +-{33} +-{33}$'
	pane resize-window -x 10 -y 3
	eventually screen_has '^q quit'
	pane resize-window -x 120 -y 40
	eventually screen_has '^ +-{53} +-{53}$'
}

test_gives_the_terminal_back_on_ctrl_c() {
	in_terminal 'synth -p 6000 | gpuprofctl top -'
	eventually screen_has '^Whole GPU'
	pane send-keys C-c
	ended_cleanly 0
}

test_gives_the_terminal_back_when_it_is_killed() {
	synth 6000 >a
	in_terminal 'sh -c "echo \$\$ >pid; exec gpuprofctl top a"'
	eventually screen_has '^Whole GPU'
	kill "$(<pid)"
	ended_cleanly 0
}

test_prints_lines_on_a_dumb_terminal_and_names_bad_input() {
	synth 60 >a
	in_terminal 'TERM=dumb gpuprofctl top a; gpuprofctl top a --columns cause; gpuprofctl top a --gpu 3; gpuprofctl top script'
	ended_cleanly 2
	has "$(pane capture-pane -p -J | xargs -0 | tr '\n' ' ')" "plain lines.* 300 +dashboard.*'cause' is text.*no GPU 3.*script is not a gpuprof capture"
}

test_shows_progress_only_on_a_terminal_and_clears_it() {
	in_terminal 'synth -p 200 | gpuprofctl report - -o a.html'
	eventually screen_has '^gpuprofctl: [0-9.]+ MB read'
	ended_cleanly 0
	same "$(pane capture-pane -p | xargs)" 'earlier words'
	same "$(synth -p 60 | gpuprofctl dump - -o a.txt 2>&1)" ''
}
