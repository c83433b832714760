#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: get-kernel.sh ARCH-SERIES DIR, such as: get-kernel.sh arm64-6.12 k
#
# Unpacks a stock Debian kernel: DIR/vmlinuz boots, DIR/lib/modules holds its
# modules, and DIR/build is the KDIR to build against.
set -euo pipefail
# shellcheck source=scripts/debian.sh
. "$(dirname "$0")/debian.sh"

arch=${1%%-*}
series=${1#*-}
dir=$(realpath -m "$2")
host=$(dpkg --print-architecture)

# Debian 12's own series is the one with no number in its package name.
flavour=$series-$arch
[[ $series != 6.1 ]] || flavour=$arch

rm -rf "$dir"
debian_open "$arch" "$dir/../apt-$arch"
image=$(debian_dependency "linux-image-$flavour" '^linux-image-')
release=${image#linux-image-}
common=$(debian_dependency "linux-headers-$release" '-common$')
kbuild=$(debian_dependency "linux-headers-$release" '^linux-kbuild-')
debian_unpack "$dir" "$image" "linux-headers-$release" "$common"

# Kbuild's helper programs run on this machine, whatever the kernel is for.
debian_open "$host" "$dir/../apt-$host"
debian_unpack "$dir" "$kbuild"

sed -i "s| /usr/src/| $dir/usr/src/|" "$dir/usr/src/linux-headers-$release/Makefile"
[[ -d $dir/lib ]] || ln -s usr/lib "$dir/lib"
PATH=$PATH:/sbin depmod -b "$dir" "$release"
ln -s "usr/src/linux-headers-$release" "$dir/build"
echo "$release" >"$dir/release"
cp "$dir/boot/vmlinuz-$release" "$dir/vmlinuz"
