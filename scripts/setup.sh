#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: setup.sh tool|demo|test|soak|bench|deb|packages
#
# Installs the Debian packages that the target needs, if any are missing.
set -euo pipefail

tool=(gcc make libc6-dev pkgconf libnl-genl-3-dev libzstd-dev libncurses-dev libjson-c-dev khronos-api libvulkan-dev python3)
# Node's own packages bring npm, and conflict with Debian's.
command -v npm >/dev/null || tool+=(npm)
protobuf=(libprotobuf-c-dev protobuf-c-compiler)

vm=("${tool[@]}" libegl-dev libgles-dev qemu-system-arm cpio kmod xz-utils device-tree-compiler libelf1 libssl3 pahole
	linux-libc-dev-arm64-cross)
case $(dpkg --print-architecture) in
amd64) vm+=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross) ;;
arm64) vm+=(gcc-x86-64-linux-gnu libc6-dev-amd64-cross) ;;
esac

peers=("${vm[@]}" "${protobuf[@]}" jq zstd clang chromium fonts-dejavu-core libegl-mesa0 libgl1-mesa-dri libbpf-dev
	apitrace apitrace-tracers)
test=("${peers[@]}" qemu-system-x86 gcc-arm-linux-gnueabihf libc6-dev-armhf-cross flex bison bc libclang-rt-dev check libdrm-dev
	perl sparse shellcheck clang-format clang-tidy mypy flake8 mandoc python3-yaml python3-jsonschema
	u-boot-qemu e2fsprogs dt-schema tmux g++ xvfb glmark2-es2-x11 libsdl2-tests qmlscene qml-module-qtquick2 libepoxy0
	vulkan-tools mesa-vulkan-drivers vulkan-validationlayers gfxreconstruct)

case $1 in
tool) packages=("${tool[@]}" "${protobuf[@]}") ;;
demo) packages=("${vm[@]}") ;;
test) packages=("${test[@]}") ;;
soak) packages=("${test[@]}" clang-16 lld-16 llvm-16) ;;
bench) packages=("${peers[@]}" trace-cmd linux-perf babeltrace2 time) ;;
deb) packages=("${tool[@]}" "${protobuf[@]}" build-essential debhelper dh-dkms) ;;
packages) packages=("${vm[@]}" qemu-system-x86 jq lintian mmdebstrap) ;;
esac

missing=()
for package in "${packages[@]}"; do
	[[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
done
((${#missing[@]})) || exit 0

echo "Installing ${missing[*]}"
as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get -q -q update
"${as_root[@]}" apt-get -q -q install --no-install-recommends "${missing[@]}" >/dev/null
