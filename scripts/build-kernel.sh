#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: build-kernel.sh SOURCE DIR 'MAKE_VARIABLES' CONFIG...
#
# Builds a kernel with the options in CONFIG and no others. DIR is then as get-kernel.sh leaves it.
set -euo pipefail

source=$(realpath "$1") dir=$(realpath -m "$2")
read -r -a variables <<<"$3"

kbuild() {
	MAKEFLAGS='' make -s -C "$source" O="$dir/build" "${variables[@]}" "$@"
}

mkdir -p "$dir/build"
cat "${@:4}" >"$dir/wanted"
kbuild KCONFIG_ALLCONFIG="$dir/wanted" allnoconfig
if grep ^CONFIG "$dir/wanted" | grep -vxFf "$dir/build/.config" >&2; then
	echo "The kernel would lack these options." >&2
	exit 1
fi
kbuild -j"$(nproc)" Image modules
kbuild kernelrelease >"$dir/release"
kbuild INSTALL_MOD_PATH="$dir" DEPMOD=/sbin/depmod modules_install
cp "$dir"/build/arch/*/boot/Image "$dir/vmlinuz"
