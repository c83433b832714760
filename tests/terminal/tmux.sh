# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# A terminal of 80x24 for one test, with a tmux server of its own.

pane() {
	LC_ALL=C.UTF-8 tmux -f /dev/null -S "$SOCKETS/tmux" "$@"
}

# in_terminal COMMAND: afterwards it leaves its status, and the terminal's modes from
# before and after, in files of those names.
in_terminal() {
	SOCKETS=$(mktemp -d)
	trap 'pane capture-pane -p; pane kill-server; rm -r "$SOCKETS"' EXIT
	printf '%s\n' 'trap : INT; echo earlier words; stty -g >before' "$1" \
		'echo $? >last; stty -g >after; mv last status; sleep 300' >script
	pane new-session -d -x 80 -y 24 "PATH='$PATH' bash script"
}

screen_has() {
	pane capture-pane -p | grep -Eq -- "$1"
}

# ended_cleanly STATUS
ended_cleanly() {
	eventually test -e status
	same "$(<status)" "$1"
	same "$(<after)" "$(<before)"
	same "$(pane display -p '#{alternate_on} #{cursor_flag} #{keypad_cursor_flag}')" '0 1 0'
	same "$(pane capture-pane -p | head -n 1)" 'earlier words'
}
