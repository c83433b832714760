#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016
#
# Counts the instructions that the layer adds, beside apitrace's. The method is in
# docs/performance.md.
cd "$(dirname "$0")/../.." || exit
. tests/bench/lib.sh

BATCHES=5
QUIET='export GALLIUM_NOOP=1 EGL_LOG_LEVEL=fatal'
LAYER='gpuprofctl record --discard -fo /tmp/capture --'
APITRACE='env TRACE_FILE=/tmp/trace LD_PRELOAD=$(echo /usr/lib/*/apitrace/wrappers/egltrace.so)'

# cost WRAPPER STEP COUNT: of one, in the cheapest of some batches of that many.
cost() {
	guest "$QUIET; $1 gl-load $(yes "$2 $3 clock" | head -n $BATCHES | xargs) 2>/dev/null" |
		jq -s --argjson count "$3" '[.[1:], .[:-1]] | transpose | map(.[0] - .[1]) | min / $count | round'
}

# frame NAME STEP COUNT
frame() {
	local bare ours peer

	bare=$(cost '' "$2" "$3")
	ours=$(($(cost "$LAYER" "$2" "$3") - bare))
	same "$(guest 'gpuprofctl frames /tmp/capture --where "draw_calls > 0" --format json | wc -l')" $((BATCHES * $3)) || fail "frames were lost"
	peer=$(($(cost "$APITRACE" "$2" "$3") - bare))
	row "layer: $1" instructions "$ours" 'at most' $((peer / 10)) apitrace "$peer"
}

# system_calls WRAPPER FRAMES
system_calls() {
	guest "$QUIET"'; cd /sys/kernel/tracing; echo >trace
		echo "comm == \"gl-load\"" >events/raw_syscalls/sys_enter/filter
		echo 1 >events/raw_syscalls/sys_enter/enable
		'"$1 gl-load frames $2"' 2>/dev/null
		echo 0 >events/raw_syscalls/sys_enter/enable
		grep -c sys_enter trace'
}

# Those of 500 frames. Mesa's start-up varies by one or two.
more_system_calls() {
	echo $(($(system_calls "$1" 600) - $(system_calls "$1" 100)))
}

counting_vm arm64-6.12
guest insmod /opt/ko/gpuprof.ko
for call in uniform:glUniform4f program:glUseProgram buffer:glBindBuffer disable:glDisable; do
	row "layer: added to ${call#*:}" instructions \
		$(($(cost "$LAYER" "spin ${call%:*}" 200000) - $(cost '' "spin ${call%:*}" 200000))) 'at most' 30
done
frame 'a frame of 103 draws and 709 calls' 'spin scene' 200
frame 'a frame of 3 draws and 9 calls' frames 400
row 'layer: system calls in 100 frames' calls $((($(more_system_calls "$LAYER") - $(more_system_calls '') + 2) / 5)) 'at most' 200
