# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# $ROOT is a fresh Debian, with the headers of the kernel that the VM boots.
KERNEL=$BUILD/debian/amd64-6.1
RELEASE=$(<"$KERNEL/release")

in_root() {
	unshare --root="$ROOT" --pid --fork --mount-proc "$@"
}

# depmod's indexes stay, as they do after any module.
files() {
	(cd "$ROOT" && find . \( -path ./var/log -o -path ./var/lib/dpkg -o -path ./var/cache -o -path ./work \) -prune -o \
		! -name 'modules.*' -print | sort)
}

# The main job, with what is installed in the root and the kernel's own modules.
profile_kmscube() (
	local here=$PWD
	cd "$TOP" || exit
	VM_USERLAND=none VM_ROOT=$ROOT vm_start amd64-6.1 "$here/vm"
	cp "$(find "$ROOT/lib/modules/$RELEASE/" -name 'gpuprof.ko*')" "$VM_WORK"
	vm_load_display
	guest 'PATH=$PATH:/usr/local/bin; insmod gpuprof.ko*; mkfifo /tmp/idle
	       gpuprofctl record --frames 5-14 -o run.gpc -- kmscube -c 15 0<>/tmp/idle
	       gpuprofctl frames run.gpc --format json >rows; gpuprofctl report run.gpc -o run.html'
	same "$(jq -cs 'map([.process, .draw_calls]) | [length, unique]' "$VM_WORK/rows")" '[10,[["kmscube",6]]]'
	has "$(tail -c 100 "$VM_WORK/run.html")" '<p id=end>'
)

test_have_no_error_in_lintian() {
	lintian --fail-on error "$BUILD"/gpuprof{,-dkms}_"$(<"$TOP/VERSION")"_*.deb
}

test_install_build_the_module_profile_kmscube_and_leave_nothing_behind() {
	files >before
	cp "$BUILD"/gpuprof{,-dkms}_"$(<"$TOP/VERSION")"_*.deb "$ROOT/work"
	in_root sh -c 'dpkg -i /work/*.deb'
	has "$(in_root /usr/sbin/modinfo -k "$RELEASE" gpuprof)" 'updates/dkms/gpuprof.ko'
	same "$(find "$ROOT/etc" -name 'gpuprof*')" ''
	profile_kmscube
	in_root dpkg --purge gpuprof gpuprof-dkms
	files | diff before -
}

test_make_install_does_the_same_job() {
	mkdir tree
	tar -c -C "$BUILD"/deb/gpuprof-*/ --exclude=./debian . | tar -x -C tree
	make -s -j"$(nproc)" -C tree install KDIR="$KERNEL/build" DESTDIR="$ROOT" CONFIG_DEBUG_INFO_BTF_MODULES= CONFIG_MODULE_SIG_ALL=
	profile_kmscube
}
