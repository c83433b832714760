#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# /etc/initramfs-tools/hooks/gpuprof: puts the module in the initramfs.
set -e
[ "${1-}" != prereqs ] || exit 0

# shellcheck source=/dev/null
. /usr/share/initramfs-tools/hook-functions
manual_add_modules gpuprof
