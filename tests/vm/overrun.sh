# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# The rings, under more than they can take. This needs a machine of its own, with three CPUs.

# The first CPU has the drain and all else that makes records, so the others lose only events.
test_reads_or_reports_lost_every_numbered_event_whole_and_in_order() {
	local events=${EVENTS-200000} whole='kept [1-9][0-9]+ lost [1-9][0-9]+ contexts 6 faults 0'
	guest "insmod /opt/ko/bench_storm.ko; insmod /opt/ko/gpuprof_bench.ko attach=$ATTACH
	       echo 1 >/sys/devices/virtual/workqueue/cpumask; taskset -p 1 \$\$ >/dev/null
	       gpuprofctl start --buffer-kb 32 -o a.gpc
	       for cpus in 2 4; do taskset \$cpus sh -c 'echo $((events / 2)) >/sys/module/bench_storm/parameters/events' & done
	       wait; gpuprofctl stop; rmmod gpuprof_bench bench_storm"

	"$BUILD/gpuprofctl" dump a.gpc | awk -F '[ =]' '
		$2 == "lost" { for (i = 3; i < NF; i++) if ($i == "count") lost += $(i + 1) }
		$2 == "job_start" {
			number = $(NF - 2); context = $NF % 32
			faults += int($NF / 32) != number % 2039 || number <= last[context] || $1 < time
			contexts += !last[context]; last[context] = number; time = $1; kept++
		}
		END { printf "%d\nkept %d lost %d contexts %d faults %d\n", kept + lost, kept, lost, contexts, faults }' | tee tally
	same "$(head -n 1 tally)" "$events"
	has "$(<tally)" "^$whole$"
}
