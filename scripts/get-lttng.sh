#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: get-lttng.sh KDIR DIR
#
# Builds Debian's LTTng modules for an arm64 kernel, as DKMS would, into DIR.
set -euo pipefail
# shellcheck source=scripts/debian.sh
. "$(dirname "$0")/debian.sh"

kdir=$(realpath "$1") dir=$(realpath -m "$2")
rm -rf "$dir"
debian_open arm64 "$dir/../../apt-arm64"
debian_unpack "$dir" lttng-modules-dkms
# Its probes for trace events are not needed, and lag behind the kernel's stable releases.
sed -i '/^obj-/,$c obj-m += lttng-kprobes.o lttng-kretprobes.o lttng-uprobes.o' "$dir"/usr/src/*/src/probes/Kbuild
make -s -j"$(nproc)" -C "$dir"/usr/src/lttng-modules-* KERNELDIR="$kdir" ARCH=arm64 CROSS_COMPILE=aarch64-linux-gnu- \
	KCFLAGS=-g0 CONFIG_DEBUG_INFO_BTF_MODULES= >"$dir/log" 2>&1 || { tail "$dir/log" && false; }
find "$dir/usr" -name '*.ko' -exec cp -t "$dir" {} +
touch "$dir/complete"
