#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Runs the tests of the layer and the inspector that need no kernel, on Mesa's
# software drivers. ONLY=REGEX runs those that match.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tests/lib.sh

VM_WORK=$BUILD/layer-tests
rm -rf "$VM_WORK"
mkdir -p "$VM_WORK"
export TOP=$PWD PATH=$PATH:$BUILD XDG_CACHE_HOME=$VM_WORK XDG_RUNTIME_DIR=$VM_WORK LIBGL_ALWAYS_SOFTWARE=1

Xvfb -displayfd 3 -nolisten tcp -screen 0 640x480x24 3>"$VM_WORK/display" 2>"$VM_WORK/x.log" &
trap 'kill $!' EXIT
eventually grep -q . "$VM_WORK/display"
X_DISPLAY=:$(<"$VM_WORK/display")
export X_DISPLAY
unset DISPLAY

tidy_up() {
	:
}

run_suite layer tests/layer/calls.sh
run_suite inspect tests/layer/inspect.sh
