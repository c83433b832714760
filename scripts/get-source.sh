#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: get-source.sh DIR
#
# Unpacks Debian's kernel source, for checkpatch and for the kernels that are built here.
set -euo pipefail
# shellcheck source=scripts/debian.sh
. "$(dirname "$0")/debian.sh"

dir=$(realpath -m "$1")
host=$(dpkg --print-architecture)

rm -rf "$dir"
debian_open "$host" "$dir/../apt-$host"
debian_unpack "$dir/package" linux-source-6.12
# AMD's register headers are a third of it.
xz -T0 -dc "$dir"/package/usr/src/linux-source-6.12.tar.xz |
	tar -x -C "$dir" --strip-components=1 --exclude='*/drm/amd/include'
rm -r "$dir/package"
touch "$dir/complete"
