# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# The flight recorder, and long logs. The guest's clock counts instructions here,
# so no frame is late unless it is made so. Time runs on while the guest waits for
# the host, so each drive is one command, and writes to the guest's own memory.

# drive_with OPTIONS COMMANDS: leaves the captures in the test's folder.
drive_with() {
	guest "[ -e /dev/fb1 ] || { insmod /opt/ko/sim_fb.ko; insmod /opt/ko/sim_mali_jm.ko; drive frames 1; }
		here=\$PWD; mkdir -p /tmp\$here; cd /tmp\$here
		gpuprofctl start $1 -o a.gpc
		$2
		gpuprofctl stop 2>stopped
		rm -f \$here/*.gpc; cp * \$here"
}

# The captures' names, without the time of day.
captures() {
	find . -name 'a-*.gpc' | sed -E 's/^\.\/a-//; s/-[0-9]{8}-[0-9]{6}//; s/\.gpc$//' | sort | xargs
}

test_saves_the_one_late_frame_of_10000_in_memory_that_stays_flat() {
	local rss='grep RssAnon /proc/$(pidof gpuprofctl)/status | tr -dc "0-9\n" >>rss'

	load_gpuprof
	drive_with '--flight 5s --counters bandwidth' "drive frames 1500; $rss; drive frames 2500; $rss; ls >early
		date +%s >began; drive frames 1000 slow 90 frames 999 >late
		for half in 1 2; do for run in \$(seq 100); do drive frames 20; done; $rss; done"

	same "$(grep -c gpc early || true)" 0
	has "$(captures)" '^0001-late-9[0-9]ms$'
	same "$(frames a-*.gpc 'map(select(.late) | .frame)')" "[$(<late)]"
	same "$(frames a-*.gpc "map(select(.notes == null and .bandwidth != null) | .frame - $(<late)) |
		[first <= -250, first > -400, last >= 50, last - first + 1 == length]")" '[true,true,true,true]'
	has "$(frames a-*.gpc 'map(.notes) | runs')" '^\[("partial(\+unsampled)?",)+null(,"partial(\+unsampled)?")*\]$'
	same "$(gpuprofctl frames a-*.gpc 2>&1 >/dev/null)" ''
	same "$(records a-*.gpc 'of("excerpt") | map(.values | [.reason, .frame, .events])')" "[[\"late\",\"$(<late)\",\"1\"]]"
	# Its name has the time of day: 1000 frames take 20 s.
	has "$(($(date -ud "$(echo a-*.gpc | sed -E 's/.*-([0-9]{8})-(..)(..)(..)-.*/\1 \2:\3:\4/')" +%s) - $(<began)))" '^2[01]$'
	same "$(jq -s '.[1] < .[0] * 1.1 and .[3] < .[2] * 1.1' rss)" true
}

test_never_fires_on_an_idle_screen_and_saves_a_snapshot() {
	load_gpuprof
	drive_with '--flight 3s --trigger "Frame Time > 33ms"' '
		drive frames 50 idle 5000 frames 50 idle 700 frames 1 $(seq 12 | sed "s/.*/idle 333 frames 1/") idle 3000 frames 20 begin
		sleep 15; ls >idle
		drive frames 30 stall 100 frames 30 >late; sleep 10
		drive frames 40; gpuprofctl snapshot >snapshot; gpuprofctl frames --format json | wc -l >rows'

	same "$(grep -c gpc idle || true)" 0
	has "$(captures)" '^0001-trigger-1[012][0-9]ms 0002-snapshot$'
	same "$(frames a-0001*.gpc 'map(.frame)' --where 'frame_time > 0.033s')" "[$(<late)]"
	same "$(basename "$(<snapshot)")" "$(echo a-0002*)"
	same "$(<rows)" 40
}

test_fires_on_a_freeze_and_on_a_reset() {
	load_gpuprof
	load_models vivante
	guest 'insmod /opt/ko/sim_galcore.ko; galcore-load jobs 1'
	drive_with '--flight 3s' 'drive frames 50 begin idle 30000 & sleep 8; ls >frozen; kill $!
		sleep 8; galcore-load hang'

	has "$(<frozen)" 'freeze.gpc'
	same "$(captures)" '0001-freeze 0002-reset'
	same "$(frames a-0001*.gpc length)" 50
	same "$(records a-0002*.gpc 'of("reset") | length')" 1
}

