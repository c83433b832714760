# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Runs a stock Debian kernel in QEMU, and commands in it. Source this file from
# the top of the tree.
#
# The guest has gpuprofctl and the workloads on its PATH, and the modules in
# /opt/ko. The host's $VM_WORK is its /work.

: "${BUILD:=build}"
BUILD=$(realpath -m "$BUILD")
VM_BOOTARGS='panic=-1 oops=panic nokaslr mitigations=off cryptomgr.notests loglevel=5'
VM_PATIENCE=${VM_PATIENCE:-240} # seconds, for one command

# vm_initramfs KERNEL_DIR ROOT_DIR: just enough to mount the rest from the host.
vm_initramfs() {
	local tree=$VM_DIR/initramfs n=10 module

	mkdir -p "$tree"/{bin,modules,root}
	cp "$2/bin/busybox" "$tree/bin"
	install -m 755 scripts/vm-init.sh "$tree/init"
	while read -r module; do
		n=$((n + 1))
		xz -dcf "$module" >"$tree/modules/$n.ko"
	done < <(PATH=$PATH:/sbin modprobe -d "$1" -S "$(<"$1/release")" --show-depends -a \
		virtio_pci virtio_console 9pnet_virtio 9p | awk '$1 == "insmod" && !seen[$2]++ { print $2 }')
	(cd "$tree" && find . | cpio --quiet -o -H newc -R 0:0) >"$VM_DIR/initrd"
}

# vm_machine KERNEL QEMU_OPTION...: sets $qemu to the command for that machine.
vm_machine() {
	local gpu
	if [[ $1 == amd64-* ]]; then
		qemu=(qemu-system-x86_64 -M q35 -cpu Nehalem "${@:2}")
		console=ttyS0
		return
	fi
	case $1 in
	armhf-*) qemu=(qemu-system-arm -M 'virt,highmem=off' -cpu cortex-a15) ;;
	*-16k | *-android) qemu=(qemu-system-aarch64 -M virt -cpu 'max,pauth-impdef=on,sve=off') ;;
	*) qemu=(qemu-system-aarch64 -M virt -cpu cortex-a53) ;;
	esac
	qemu+=("${@:2}")
	console=ttyAMA0
	"${qemu[@]}" -M dumpdtb="$VM_DIR/virt.dtb" 2>/dev/null
	for gpu in tests/sim/*.dtso ${VM_OVERLAY-}; do
		dtc -q -@ -o "$VM_DIR/${gpu##*/}.dtbo" "$gpu"
	done
	fdtoverlay -i "$VM_DIR/virt.dtb" -o "$VM_DIR/board.dtb" "$VM_DIR"/*.dtbo
	qemu+=(-dtb "$VM_DIR/board.dtb")
}

vm_share() {
	qemu+=(-virtfs "local,path=$2,mount_tag=$1,security_model=none,multidevs=remap${3:+,$3}")
}

# vm_start KERNEL DIR [QEMU_OPTION...]
# KERNEL is such as arm64-6.12. DIR is emptied, and gets the VM's files.
# $VM_USERLAND may name another architecture for the programs, $VM_ROOT another userland,
# $VM_MODULES more modules for /opt/ko, $VM_OVERLAY one for the device tree,
# and $VM_BOOT_LOADER a command that types to $VM_DIR/console.in until the kernel boots.
vm_start() {
	local arch=${VM_USERLAND-${1%%-*}} kernel=$BUILD/debian/$1 modules=$BUILD/modules/$1 qemu console
	local root=${VM_ROOT-$BUILD/debian/root-$arch}

	# KASAN does more, in less time.
	[[ $1 != *-debug ]] || local VM_SLUB_DEBUG=-
	export VM_KERNEL=$kernel
	VM_DIR=$(realpath -m "$2")
	VM_WORK=$VM_DIR/work
	VM_LOG=$VM_DIR/console.log
	shift 2
	rm -rf "$VM_DIR"
	mkdir -p "$VM_WORK/.scripts" "$VM_DIR/ko"
	find "$modules" \( -name untraced -o -name typed \) -prune -o -name '*.ko' -exec cp -t "$VM_DIR/ko" "${VM_MODULES[@]}" {} +
	mkfifo "$VM_DIR"/port.{in,out} "$VM_DIR/console.in"
	touch "$VM_LOG"
	ln "$VM_LOG" "$VM_DIR/console.out"

	vm_initramfs "$kernel" "$root"
	vm_machine "${kernel##*/}" -accel tcg -m 1024 -smp 2 -nodefaults -display none -no-reboot "$@"
	vm_share root "$root" readonly=on
	vm_share modules "$kernel/lib/modules" readonly=on
	vm_share bin "$BUILD/guest/$arch" readonly=on
	vm_share ko "$VM_DIR/ko" readonly=on
	vm_share work "$VM_WORK"

	"${qemu[@]}" -kernel "$kernel/vmlinuz" -initrd "$VM_DIR/initrd" -serial "pipe:$VM_DIR/console" \
		-append "console=$console $VM_BOOTARGS slub_debug=${VM_SLUB_DEBUG-FZP}" \
		-device virtio-gpu-pci,xres=320,yres=256,max_outputs=2,edid=off \
		-device virtio-serial-pci -chardev "pipe,id=port,path=$VM_DIR/port" \
		-device virtserialport,chardev=port </dev/null 2>"$VM_DIR/qemu.log" &
	VM_PID=$!
	trap vm_stop EXIT
	exec {VM_IN}<>"$VM_DIR/port.in" {VM_OUT}<>"$VM_DIR/port.out"
	"${VM_BOOT_LOADER-true}"
	vm_reply >/dev/null
}

vm_stop() {
	kill "$VM_PID" 2>/dev/null || true
	wait "$VM_PID" 2>/dev/null || true
}

# If the guest has died or hung, ends it, so that what follows fails at once.
vm_reply() {
	local reply='' part deadline=$((SECONDS + VM_PATIENCE))

	until read -r -t 1 -u "$VM_OUT" part; do
		reply+=$part
		if ((SECONDS > deadline)) || ! kill -0 "$VM_PID" 2>/dev/null; then
			kill "$VM_PID" 2>/dev/null || true
			echo "The VM does not answer. The end of $VM_LOG:" >&2
			grep -hv '] \*\*' "$VM_DIR/qemu.log" "$VM_LOG" | tail -n 40 >&2
			return 125
		fi
	done
	echo "$reply$part"
}

# guest COMMAND...: runs shell text in the guest, with "set -e", and passes on
# its output and status. Under $VM_WORK, it runs in the same folder as the host.
guest() {
	local script status dir=

	[[ $PWD != "$VM_WORK"/* ]] || dir=${PWD#"$VM_WORK"}
	script=$(mktemp "$VM_WORK/.scripts/XXXXXX")
	printf 'cd /work%s\n%s\n' "$dir" "$*" >"$script"
	echo "${script#"$VM_WORK"/}" >&"$VM_IN"
	status=$(vm_reply) || return
	cat "$script.out"
	cat "$script.err" >&2
	return "$status"
}

# The displays, with the console off them.
vm_load_display() {
	# shellcheck disable=SC2016
	guest '$MODPROBE virtio_gpu
		for console in /sys/class/vtconsole/vtcon*; do
			if grep -qs frame $console/name; then echo 0 >$console/bind; fi
		done'
}

vm_load_board() {
	vm_load_display
	# shellcheck disable=SC2016
	guest '$MODPROBE governor_simpleondemand; insmod /opt/ko/sim_board.ko'
}
