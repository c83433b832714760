#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Times each command that reads a capture, on many sizes and shapes, and Perfetto beside it.
cd "$(dirname "$0")/../.." || exit
. tests/bench/lib.sh
. tests/perfetto/engine.sh
cd "$OUT" || exit

HOUR=216000
RECORDS_A_FRAME=66
WHERE='frames --where gpu_time>30'
COMMANDS=('dump' 'dump --format json' 'dump --format csv' 'dump --format capture' 'dump --format perfetto' 'frames' 'frames --format json'
	'frames --format csv' "$WHERE" 'frames --slowest 10' 'frames --frame 50' 'summary' 'explain' 'top' 'report -o -'
	'check --fail-if fps<1')

# make_up NAME SYNTH_OPTION...
make_up() {
	synth -s 8 -j 20 -l 1009 "${@:2}" 2>/dev/null | gpuprofctl dump - -fo "$1.gpc"
}

# seconds COMMAND NAME [RUNS]: and then MiB.
seconds() {
	# shellcheck disable=SC2086
	quickest "${3-1}" gpuprofctl $1 "$2.gpc"
}

make_up short 100
make_up minutes $((HOUR / 10))
make_up hour $HOUR
for command in "${COMMANDS[@]}"; do
	row "100 frames: $command" ms "$(calc "1000 * $(seconds "$command" short 5 | cut -d' ' -f1)")" 'at most' 20
	read -r tenth _ < <(seconds "$command" minutes 2)
	read -r whole _ < <(seconds "$command" hour)
	row "an hour: $command" s "$whole" 'at most' "$(calc "12 * $tenth")" 'itself on 6 minutes' "$tenth"
	read -r piped _ < <(quickest 2 sh -c "cat minutes.gpc | gpuprofctl \$0 -" "$command")
	row "from a pipe: $command" s "$piped" 'at most' "$(calc "1.2 * $tenth + 0.02")" 'itself from a file' "$tenth"
done
row 'an hour with every counter noisy' MB "$(calc "$(wc -c <hour.gpc) / 1e6")" 'at most' 100

for shape in '200 processes:-P 200' '16 CPUs:-C 16' 'one busy CPU of 16:-C 16 -I' 'no frames:-F'; do
	# shellcheck disable=SC2086
	make_up shape ${shape#*:} $((HOUR / 10))
	for command in dump frames summary explain top 'report -o -'; do
		read -r usual _ < <(seconds "$command" minutes 2)
		row "${shape%:*}: $command" s "$(seconds "$command" shape 2 | cut -d' ' -f1)" 'at most' "$(calc "2 * $usual")" 'itself on one of each' "$usual"
	done
done

# These have no counters, which would take most of the time.
make_up blind -b $HOUR
make_up long -b $((10 * HOUR))
make_up many -b $((100000000 / RECORDS_A_FRAME + 1))
for command in dump summary frames; do
	read -r tenth _ < <(seconds $command blind)
	read -r whole _ < <(seconds $command long)
	row "ten hours: $command" s "$whole" 'at most' "$(calc "12 * $tenth")" 'itself on an hour' "$tenth"
	row "100 million records: $command" MiB "$(seconds $command many | cut -d' ' -f2)" 'at most' 64
done
rm long.gpc many.gpc shape.gpc

# Perfetto's engine has 4 GiB, which an hour's counters do not fit in.
gpuprofctl dump blind.gpc -fo blind.pftrace
frames="from slice where name = 'frame' or name like 'late:%'"
for question in "summary:select count(*) || ' ' || avg(dur) || ' ' || max(dur) || ' ' || (select sum(dur) from gpu_slice) $frames" \
	"$WHERE:select count(*) $frames and extract_arg(arg_set_id, 'debug.gpu_time') > 30" \
	"explain:select count(extract_arg(arg_set_id, 'debug.evidence')) from slice where name like 'late:%'"; do
	read -r ours our_mib < <(seconds "${question%%:*}" blind 3)
	read -r peer peer_mib < <(timed node "$PERFETTO_QUERY" "$PERFETTO_ENGINE" blind.pftrace "${question#*:}")
	row "an hour with no counters: ${question%%:*}" s "$ours" 'at most' "$(calc "$peer / 10")" Perfetto "$peer"
	row "an hour with no counters: ${question%%:*}" MiB "$our_mib" 'at most' "$(calc "$peer_mib / 10")" Perfetto "$peer_mib"
done
rm blind.*
