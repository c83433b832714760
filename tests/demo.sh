#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016
#
# Boots a stock Debian kernel, and profiles two programs in it.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/vm.sh

KERNEL=arm64-6.12

say() {
	printf '\n== %s\n' "$*"
}

show() {
	echo "\$ $*"
	guest "$*"
}

say "Building, and getting Debian's kernel and programs if this is the first run"
make -s -j"$(nproc)" "modules-$KERNEL" programs-arm64 tool

say "Booting Linux $(<"$BUILD/debian/$KERNEL/release") in QEMU"
# The guest's clock counts instructions, so a busy host makes no frame late.
VM_SLUB_DEBUG=- vm_start $KERNEL "$BUILD/vm/demo" -smp 1 -icount shift=0
vm_load_board
guest insmod /opt/ko/sim_mali_jm.ko
show insmod /opt/ko/gpuprof.ko

say "kmscube, unmodified. It draws on the CPU here, so it gives the GPU no work"
guest 'mkfifo /tmp/idle'
echo '$ gpuprofctl record --frames 20-29 -o kmscube.gpc -- kmscube -c 30'
guest 'gpuprofctl record --frames 20-29 -o kmscube.gpc -- kmscube -c 30 0<>/tmp/idle >/dev/null'
show gpuprofctl frames kmscube.gpc --columns frame,process,frame_time,present_time

say "A dashboard at 30 fps, which submits Mali jobs and stutters once"
guest 'echo 600000000 >/sys/class/devfreq/mali/min_freq'
echo '$ gpuprofctl record -o demo.gpc -- dashboard 90 57'
guest 'gpuprofctl record -o demo.gpc -- dashboard 90 57 >/dev/null'
show gpuprofctl frames demo.gpc --columns frame,process,frame_time,gpu_time,clock,bandwidth,overdraw,late --where "'frame >= 55 and frame <= 59'"
show gpuprofctl summary demo.gpc
show gpuprofctl explain demo.gpc

mkdir -p "$BUILD/demo"
cp "$VM_WORK"/*.gpc "$BUILD/demo"
(cd "$BUILD/demo" && ../gpuprofctl report demo.gpc --force -o report.html)
say "The GPU is simulated"
cat <<END
The kernel, the display stack and kmscube are real. The Mali-G52 is a stand-in
for its driver, and its counters are numbers that the dashboard planted.
The capture is build/demo/demo.gpc. Open its report in a browser:
  build/demo/report.html
END
