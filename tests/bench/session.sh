#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016
#
# A whole job on each stand-in, beside BPF; a default session; and the highest rate of samples.
cd "$(dirname "$0")/../.." || exit
. tests/bench/lib.sh

JOBS=8000
FRAMES=240
declare -A DRIVERS=([mali]=sim_mali_jm [galcore]=sim_galcore [kgsl]=sim_kgsl)

# each WRAPPER LOAD COUNT: instructions for one more of what LOAD makes so many of.
each() {
	local totals

	mapfile -t totals < <(guest "$1 'for count in $(($3 / 4)) $3; do soak $2 \$count 2>/dev/null; done'")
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
	bare=$(each 'sh -c' "$1-load jobs" $JOBS)
	ours=$(RECORDS=3 each 'sh -e recorded' "$1-load jobs" $JOBS)
	peer=$(RECORDS=3 each "bpf-peer /opt/bin/peer.bpf.o $1" "$1-load jobs" $JOBS)
	guest "rmmod $module"
	half "a whole job: $1" instructions $((ours - bare)) 'BPF on fentry' $((peer - bare))
}

default_session() {
	local bare ours

	guest 'insmod /opt/ko/sim_fb.ko; insmod /opt/ko/sim_mali_jm.ko'
	bare=$(each 'sh -c' 'drive usual' $FRAMES)
	ours=$(each 'gpuprofctl record --no-layer -fo /tmp/a.gpc -- 2>/dev/null sh -c' 'drive usual' $FRAMES)
	guest cp /tmp/a.gpc .
	same "$(cd "$VM_WORK" && frames a.gpc 'map(select(.jobs == 20 and .bandwidth > 0)) | length >= '$FRAMES)" true
	row 'a default session' '% of 1 G instructions/s' "$(calc "($ours - $bare) * 60 / 1e7")" 'at most' 1
	row 'an hour of it' MB "$(calc "$(wc -c <"$VM_WORK/a.gpc") / ($FRAMES * 1.25) * 216000 / 1e6")" 'at most' 100
	guest rmmod sim_mali_jm
}

sampling() {
	guest "insmod /opt/ko/${DRIVERS[$1]}.ko
		gpuprofctl record --no-layer --lift-guard --rate 20000 -fo /tmp/a.gpc -- $1-load jobs 400 $2 >/dev/null 2>&1
		cp /tmp/a.gpc .; rmmod ${DRIVERS[$1]}"
	row "samples with no loss: $1" kHz "$(records "$VM_WORK/a.gpc" 'if any(.type == "lost") then 0 else
		(of("job_start")[20].ts) as $from | (of("job_end")[-20].ts) as $to |
		of("counters") | map(select(.ts > $from and .ts < $to and .flags == null)) | length / ($to - $from) * 1e7 | round / 10 end')" \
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
	sampling galcore 1000
	sampling kgsl 1000
	sampling mali 200000
)
(memory)
