#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Puts the packages, and then "make install", on a fresh Debian that has no checkout, and boots it.
# It needs root on amd64. The installing is done in a chroot, where a compiler is not emulated.
set -euo pipefail
cd "$(dirname "$0")/../.."
((EUID == 0)) || exec sudo --preserve-env "$0"
. tests/lib.sh
export TOP=$PWD ROOT=$BUILD/packages/root

make -s -j"$(nproc)" "$BUILD/debian/amd64-6.1/vmlinuz"
rm -rf "$BUILD/packages"
mkdir -p "$BUILD"/packages/work "$BUILD"/{guest/none,modules/amd64-6.1}
# shellcheck disable=SC2016
mapfile -t mirrors < <(apt-get indextargets --format 'deb $(REPO_URI) $(CODENAME) main' 'Identifier: Packages' 'Origin: Debian')
mmdebstrap --quiet --variant=apt --aptopt="$(apt-config dump --format '%f "%v";%n' Acquire | grep -i 'proxy "' || echo '#')" \
	--include=busybox-static,dkms,linux-headers-amd64,kmscube,libgl1-mesa-dri,libjson-c5,libncursesw6,libnl-genl-3-200,libprotobuf-c1 \
	bookworm "$ROOT" "${mirrors[@]}"
mkdir -p "$ROOT"/{work,opt/{bin,ko,applets}}

VM_WORK=$BUILD/packages/work
tidy_up() {
	:
}
run_suite packages tests/packages/packages.sh | count_results
