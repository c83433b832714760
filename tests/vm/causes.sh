# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# Plants each cause of a late frame, on each vendor's stand-in. The guest's clock counts
# instructions. The display's refresh and the slow CPUs are simulated. $SEEDS and
# $ROUNDS choose other runs, and each test leaves planted against found in "table".

: "${SEEDS:=1}" "${ROUNDS:=2}"

. tests/vm/stage.sh

# One line for each frame that missed a refresh, or that is said to have.
judge() {
	gpuprofctl frames "$1.gpc" --process "${LOAD##* }" --format json --columns frame,late,cause,detail,culprit |
		jq -c --slurpfile load "$1.load" '$load[.frame - 1] as $truth | select(.late or $truth.missed) |
			{ frame, planted: ($truth.cause // "nothing"), found: (.cause // "not late"), culprit,
			  planted_detail: $truth.detail, detail: (.detail // "") }'
}

finds_what_is_planted() {
	local seed

	set_stage "$1"
	for seed in $SEEDS; do
		play "$seed" faults "$seed" "$ROUNDS"
		judge "$seed" >>judged
	done
	jq -rs 'group_by([.planted, .found])[] | [first.planted, first.found, length] | @tsv' judged | tee table

	same "$(jq -s 'map(.planted) - ["nothing"] | unique | length' judged)" 10
	same "$(jq -cs 'map(select(.planted != "nothing")) | [(map(select(.found == .planted)) | length) >= 0.95 * length]' judged)" '[true]'
	same "$(jq -s '(map(select(.found | IN("unknown", "not late") | not) | select(.found != .planted)) | length) <= 0.01 * length' judged)" true
	same "$(jq -cs 'map(select(.found == .planted and .detail != .planted_detail))' judged)" '[]'
	same "$(jq -cs 'map(select(.found == "other-process" or (.detail | IN("lock", "event", "waiting"))) | .culprit) | unique' judged)" '["other"]'

	for seed in $SEEDS; do
		play healthy healthy "$seed" 100
		play static static "$seed" 25
		play half half "$seed" 150
		same "$(for name in healthy static half; do gpuprofctl explain $name.gpc --format json; done)" ''
		rm {healthy,static,half}.gpc
	done
}

test_finds_what_is_planted_on_mali() {
	finds_what_is_planted mali
}

test_finds_what_is_planted_on_galcore() {
	finds_what_is_planted galcore
}

test_finds_what_is_planted_on_kgsl() {
	finds_what_is_planted kgsl
}

# The workload's own clock leaves out the kernel's time for its calls.
test_times_the_thread_and_each_queue_as_the_workload_does() {
	set_stage mali
	play a faults 1 1
	cp a.load load
	same "$(frames a.gpc '.[1:] | map(. + { truth: $load[.frame - 1] } | select(.truth.cause == null)) | [length > 100,
		all(.cpu_time - .truth.cpu_ms | . > 0 and . < 0.5), all(.queue1_time / .truth.gpu_ms - 0.2 | fabs < 0.01),
		all(.queue0_time + .queue1_time - .truth.gpu_ms | fabs < 0.05), all(.queue_overlap == 0 and .gpu_wait < 0.1)]' \
		--process mali-scene --columns frame,cpu_time,queue0_time,queue1_time,queue_overlap,gpu_wait)" '[true,true,true,true,true]'
	same "$(frames a.gpc 'map([.detail, .cpu_core, (.cpu_capacity / 128 | round), (.cpu_clock / 125 | round)]) | unique' \
		--where 'cause == cpu-starved' --columns detail,cpu_core,cpu_capacity,cpu_clock)" \
		'[["little-core",1,1,8],["slow-core",0,8,1],["waiting",0,8,8]]'
}

test_blames_a_cap_that_never_lifts_once_it_is_given_a_budget() {
	set_stage mali
	guest 'echo 200000000 >/sys/class/devfreq/mali/max_freq'
	play a healthy 1 40
	same "$(gpuprofctl explain a.gpc --format json)" ''
	same "$(frames a.gpc '.[1:] | map([.cause, .detail]) | unique' --budget 60fps)" '[["clock","limit"]]'
}

test_says_what_to_record_when_it_has_no_threads() {
	set_stage mali
	MODULE=gpuprof-untraced play a faults 1 1
	LOAD=mali-scene judge a >judged
	same "$(jq -cs 'map(select(.found == .planted).found) | unique' judged)" '["clock","display","gpu","other-process","serialised","thermal"]'
	same "$(jq -cs 'map(select(.found != .planted).found) | unique - ["unknown", "not late"]' judged)" '[]'
	has "$(gpuprofctl summary a.gpc)" 'missing +threads: the trace event'
}

# value FILE NAME [OPTION...]: of the summary's rows for the scene.
value() {
	gpuprofctl summary "$1" --format json "${@:3}" | jq -s --arg name "$2" 'map(select(.name == $name and .process != "other"))[0].value'
}

test_sums_up_a_run_as_the_workload_and_its_frames_do() {
	local cause

	set_stage mali
	play a faults 2 1
	cp a.load load
	same "$(value a.gpc frames) $(value a.gpc late_frames)" "$(jq -rs '"\(length) \(map(select(.missed)) | length)"' load)"
	for cause in blocked cpu-starved thermal; do
		same "$(value a.gpc "late_${cause/-/_}")" "$(jq -s "map(select(.missed and .cause == \"$cause\")) | length" load)"
	done
	same "$(frames a.gpc "map(.frame_time | values) | sort | [.[length * 0.9 | ceil - 1] == $(value a.gpc 'p90(frame_time)'),
		(length / add * 1000 - $(value a.gpc fps) | fabs < 0.01)]" --process mali-scene)" '[true,true]'
	same "$(frames a.gpc 'map(.frame)' --slowest 3)" "$(frames a.gpc 'sort_by(-(.frame_time // 0))[:3] | map(.frame)' --process mali-scene)"
	same "$(frames a.gpc 'map(select(.name == "gpu_time") | [.value, .median])' --frame 50 --process mali-scene)" \
		"$(frames a.gpc '[[.[49].gpu_time, (map(.gpu_time) | sort[length / 2 | ceil - 1])]]' --process mali-scene)"
	(($(gpuprofctl summary a.gpc | wc -l) <= 24 && $(gpuprofctl summary a.gpc | wc -L) <= 80))

	play b healthy 1 300
	same "$(records b.gpc "of(\"window\") | (last.ts - first.ts) / 1e8 * $(value b.gpc gpu_share) / $(jq -s 'map(.gpu_ms) | add' b.load) - 1 | fabs < 0.02")" true
	same "$(gpuprofctl summary b.gpc --format json | jq -cs 'map(select(.name == "clock_share")) | [first.text, (map(.value) | add | round)]')" '["800 MHz",100]'
}

# gate_fails REGEX COMMAND...: with status 1.
gate_fails() {
	local status=0

	gpuprofctl "${@:2}" >gate.out 2>gate.err || status=$?
	same "$status" 1
	has "$(<gate.err)" "the gate fails: .*$1"
}

test_tells_a_regression_of_5_percent_from_a_jitter_of_3() {
	local pair alarms=0 catches=0

	set_stage mali
	guest "insmod /opt/ko/gpuprof.ko; for run in \$(seq 60); do
		gpuprofctl record --counters none -o /tmp/\$run.gpc -- mali-scene scene healthy \$((run + ${SEEDS%%[!0-9]*}000)) 80 \$((run > 40 ? 105 : 100)) >/dev/null 2>&1
		done; mv /tmp/*.gpc ."
	for pair in {1..20}; do
		gpuprofctl diff "$pair.gpc" $((pair + 20)).gpc --fail-if worse >>equal || alarms=$((alarms + 1))
		! gate_fails "'worse' holds" diff "$pair.gpc" $((pair + 40)).gpc --fail-if worse || catches=$((catches + 1))
	done
	echo "$alarms false alarms, $catches caught" | tee table
	((alarms <= 1 && catches >= 19))

	gpuprofctl diff {1..10}.gpc 21.gpc --fail-if 'change(gpu_time) != 0'
	gate_fails holds diff {1..10}.gpc 41.gpc --fail-if 'Change(GPU Time) > 3% and delta(mean(gpu_time)) < 0.6 ms'
}

test_passes_no_gate_that_it_cannot_judge() {
	set_stage mali
	guest 'insmod /opt/ko/gpuprof.ko; scene="mali-scene scene healthy 1"
		gpuprofctl start --counters none -o /tmp/a.gpc; $scene 70 250; gpuprofctl mark Steady; $scene 70
		gpuprofctl mark done; $scene 5 400; gpuprofctl stop
		gpuprofctl record -o /tmp/good.gpc -- $scene 70
		gpuprofctl record -o /tmp/short.gpc -- $scene 20
		echo 600000000 >/sys/class/devfreq/mali/max_freq; gpuprofctl record -o /tmp/capped.gpc -- $scene 70
		mv /tmp/*.gpc .' >/dev/null 2>&1
	head -c -20 good.gpc >cut.gpc

	gpuprofctl check good.gpc --fail-if 'late or p90 > 20ms or fps < 59'
	gpuprofctl check good.gpc --fail-if 'gpu_time > 10'
	gpuprofctl check a.gpc --from steady --to ' DONE' --fail-if 'max(gpu_time) > 10ms or frames != 69'
	gpuprofctl check a.gpc --process mali-scene --warm-up 70 --to 'done' --fail-if 'max(gpu_time) > 10ms'
	gate_fails "'max.gpu_time. > 10ms' holds" check a.gpc --fail-if 'max(gpu_time) > 10ms'
	gate_fails "70 of 70 frames meet" check good.gpc --fail-if 'gpu_time > 1ms'
	gate_fails 'mean.bandwidth. is missing for 70 of 70' check a.gpc --fail-if 'fps < 1 and mean(bandwidth) > 1'
	gate_fails 'is missing for 70' check good.gpc --fail-if 'draw_calls > 100'
	gate_fails 'short.gpc is too short: it has 20 frames' check short.gpc --fail-if late
	gate_fails 'cut.gpc is lossy' check cut.gpc --min-frames 1 --fail-if late
	gate_fails 'none that match' check good.gpc --process nobody --fail-if late
	gate_fails 'clock limit differs: none before, and 600 MHz after' diff good.gpc capped.gpc --fail-if 'fps < 1'
	has "$(gpuprofctl diff good.gpc capped.gpc 2>&1)" 'take care: .*clock limit'

	unload_all
	set_stage kgsl
	play adreno healthy 1 70
	gate_fails 'the GPU differs: Mali-G52 .* before, and Adreno' diff good.gpc adreno.gpc --fail-if 'fps < 1'
}

test_takes_a_user_s_metrics_and_rules_however_they_were_saved() {
	local form clean

	set_stage mali
	guest 'insmod /opt/ko/gpuprof.ko; gpuprofctl record -o a.gpc -- dashboard 24 17 >load'
	cat >clean <<-END
		metric gpu_share % = 100 * gpu_time / frame_time | Of the frame
		rule gpu blur = per_pixel > 40 || gpu_share > 999 | Turn the blur off.
		rule gpu overdraw = overdraw > 50 | Never.

		# For every Mali.
		[mali]
		metric per_pixel bytes = (read_bytes + write_bytes) / 1024 / JS0_TASKS * 1.5
	END
	printf '\xef\xbb\xbf' | cat - clean | sed 's/$/\r/' >windows
	tr '\n' '\r' <clean >mac
	sed -E 's/^(metric|rule gpu)/\U&/; s/=.*\|/\U&/; s/ = /\t=  /; s/mali\]/ MALI ]/; s/^/ /' clean >shouted
	sed 's/ /\xc2\xa0/g' clean >pasted
	iconv -t UTF-16 clean >wide

	clean=$(frames a.gpc . --metrics clean --columns 'GPU Share,per_pixel,detail,advice' --budget 40ms)
	same "$(jq -c '.[16] | [.detail, .advice]' <<<"$clean")" '["blur","Turn the blur off."]'
	same "$(jq --slurpfile load load '.[16].per_pixel - ($load[16] | .read_bytes + .write_bytes) / 1350 / 1024 * 1.5 | fabs < 0.001' <<<"$clean")" true
	for form in windows mac shouted pasted; do
		same "$(frames a.gpc . --metrics $form --columns gpu_share,per_pixel,detail,advice --budget 40ms)" "$clean"
	done
	same "$(frames a.gpc '.[16].detail' --budget 40ms)" '"overdraw"'

	refused 'wide: it is not text in UTF-8' gpuprofctl frames a.gpc --metrics wide
	for form in 'metric a ms = gpu_tim:line 2.*nearest: gpu_time' 'metric jobs n = 1:is a column already' 'metric a n = a:refers to itself' \
		'rule slow x = late | y:is not app, blocked' '[Mali-G25]:no section' 'metric overdraw n = 1:defined twice'; do
		printf '\n%s\n' "${form%%:*}" >bad
		refused "bad: .*${form#*:}" gpuprofctl frames a.gpc --metrics bad
	done
}

test_names_a_compile_and_an_upload_as_the_causes_of_their_frames() {
	load_gpuprof
	guest "GALLIUM_DRIVER=softpipe gpuprofctl record -o a.gpc -- gl-load pace 40 frames 8 compile frames 4 upload frames 4 many frames 2"
	same "$(frames a.gpc 'map(select(.frame == (9, 14, 19)) | [.cause, .detail])' --budget 40ms)" \
		'[["shader-compile",null],["upload",null],["app","draws"]]'
	same "$(frames a.gpc 'map(select(.cause == ("shader-compile", "upload")).frame)' --budget 40ms)" '[9,14]'
	has "$(gpuprofctl explain a.gpc --budget 40ms | xargs -0 | tr -s ' \n' ' ')" \
		'for 2 shaders and 1 program.*glProgramBinary.*for 1 texture of 33\.2 MB.*batch those'
	same "$(frames a.gpc 'map(.frame)' --where 'Draw Calls > 100 or texture_upload_bytes > 30MB')" '[14,19]'
}
