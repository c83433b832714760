#!/bin/busybox sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
#
# The test VM's init. It mounts the host's folders, and then runs each script
# that the host names on the command port. See vm.sh.

if [ "$1" != serve ]; then
	/bin/busybox --install -s /bin
	for module in /modules/*; do
		insmod "$module"
	done

	share() {
		mount -t 9p -o "trans=virtio,msize=512000,$3" "$1" "/root$2"
	}
	share root / ro,cache=loose
	share modules /lib/modules ro,cache=loose
	share bin /opt/bin ro,cache=loose
	share ko /opt/ko ro,cache=loose
	share work /work cache=none
	mount -t devtmpfs dev /root/dev
	mount -t proc proc /root/proc
	mount -t sysfs sys /root/sys
	mount -t tracefs trace /root/sys/kernel/tracing
	mount -t debugfs debug /root/sys/kernel/debug
	for dir in run tmp opt/applets; do
		mount -t tmpfs tmp "/root/$dir"
	done
	cp /init /root/run/init
	exec switch_root /root /bin/busybox sh /run/init serve
fi

/bin/busybox --install -s /opt/applets
export PATH=/opt/bin:/opt/applets:/usr/bin:/bin XDG_RUNTIME_DIR=/run
# Debian's own, since busybox's cannot drop a capability or unpack a module.
export SETPRIV=/usr/bin/setpriv MODPROBE=/sbin/modprobe

port=$(echo /dev/vport*)
exec 3<>"$port"
echo ready >&3
while read -r script <&3; do
	sh -e "/work/$script" >"/work/$script.out" 2>"/work/$script.err" </dev/null 3>&-
	echo $? >&3
done
poweroff -f
