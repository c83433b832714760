#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: setup.sh demo|test|bench
#
# Installs the Debian packages that the target needs, if any are missing.
set -euo pipefail

packages=(gcc make libc6-dev pkgconf libnl-genl-3-dev libzstd-dev libncurses-dev libjson-c-dev
	khronos-api libvulkan-dev python3 libegl-dev libgles-dev
	qemu-system-arm cpio kmod xz-utils device-tree-compiler libelf1 libssl3 pahole linux-libc-dev-arm64-cross)
if [[ $1 != demo ]]; then
	packages+=(jq zstd clang chromium fonts-dejavu-core libegl-mesa0 libgl1-mesa-dri apitrace apitrace-tracers)
fi
if [[ $1 == test ]]; then
	packages+=(qemu-system-x86 check libdrm-dev libbpf-dev perl sparse shellcheck clang-format clang-tidy
		u-boot-qemu e2fsprogs dt-schema libprotobuf-c-dev protobuf-c-compiler tmux mypy flake8 g++
		xvfb glmark2-es2-x11 libsdl2-tests qmlscene qml-module-qtquick2 libepoxy0
		vulkan-tools mesa-vulkan-drivers vulkan-validationlayers gfxreconstruct)
elif [[ $1 == bench ]]; then
	packages+=(libbpf-dev libprotobuf-c-dev protobuf-c-compiler trace-cmd linux-perf babeltrace2 time)
fi
# Node's own packages bring npm, and conflict with Debian's.
command -v npm >/dev/null || packages+=(npm)
case $(dpkg --print-architecture) in
amd64) packages+=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross) ;;
arm64) packages+=(gcc-x86-64-linux-gnu libc6-dev-amd64-cross) ;;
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