test_merges_a_storm() {
	load_gpuprof
	drive_with '--flight 5s' 'drive frames 50 $(for ms in 50 60 190 50 70; do echo slow $ms frames 10; done) \
		frames 150 slow 80 frames 400 slow 90 frames 10 >late'

	has "$(captures)" '^0001-late-19[0-9]ms 0002-late-9[0-9]ms$'
	same "$(frames a-0001*.gpc 'map(select(.late) | .frame)')" "$(jq -cs '.[:6]' late)"
	same "$(records a-0001*.gpc 'of("excerpt") | map(.values | [.frame, .events])')" "$(jq -cs '[[(.[2] | tostring), "6"]]' late)"
}

test_keeps_the_worst_under_its_cap_across_restarts() {
	local options='--flight 1s --counters none' room

	load_gpuprof
	drive_with "$options" 'echo mine >a-0001-notes.gpc; drive frames 200 slow 290 frames 300'
	room=$(($(cat a-0001-2*.gpc | wc -c) * 5 / 2))
	drive_with "$options --max-disk ${room}B" 'drive frames 200 slow 90 frames 300 slow 190 frames 300 slow 50 frames 300
		kill -9 $(pidof gpuprofctl); sleep 2'" ; gpuprofctl start $options --max-disk ${room}B -o a.gpc
		drive frames 200 slow 390 frames 300 slow 50 frames 300"

	has "$(captures)" '^0001-late-29[0-9]ms 0001-notes 0004-late-39[0-9]ms$'
	has "$(<stopped)" 'was not kept: --max-disk has no room for it beside graver ones'
}

test_goes_on_after_a_suspend_which_makes_no_frame_late() {
	load_gpuprof
	drive_with '--flight 3s --trigger "late or frame_time > 33"' 'drive frames 100 begin idle 200 frames 400 slow 90 frames 10 >late &
		echo 1 >/sys/module/suspend/parameters/pm_test_delay; echo freezer >/sys/power/pm_test
		sleep 2.1; echo freeze >/sys/power/state; echo none >/sys/power/pm_test
		gpuprofctl snapshot; wait $!'

	has "$(captures)" '^0001-snapshot 0002-trigger-9[0-9]ms$'
	same "$(records a-0001*.gpc '[(of("suspend") | map(.kind)), of("excerpt")[0].values.events]')" '[["suspending","resumed"],"1"]'
	same "$(frames a-0001*.gpc 'map(select(.frame_time > 1000) | [.late, .notes])')" '[[null,"suspended"]]'
}

test_says_that_the_disk_is_full_and_goes_on() {
	load_gpuprof
	guest 'mkdir -p /tmp$PWD; mount -t tmpfs -o size=256k tmp /tmp$PWD'
	drive_with '--flight 1s' 'cat /dev/zero >ballast 2>/dev/null || true; drive frames 50
		gpuprofctl snapshot 2>/tmp/refused || echo $? >>/tmp/refused; ls -A >/tmp/left; rm ballast
		mv /tmp/refused /tmp/left .; sleep 5; gpuprofctl snapshot'
	guest 'umount /tmp$PWD'

	has "$(xargs <refused)" 'cannot write to .*No space left on device 2$'
	same "$(<left)" ballast
	same "$(captures)" 0001-snapshot
}

test_rotates_a_long_log_into_pieces_that_open_alone_and_join() {
	local piece

	load_gpuprof
	drive_with '--rotate 12kB' 'drive frames 600'
	(($(captures | wc -w) >= 4))
	for piece in a-*.gpc; do
		same "$(gpuprofctl frames "$piece" 2>&1 >/dev/null | grep -v 'has no frames' || true)" ''
		same "$(frames "$piece" 'all((.notes // "" | test("partial")) or [.process, .jobs] == ["drive", 1])')" true
	done
	cat a-*.gpc >whole
	same "$(frames whole 'map([.frame, .jobs])')" "$(jq -nc '[range(1; 601) | [., 1]]')"

	drive_with '--rotate 20kB --max-disk 70kB' 'drive frames 900'
	(($(cat a-*.gpc | wc -c) < 80000 && $(captures | cut -d' ' -f1 | sed 's/^0*//') > 5))
}

test_holds_30_s_of_a_heavy_boot_on_one_cpu() {
	guest 'insmod /opt/ko/sim_fb.ko; insmod /opt/ko/sim_mali_jm.ko
		insmod /opt/ko/gpuprof.ko gpuProfiler=1; drive heavy 1800; gpuprofctl stop; gpuprofctl dump -o a.gpc'
	same "$(frames a.gpc '[length, (map(.jobs) | unique), ((last.ts - first.ts) / 1e9 | round)]' --columns ts,jobs)" '[1800,[20],30]'
	same "$(gpuprofctl dump a.gpc | tail -n 1 | grep -o 'reason.*')" 'reason=stop lost=0'
}
