# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Runs tests that are shell functions. A test runs on the host, in a folder of
# its own that the guest shares, and stops at its first failing command.

# shellcheck source=scripts/vm.sh
. scripts/vm.sh

# Captures are read by the host's build, which has the sanitizers.
PATH=$BUILD/unit:$PATH

fail() {
	echo "$*" >&2
	return 1
}

# same ACTUAL EXPECTED
same() {
	[[ $1 == "$2" ]] || fail "expected: ${2:0:600}"$'\n'"     got: ${1:0:600}"
}

# has TEXT REGEX
has() {
	grep -Eq -- "$2" <<<"$1" || fail "expected /$2/ in: ${1:0:600}"
}

# records FILE FILTER [JQ_OPTION...]: applies FILTER to the array of records.
records() {
	gpuprofctl dump --format json "$1" | jq -cs "${@:3}" "$JQ_LIBRARY $2"
}

# frames FILE FILTER [FRAMES_OPTION...]: the same for frames. What the workload
# printed, if it is in the file "load", is $load.
frames() {
	touch load
	gpuprofctl frames --format json "$1" "${@:3}" | jq -cs --slurpfile load load "$JQ_LIBRARY $2"
}

# status FILTER: the same for the guest's status.
status() {
	guest gpuprofctl status --format json | jq -cs "$JQ_LIBRARY $1"
}

# shellcheck disable=SC2016
JQ_LIBRARY='
	def of($type): map(select(.type == $type));
	def flagged($flag): (.flags // "") | split("+") | index($flag) != null;
	def total($name): of("counters") | map(.values[$name]) | add;
	def source($name): of("source") | map(.values | select(.name == $name)) | last;
	def runs: reduce .[] as $x ([]; if .[-1:] == [$x] then . else . + [$x] end);
	def every(f): length > 0 and all(f);
'

# refused REGEX COMMAND...: the guest's command fails with status 2 and one line.
refused() {
	local status=0

	guest "${@:2}" >refused.out 2>refused.err || status=$?
	same "$status" 2
	same "$(wc -l <refused.err)" 1 || fail "$(<refused.err)"
	has "$(<refused.err)" "^gpuprofctl: .*$1"
}

# eventually COMMAND...: waits up to a minute for it to succeed on the host.
eventually() {
	local deadline=$((SECONDS + 60))

	until "$@" 2>/dev/null; do
		((SECONDS < deadline)) || fail "this never came true: $*" || return
		sleep 0.1
	done
}

state_is() {
	[[ $(status 'of("session")[0].values.state') == "\"$1\"" ]]
}

# $ATTACH is a value of attach, or "untraced" for the build that has only kprobes.
load_gpuprof() {
	if [[ $ATTACH == untraced ]]; then
		guest "insmod /opt/ko/gpuprof-untraced.ko $*"
	else
		guest "insmod /opt/ko/gpuprof.ko attach=$ATTACH $*"
	fi
}

# Newest first, after gpuprof. Real kbase warns if it is removed while it is held on.
# shellcheck disable=SC2016
unload_all() {
	guest 'if [ -e /dev/gpuprof ]; then
			gpuprofctl stop 2>/dev/null || true
			for job in $(cat /run/jobs 2>/dev/null); do kill -9 $job 2>/dev/null || true; done
			rm -f /run/jobs
		fi
		for policy in /sys/bus/platform/drivers/mali/*/power_policy; do
			[ ! -e $policy ] || echo coarse_demand >$policy
		done
		for module in $(grep -o "^gpuprof " /proc/modules
			grep -Eo "^(sim_fb|sim_gpufreq|gpu_sched|[a-z_]*(mali|kbase|galcore|kgsl|etnaviv)[a-z0-9_]*) " /proc/modules); do
			rmmod $module || { sleep 2; rmmod $module; }
		done'
}

# load_models NAME...: loads those that are not loaded. They stay.
load_models() {
	guest "for model in $*; do [ -e /sys/module/sim_\$model ] || insmod /opt/ko/sim_\$model.ko; done"
}

# background COMMAND...: starts it in the guest, and prints its pid.
background() {
	guest "$* & echo \$! | tee -a /run/jobs"
}

# It also fails if a Vivante core was touched with its clock off.
kernel_log_is_clean() {
	local log accesses=/sys/module/sim_vivante/parameters/bad_accesses

	log=$(guest "dmesg -c; [ ! -e $accesses ] || { sed 's/^/bad accesses: /' $accesses; echo 0 >$accesses; }")
	! grep -E -A30 'WARNING:|BUG|UBSAN|CFI failure|Oops|Call [Tt]race|INFO: |already (in|free)|overwritten|clock off|bad accesses: [1-9]' <<<"$log" >&2
}

# After each test. A suite with no VM has its own.
tidy_up() {
	unload_all && kernel_log_is_clean
}

# run_suite LABEL FILE: runs the functions test_* that FILE defines, in order.
# Those of the form test_KIND__name run only when $KINDS or $TRAITS has that word.
# $ONLY and $EXCEPT, which are regexes, narrow the choice.
run_suite() (
	local name kind dir status began

	# shellcheck source=/dev/null
	. "$2"
	while read -r name; do
		kind=${name%%__*}
		[[ $kind == "$name" || " ${KINDS-} ${TRAITS-} " == *" $kind "* ]] || continue
		[[ "$1: ${name#*__}" =~ ${ONLY-} && ! "$1: ${name#*__}" =~ ${EXCEPT:-^$} ]] || continue

		dir=$VM_WORK/${1// /-}-$name
		began=$SECONDS
		mkdir -p "$dir"
		set +e
		(
			set -e -o pipefail
			shopt -s inherit_errexit
			cd "$dir"
			"test_$name"
		) >"$dir.log" 2>&1 </dev/null
		status=$?
		tidy_up >>"$dir.log" 2>&1 </dev/null || status=1
		set -e

		if ((status)); then
			sed "s/^/    /; 1i FAIL $1: ${name#*__}" "$dir.log" <(echo)
			[[ -z ${VM_PID-} ]] || guest true 2>/dev/null </dev/null || exit 1
		else
			echo "ok   $1: ${name#*__} ($((SECONDS - began)) s)"
		fi
	done < <(sed -n 's/^test_\([a-z0-9_]*\)() {$/\1/p' "$2")
)

# run_conformance LABEL NAME: runs the checks that every driver must pass, and then
# those of tests/conformance/NAME.sh.
run_conformance() (
	# shellcheck source=/dev/null
	. "tests/conformance/$2.sh"
	# shellcheck source=/dev/null
	. tests/conformance/common.sh
	run_suite "$1" tests/conformance/common.sh
	run_suite "$1" "tests/conformance/$2.sh"
)

# Runs each line of its input, with any variables before it. A VM often sleeps, so there is one more
# than there are cores. Put the longest first.
run_side_by_side() {
	xargs -L 1 -P $(($(nproc) + 1)) env || echo "FAIL a run broke off"
}

# Passes results on, and ends with their count. Fails unless all passed.
count_results() {
	awk '{ print; fflush() } /^ok / { passed++ } /^FAIL / { failed++ }
		END { printf "%d passed, %d failed\n", passed, failed; exit failed || !passed }'
}
