# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2034
#
# Booting, resetting and losing power. Each test has a machine of its own.

TOP=$PWD
REGION=60000000

own_machine() {
	local dir=$PWD/vm

	cd "$TOP" || return
	vm_start "$(basename "$VM_KERNEL")" "$dir" "$@"
	install scripts/boot/busybox/S02gpuprof.sh "$VM_WORK/S02gpuprof"
	cd "$VM_WORK" || return
}

prompts() {
	(($(grep -ac "$1" "$VM_LOG") >= $2))
}

# Stops U-Boot's count, gives it $U_BOOT and the node, and boots with $BOOTARGS.
type_to_u_boot() {
	local line seen

	eventually prompts 'Hit any key' $((++boots))
	seen=$(grep -ac '^=> ' "$VM_LOG" || true)
	while read -r line; do
		printf '%s\r' "$line" >"$VM_DIR/console.in"
		[[ $line == booti* ]] || eventually prompts '^=> ' $((++seen))
	done <<-END

		qfw load \$kernel_addr_r \$ramdisk_addr_r; fdt addr \$fdt_addr; fdt resize 1000
		${U_BOOT-echo}
		setenv node /reserved-memory/gpuprof@$REGION; fdt mknode /reserved-memory gpuprof@$REGION
		fdt set \$node reg <0 0x$REGION 0 0x80000>; fdt set \$node no-map; fdt set \$node phandle <0x7777>
		fdt mknode / gpuprof; fdt set /gpuprof compatible gpuprof,profiler
		fdt set /gpuprof memory-region <0x7777>; fdt set /gpuprof gpuprof,buffer-size <0x200000>
		fdt set /gpuprof gpuprof,frame-budget-us <33333>; fdt set /gpuprof gpuprof,peak-bandwidth <4000>
		fdt set /mali phandle <0x7778>; fdt set /gpuprof gpuprof,gpu <0x7778>
		setenv bootargs console=ttyAMA0 $VM_BOOTARGS $BOOTARGS
		booti \$kernel_addr_r \$ramdisk_addr_r:\$filesize \$fdt_addr
	END
}

boot_with() {
	BOOTARGS=$1 boots=0
	VM_BOOT_LOADER=type_to_u_boot own_machine -bios /usr/lib/u-boot/qemu_arm64/u-boot.bin -action reboot=reset
}

# reset_by COMMAND: which does not return.
reset_by() {
	echo "$1" >.scripts/last
	echo .scripts/last >&"$VM_IN"
	type_to_u_boot
	same "$(vm_reply)" ready
}

# The shipped script, with the module where modprobe looks for it.
init_script() {
	guest "mkdir -p /tmp/modules/\$(uname -r) /tmp/etc/default; cp /opt/ko/gpuprof.ko /tmp/modules/\$(uname -r)
		echo 'FOLDER=/work FLIGHT=\"${2-}\"' >/tmp/etc/default/gpuprof
		mount --bind /tmp/modules /lib/modules; mount --bind /tmp/etc /etc; depmod
		./S02gpuprof $1; umount -l /lib/modules /etc"
}

test_finds_exactly_the_frames_that_u_boot_s_bootargs_ask_for() {
	boot_with 'gpuprof.gpuProfiler=3 gpuprof.frameStart=5 gpuprof.frameEnd=12 gpuprof.peakMBs=2000'
	vm_load_board
	guest insmod /opt/ko/sim_mali_jm.ko
	init_script start '--flight 2s'
	guest 'dashboard 16 0 >load'
	eventually grep -q 'recording to' log

	same "$(frames boot-0001-*.gpc 'map([.frame, .jobs, .clock])')" "$(jq -nc '[range(5; 13) | [., 2, 200]]')"
	same "$(frames boot-0001-*.gpc 'map(select(.notes == null)) | every(.read_bytes == $load[.frame - 1].read_bytes and
		(.bandwidth_util - .bandwidth / 20 | fabs) < 0.01)' --columns frame,read_bytes,bandwidth,bandwidth_util,notes)" true
	same "$(records boot-0001-*.gpc 'map(.values // {}) | add | [.started_by, .buffer_kb, .frame_budget_us, .main]')" \
		'["parameters","2048","33333","yes"]'
	has "$(guest gpuprofctl snapshot)" '^/work/flight-0001-.*-snapshot.gpc$'
	init_script stop
	state_is ended
	kernel_log_is_clean
}

