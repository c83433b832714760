#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: deb.sh DIR
#
# Builds the Debian packages from a copy of the tree, and leaves them in DIR.
set -euo pipefail
dir=$(realpath -m "$1")
cd "$(dirname "$0")/../.."
version=$(<VERSION)
tree=$dir/deb/gpuprof-$version

rm -rf "$dir/deb"
mkdir -p "$tree"
tar -c --exclude-ignore=.gitignore --exclude=./build --exclude=.git --exclude='*.o' --exclude='.*.cmd' . | tar -x -C "$tree"
cp -r scripts/packaging/debian "$tree"
cat >"$tree/debian/changelog" <<END
gpuprof ($version) unstable; urgency=medium

  * See CHANGELOG.md.

 -- $(sed -n 's/^Maintainer: //p' "$tree/debian/control")  $(date -R -d "@${SOURCE_DATE_EPOCH-$(date +%s)}")
END

if ! (cd "$tree" && env -u MAKEFLAGS -u BUILD dpkg-buildpackage --build=binary --no-sign) >"$dir/deb/log" 2>&1; then
	tail -n 30 "$dir/deb/log" >&2
	exit 1
fi
mv -v "$dir"/deb/gpuprof{,-dkms}_*.deb "$dir"
