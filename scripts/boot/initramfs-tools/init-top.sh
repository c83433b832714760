#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# /etc/initramfs-tools/scripts/init-top/gpuprof: loads the module before a splash
# screen, if the bootargs ask for a capture. modprobe passes them on.
[ "${1-}" != prereqs ] || exit 0

read -r bootargs </proc/cmdline
case " $bootargs" in
*" gpuprof.gpuProfiler="[1-3]*) modprobe gpuprof ;;
esac
