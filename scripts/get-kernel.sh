#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: get-kernel.sh ARCH-SERIES[-VARIANT] DIR, such as: get-kernel.sh arm64-6.12-rt k
#
# Unpacks a stock Debian kernel: DIR/vmlinuz boots, DIR/lib/modules holds its
# modules, and DIR/build is the KDIR to build against.
set -euo pipefail
# shellcheck source=scripts/debian.sh
. "$(dirname "$0")/debian.sh"

IFS=- read -r arch series variant <<<"$1"
dir=$(realpath -m "$2")
host=$(dpkg --print-architecture)

flavour=${arch/armhf/armmp}
case $variant in
rt) flavour=rt-$flavour ;;
?*) flavour+=-$variant ;;
esac
# A release's own series has no number in its package's name.
suite=
case $series in
5.10) suite=bullseye ;;
6.1) ;;
*) flavour=$series-$flavour ;;
esac

rm -rf "$dir"
debian_open "$arch" "$dir/../apt-$arch$suite" "$suite"
image=$(debian_dependency "linux-image-$flavour" '^linux-image-')
release=${image#linux-image-}
common=$(debian_dependency "linux-headers-$release" '-common(-rt)?$')
kbuild=$(debian_dependency "linux-headers-$release" '^linux-kbuild-')
debian_unpack "$dir" "$image" "linux-headers-$release" "$common"

# Kbuild's helper programs run on this machine, whatever the kernel is for.
debian_open "$host" "$dir/../apt-$host$suite" "$suite"
debian_unpack "$dir" "$kbuild"

sed -i "s| /usr/src/| $dir/usr/src/|" "$dir/usr/src/linux-headers-$release/Makefile"
[[ -d $dir/lib ]] || ln -s usr/lib "$dir/lib"
PATH=$PATH:/sbin depmod -b "$dir" "$release"
ln -s "usr/src/linux-headers-$release" "$dir/build"
echo "$release" >"$dir/release"
cp "$dir/boot/vmlinuz-$release" "$dir/vmlinuz"
