#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016
#
# A whole job on each stand-in, beside BPF; a default session; and the highest rate of samples.
cd "$(dirname "$0")/../.." || exit
. tests/bench/lib.sh

JOBS=2000
FRAMES=480
declare -A DRIVERS=([mali]=sim_mali_jm [galcore]=sim_galcore [kgsl]=sim_kgsl)
# Of 100 us. With shorter jobs, a hook changes how many context switches there are.
declare -A LENGTHS=([mali]=20000 [galcore]=100 [kgsl]=100)

# each WRAPPER LOAD COUNT [ARGUMENT]: instructions for one more of what LOAD makes so many of.
each() {
	local totals

	mapfile -t totals < <(guest "$1 'for count in $(($3 / 4)) $3; do soak $2 \$count ${4-} 2>/dev/null; done'")
	[[ -z ${RECORDS-} ]] || same "${totals[2]}" $((RECORDS * $3 * 5 / 4)) || fail "$1 lost records"
	calc "(${totals[1]} - ${totals[0]}) / ($3 * 0.75)"
}

# The drain is held meanwhile, as the peer's is.
cat >"$OUT/recorded" <<'END'
insmod /opt/ko/gpuprof_bench.ko
gpuprofctl start --counters none --buffer-kb 8192 -fo /tmp/a.gpc 2>/dev/null
kill -STOP $(pidof gpuprofctl)
sh -c "$1"
kill -CONT $(pidof gpuprofctl)
gpuprofctl stop 2>/dev/null
gpuprofctl dump /tmp/a.gpc | grep -c ' job_'
rmmod gpuprof_bench
END

whole_job() {
	local bare ours peer module=${DRIVERS[$1]}.ko

	cp "$BUILD/modules/arm64-6.12/typed/tests/sim/$module" "$VM_WORK"
	LLVM_OBJCOPY=aarch64-linux-gnu-objcopy pahole -J --btf_base "$VM_WORK/vmlinux" "$VM_WORK/$module"
	guest "insmod $module"
	bare=$(each 'sh -c' "$1-load jobs" $JOBS "${LENGTHS[$1]}")
	ours=$(RECORDS=3 each 'sh -e recorded' "$1-load jobs" $JOBS "${LENGTHS[$1]}")
	peer=$(RECORDS=3 each "bpf-peer /opt/bin/peer.bpf.o $1" "$1-load jobs" $JOBS "${LENGTHS[$1]}")
	guest "rmmod $module"
	half "a whole job: $1" instructions $((ours - bare)) 'BPF on fentry' $((peer - bare))
}

default_session() {
	local bare ours

	guest 'insmod /opt/ko/sim_fb.ko; insmod /opt/ko/sim_mali_jm.ko as_silicon=1'
	bare=$(each 'sh -c' 'drive usual' $FRAMES)
	ours=$(each 'gpuprofctl record --no-layer -fo /tmp/a.gpc -- 2>/dev/null sh -c' 'drive usual' $FRAMES)
	guest cp /tmp/a.gpc .
	same "$(cd "$VM_WORK" && frames a.gpc 'map(select(.jobs == 20 and .bandwidth > 0)) | length >= '$FRAMES)" true
	row 'a default session' '% of 1 G instructions/s' "$(calc "($ours - $bare) * 60 / 1e7")" 'at most' 1
	row 'an hour of it' MB "$(calc "$(wc -c <"$VM_WORK/a.gpc") / ($FRAMES * 1.25) * 216000 / 1e6")" 'at most' 100
	guest rmmod sim_mali_jm
}

# at_rate VENDOR HZ: the instructions and the samples of a session in which the GPU works.
at_rate() {
	guest "soak gpuprofctl record --no-layer --lift-guard --rate $2 -fo /tmp/a.gpc -- $1-load jobs 2000 ${LENGTHS[$1]} 2>/dev/null
	       cp /tmp/a.gpc ."
	records "$VM_WORK/a.gpc" 'if any(.type == "lost") then error("records were lost") else
		of("counters") | map(select(.flags == null)) | group_by(.gpu) | map(length) | max end'
}

sampling() {
	local slow fast
	guest "insmod /opt/ko/${DRIVERS[$1]}.ko ${2-}"
	mapfile -t slow < <(at_rate "$1" 5000)
	mapfile -t fast < <(at_rate "$1" 20000)
	guest "rmmod ${DRIVERS[$1]}"
	row "samples with no loss: $1" 'kHz on 1 G instructions/s' "$(calc "1e6 * (${fast[1]} - ${slow[1]}) / (${fast[0]} - ${slow[0]})")" \
		'at least' 20 Streamline 10
}

# The module, what it allocates, and the tool's own pages.
memory() {
	local used='awk "/^(VmallocUsed|Percpu|SUnreclaim)/ { kb += \$2 } END { print kb }" /proc/meminfo'

	VM_SLUB_DEBUG=- vm_start arm64-6.12 "$BUILD/vm/bench" -smp 4
	vm_load_board
	row 'a default session on 4 CPUs' MiB "$(calc "$(guest "insmod /opt/ko/sim_fb.ko; insmod /opt/ko/sim_mali_jm.ko; drive usual 10
		before=\$($used); insmod /opt/ko/gpuprof.ko; gpuprofctl start -o /tmp/a.gpc 2>/dev/null; drive usual $FRAMES
		echo \$((\$($used) - before + \$(awk '/^RssAnon/ { print \$2 }' /proc/\$(pidof gpuprofctl)/status)))") / 1024")" 'at most' 8
}

(
	counting_vm arm64-6.12
	vm_load_board
	load_models vivante adreno
	cp "$OUT/recorded" "$VM_WORK"
	guest 'cat /sys/kernel/btf/vmlinux >vmlinux'
	for vendor in mali galcore kgsl; do
		whole_job $vendor
	done
	guest insmod /opt/ko/gpuprof.ko
	default_session
	sampling galcore
	sampling kgsl
	sampling mali as_silicon=1
)
(memory)
