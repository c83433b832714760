#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# /etc/init.d/S02gpuprof: loads the module, and saves what a reset left and any
# capture that the bootargs ask for. With FLIGHT in /etc/default/gpuprof, such as
# "--flight 10s", it then runs the flight recorder.

FOLDER=/var/lib/gpuprof
KEEP='--rotate 32MB --max-disk 100MB'
FLIGHT=
PID_FILE=/run/gpuprof.pid
# shellcheck source=/dev/null
[ ! -r /etc/default/gpuprof ] || . /etc/default/gpuprof

# shellcheck disable=SC2086
save_and_record() {
	trap 'FLIGHT=' TERM
	gpuprofctl save --previous $KEEP -o "$FOLDER/reset"
	gpuprofctl save $KEEP -o "$FOLDER/boot"
	[ -z "$FLIGHT" ] || eval "gpuprofctl start $FLIGHT -o \"\$FOLDER/flight\""
	rm -f "$PID_FILE"
}

start() {
	modprobe gpuprof && mkdir -p "$FOLDER" || return
	save_and_record >"$FOLDER/log" 2>&1 </dev/null &
	echo $! >"$PID_FILE"
}

# Ending the session makes its writer finish its file.
stop() {
	[ ! -e "$PID_FILE" ] || kill "$(cat "$PID_FILE")"
	gpuprofctl stop 2>/dev/null
	while [ -e "$PID_FILE" ] && kill -0 "$(cat "$PID_FILE")" 2>/dev/null; do
		sleep 1
	done
}

case ${1-} in
start | stop) "$1" ;;
restart) stop && start ;;
*)
	echo "Usage: $0 start|stop|restart" >&2
	exit 2
	;;
esac