test_tells_a_splash_weston_and_its_client_apart() {
	boot_with 'gpuprof.gpuProfiler=1 gpuprof.bufferKB=4096'
	init_script start
	vm_load_board
	guest 'insmod /opt/ko/sim_mali_jm.ko
		flip-load name splash flip 7 >splash
		weston --tty=1 --drm-device=card0 --backend=drm-backend.so --use-pixman \
			--continue-without-input --shell=fullscreen-shell.so --socket=test --log=weston.log &
		weston=$!
		until [ -e /run/test ]; do kill -0 $weston; sleep 0.2; done
		WAYLAND_DISPLAY=test weston-simple-shm &
		sleep 2; dashboard 30 0 blind >load; sleep 1; kill -9 $! $weston; wait'
	refused 'already running' gpuprofctl start -o a.gpc
	init_script stop
	guest 'gpuprofctl dump -o again.gpc'

	same "$(frames again.gpc 'group_by(.pid) | sort_by(first.ts) | map([first.process, first.frame, (map(.jobs) | add // 0)])')" \
		'[["splash",1,0],["weston",1,0],["dashboard",1,60]]'
	same "$(frames again.gpc 'map(select(.process == "splash")) | length')" 7
	same "$(frames boot-0001-*.gpc .)" "$(frames again.gpc .)"
	same "$(records again.gpc '[total("GPU_ACTIVE"), of("session")[0].values.buffer_kb]')" "$(jq -cs '[(map(.cycles) | add), "4096"]' load)"
	kernel_log_is_clean
}

test_takes_noise_for_empty_and_gives_the_last_frames_after_a_panic() {
	U_BOOT="cp.b 40800000 $REGION 80000" boot_with ''
	vm_load_board
	guest 'insmod /opt/ko/sim_mali_jm.ko; insmod /opt/ko/gpuprof.ko'
	refused 'reserved region is empty' gpuprofctl dump --previous
	refused 'there has been no session' gpuprofctl dump

	# More than the region holds, and then the drain hangs. The load's exit is noticed
	# before the first flip, which would else end a frame for it.
	guest 'gpuprofctl start --flight 2s -o /tmp/a.gpc; mali-load jobs 9000; sleep 1.5; kill -STOP $(pidof gpuprofctl)'
	reset_by 'dashboard 40 0 >/work/load; echo c >/proc/sysrq-trigger'
	guest 'insmod /opt/ko/gpuprof.ko; gpuprofctl dump --format json >dumped; rmmod gpuprof'
	init_script start
	eventually grep -q 'no session' log

	same "$(frames reset-0001-*.gpc 'map([.process, .frame])')" "$(jq -cs 'map(["dashboard", .frame])' load)"
	same "$(records reset-0001-*.gpc '[of("excerpt")[0].values.reason, (of("lost") | map(.kind)), (of("job_end") | length < 9000)]')" \
		'["reboot",["edge","edge"],true]'
	same "$(grep -c '"type":"frame"' dumped)" 40
	# Once it is saved, the next load does not find it again.
	refused 'reserved region is empty' 'rmmod gpuprof; insmod /opt/ko/gpuprof.ko; gpuprofctl dump --previous'
	kernel_log_is_clean
}

test_loses_at_most_2_s_when_the_power_is_cut() {
	local disk=$PWD/disk

	PATH=$PATH:/sbin
	mke2fs -q -t ext4 "$disk" 16M
	own_machine -drive "file=$disk,format=raw,if=virtio"
	vm_load_display
	guest '$MODPROBE -a virtio_blk crc32c_generic ext4; mkdir /tmp/disk; mount /dev/vda /tmp/disk
		insmod /opt/ko/gpuprof.ko; gpuprofctl start -o /tmp/disk/a.gpc
		flip-load $(seq 999 | sed "s/.*/flip 1 sleep 50/") >load &
		sleep 6'
	kill -9 "$VM_PID"
	wait "$VM_PID" || true

	e2fsck -fy "$disk" || (($? < 4))
	debugfs -R 'dump a.gpc a.gpc' "$disk"
	has "$(gpuprofctl frames a.gpc 2>&1)" 'a.gpc is cut'
	same "$(frames a.gpc '[map(.frame) == [range(1; length + 1)], length > 10, $load[-1].after - last.ts < 2e9]')" '[true,true,true]'
}
