#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: get-checkpatch.sh DIR
#
# Debian has checkpatch only inside the kernel's source.
set -euo pipefail
# shellcheck source=scripts/debian.sh
. "$(dirname "$0")/debian.sh"

dir=$(realpath -m "$1")
host=$(dpkg --print-architecture)

rm -rf "$dir"
debian_open "$host" "$dir/../apt-$host"
debian_unpack "$dir" linux-source-6.12
xz -T0 -dc "$dir"/usr/src/linux-source-6.12.tar.xz |
	tar -x -m -C "$dir" --strip-components=2 linux-source-6.12/scripts/{checkpatch.pl,spelling.txt,const_structs.checkpatch}
rm -r "${dir:?}/usr"
