# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Input past a stated limit, with 64 MiB of address space and 5 s of CPU time.

# capped ARGUMENT...: the build with no sanitizers, whose shadow would not fit.
capped() (
	ulimit -v 65536 -t 5
	"$BUILD/gpuprofctl" "$@"
)

# is_refused REGEX ARGUMENT...
is_refused() {
	local status=0
	capped "${@:2}" >/dev/null 2>said || status=$?
	has "$status $(wc -l <said) $(<said)" "^2 1 gpuprofctl: .*$1"
}

repeat() {
	printf "%$2s" | sed "s/ /$1/g"
}

test_skips_a_frame_that_would_decompress_to_a_gigabyte() {
	local capture=$TOP/tests/captures/mali-3.gpc
	head -c 1G /dev/zero | zstd -1 >bomb
	is_refused 'not a gpuprof capture' dump bomb
	cat "$capture" bomb >both
	capped dump both | diff - "$TOP/tests/captures/mali.dump"
}

test_gives_up_on_endless_input_that_is_no_capture() {
	is_refused 'not a gpuprof capture' summary - </dev/zero
	is_refused 'not a gpuprof capture' dump - < <(yes $'\x28\xb5\x2f\xfd')
	is_refused 'not a gpuprof capture' dump - < <(yes GPUpXY | tr XY '\1\0')
}

# The first chunk says that it has 4 GiB, and then its first record that it has 64 KiB.
test_takes_a_chunk_or_a_record_that_is_too_long_for_damage() {
	local at
	"$BUILD/synth" 200 >whole
	for at in 10 32; do
		cp whole damaged
		printf '\xf8\xff' | dd of=damaged bs=1 seek=$at conv=notrunc
		same "$(capped frames damaged --format json 2>said | wc -l)" 200
		has "$(<said)" 'lacks 1 part'
	done
}

test_refuses_an_expression_that_is_too_deep_or_too_long() {
	local capture=$TOP/tests/captures/mali-3.gpc text
	capped frames "$capture" --where "$(repeat '(' 20)late$(repeat ')' 20)"
	for text in "$(repeat '(' 50000)late$(repeat ')' 50000)" "$(repeat '!' 99999)late" "$(repeat 1+ 50000)1 > 2"; do
		is_refused '--where: .*(deep|long)' frames "$capture" --where "$text"
		is_refused '--fail-if: .*(deep|long)' check "$capture" --fail-if "$text"
	done
}

test_refuses_metrics_that_are_too_many_or_that_double_at_each_step() {
	local capture=$TOP/tests/captures/mali-3.gpc
	is_refused 'over 256 KiB' frames "$capture" --metrics /dev/zero
	seq 3000 | sed 's/.*/metric m& ms = frame_time/' >many
	is_refused 'over 2048' frames "$capture" --metrics many
	{ echo 'metric m0 ms = frame_time' && seq 30 | awk '{ print "metric m" $1 " ms = m" $1 - 1 " + m" $1 - 1 }'; } >doubling
	is_refused 'line [0-9]+: .*(deep|long)' frames "$capture" --metrics doubling
	echo 'metric a ms = a + 1' >circular
	is_refused 'line 1: .*(deep|itself)' frames "$capture" --metrics circular
}

test_refuses_a_buffer_or_a_rate_that_is_too_large() {
	is_refused 'from 32 to 262144' record --buffer-kb 262145
	is_refused 'from 1 to 20000 Hz' record --rate 20001
}
