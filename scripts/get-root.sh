#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: get-root.sh ARCH DIR [PACKAGE...]
#
# Unpacks a Debian userland for the test VM: real GL programs to profile, and
# the libraries that the tool and the workloads are built against.
set -euo pipefail
# shellcheck source=scripts/debian.sh
. "$(dirname "$0")/debian.sh"

dir=$(realpath -m "$2")
programs=(busybox-static kmod util-linux kmscube weston libgl1-mesa-dri xkb-data
	libnl-genl-3-200 libzstd1 libbpf1 apitrace-tracers "${@:3}")
# Without their dependencies: the C library's headers are the compiler's own.
headers=(libnl-3-dev libnl-genl-3-dev libzstd-dev libdrm-dev libbpf-dev libegl-dev libgles-dev)

rm -rf "$dir"
debian_open "$1" "$dir/../apt-$1"
packages=$(debian_closure "${programs[@]}")
mapfile -t packages <<<"$packages"
debian_unpack "$dir" "${packages[@]}" "${headers[@]}"

# The linker follows these on the host.
find "$dir/usr/lib" -name '*.so' -lname '/*' | while read -r link; do
	ln -sfr "$dir$(readlink "$link")" "$link"
done
mkdir -p "$dir"/{dev,proc,sys,run,tmp,work,lib/modules,opt/{bin,ko,applets}}
ln -sf busybox "$dir/bin/sh"
touch "$dir/complete"
