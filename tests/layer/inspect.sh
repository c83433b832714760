# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# inspect. gl-load.c says what its frames have.

. tests/layer/apitrace.sh

# rows FILTER OPTION...
rows() {
	gpuprofctl inspect --format json "${@:2}" | jq -cs "$JQ_LIBRARY $1"
}

# turned_down REGEX OPTION...
turned_down() {
	local status=0

	gpuprofctl inspect "${@:2}" 2>said || status=$?
	same "$status" 2
	has "$(tail -n 1 said)" "^gpuprofctl: .*$1"
}

test_lists_a_frame_s_draws_and_sorts_them() {
	same "$(rows 'map([.mode, .primitives, .calls, .blend, .textures])[:4]' --frame 2 -- gl-load frames 1 mixed frames 99999999)" \
		'[["GL_TRIANGLE_STRIP",2,4,"GL_ONE, GL_ONE_MINUS_SRC_ALPHA","8x4 GL_RGBA"],["GL_TRIANGLES",4,3,"off",null],["GL_LINE_LOOP",3,1,"off",null],["GL_POINTS",5,1,"off",null]]'
	same "$(rows 'map(.gpu_time) | length == 6 and .[0] > 0 and all(. != null) and . == (sort | reverse)' --sort 'GPU Time' --frame 2 -- gl-load frames 1 mixed)" true
	same "$(rows 'map(.draw)' --sort primitives --frame 2 -- gl-load frames 1 mixed)" '[5,6,4,2,3,1]'
	has "$(gpuprofctl inspect --frame 1 -- gl-load frames 1 | xargs)" '^Frame 1 of gl-load, on llvmpipe.*On a GPU that tiles'
}

test_shows_a_draw_s_calls_textures_uniforms_and_vertices() {
	local version

	for version in 3.2 3.0 2.0; do
		MESA_GLES_VERSION_OVERRIDE=$version gpuprofctl inspect --frame 2 --no-pictures -o "$version" -- gl-load frames 2
		same "$(rows 'of("call") | map(.call)[1:]' --input "$version" --draw 1)" \
			'["glEnable(GL_BLEND)","glUseProgram(4)","glDrawArrays(GL_TRIANGLE_STRIP, 0, 4)"]'
		same "$(rows 'of("texture") | map([.name, .unit, .width, .height, .format])' --input "$version" --draw 1)" '[["picture",2,8,4,"GL_RGBA"]]'
	done
	same "$(rows '[(of("uniform")[] | .name, .value), of("attribute")[].values]' --input 3.0 --draw 3)" \
		'["tint","1 0 0 1","4: -0.5 0\n5: 0 0\n6: -0.25 0.5\n"]'
	has "$(gpuprofctl inspect --input 3.2 --draw 3 | xargs)" 'tint GL_FLOAT_VEC4 1 0 0 1 .*6: -0.25 0.5'
	same "$(rows 'of("attribute")[].values | split("\n") | [length, unique]' --frame 1 --draw 5 -- gl-load mixed)" '[10,["","0: -1 -1"]]'
}

test_shows_a_program_s_source_as_text_and_what_its_compiler_reveals() {
	GALLIUM_DRIVER=softpipe gpuprofctl inspect --frame 3 --program 1 -- gl-load frames 3 >shown
	has "$(<shown)" '// </script><b>\\x1b\[2J$'
	has "$(tr '\n' ' ' <shown)" 'gl_FragColor = tint.*FS shader: [0-9]+ inst.*Disassembly.*MOV OUT\[0\], CONST'
	has "$(gpuprofctl inspect --frame 3 --program 1 -- gl-load frames 3)" 'reveals no instruction counts'
}

# pixels BASE64: a PNG's size, and its first pixel.
pixels() {
	node -e 'const png = Buffer.from(process.argv[1], "base64"), parts = [];
		for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12)
			if (png.toString("latin1", at + 4, at + 8) === "IDAT") parts.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
		console.log(png.readUInt32BE(16), png.readUInt32BE(20), require("zlib").inflateSync(Buffer.concat(parts)).toString("hex", 1, 4))' "$1"
}

test_has_apitrace_add_pictures_and_leaves_nothing_behind() {
	mkdir tmp
	TMPDIR=$PWD/tmp gpuprofctl inspect --frame 3 -o a.json -- sh -c 'gl-load frames 99999999 & echo $! >pid; wait' 2>said
	same "$(<said)$(ls tmp)" ''
	same "$(jq -cs "$JQ_LIBRARY"' of("picture") | [map(.draw), (map(.png) | unique | length)]' a.json)" '[[1,2,3],3]'
	same "$(pixels "$(jq -r 'select(.type == "picture" and .draw == 1).png' a.json)")" '64 64 00ff00'
	same "$(pixels "$(jq -r 'select(.type == "content").png' a.json)")" '8 4 00ff00'
	[[ ! -e /proc/$(<pid) ]]
}

test_agrees_with_apitrace_on_glmark2() {
	local command=(glmark2-es2 -s 160x120 -b desktop:nframes=6)

	export DISPLAY=$X_DISPLAY
	apitrace trace --api egl -o trace "${command[@]}"
	gpuprofctl inspect --frame 5 -o a.json -- "${command[@]}"
	same "$(jq -cs "$JQ_LIBRARY"' [of("draw", "picture") | length]' a.json)" "$(traced_draws trace | jq -c '[.[4], .[4]]')"
}

# It fails on a GL error, and prints its picture and state after each frame.
test_leaves_the_picture_and_the_state_as_they_were() {
	local steps='frames 1 picture mixed picture indirect picture' frame

	for frame in 2 3; do
		gpuprofctl inspect --frame $frame -- sh -c "trap '' TERM; exec gl-load $steps >picture"
		# shellcheck disable=SC2086
		same "$(<picture)" "$(gl-load $steps)"
	done
}

test_reads_a_saved_one_in_any_dress_and_names_what_is_wrong() {
	gpuprofctl inspect --frame 1 --no-pictures -o a.json -- gl-load frames 1 >shown
	{ printf '\xef\xbb\xbf' && sed 's/^/ /; s/$/\r\n/' a.json; } >b.json
	same "$(gpuprofctl inspect --input - <b.json)" "$(<shown)"

	head -n 5 a.json >cut.json
	sed 's/"inspection":1/"inspection":2/' a.json >new.json
	turned_down 'cut.json: it is cut short' --input cut.json
	turned_down 'its version is 2' --input new.json
	turned_down 'line 1 is no row' --input shown
	turned_down 'has only 3' --input a.json --draw 4
	turned_down 'none of the frame.s draws uses 9' --input a.json --program 9
	turned_down 'exists' --frame 1 -o a.json -- gl-load frames 1
	turned_down "takes '--frame N" -- gl-load
	turned_down "cannot run 'absent'" --frame 1 -- absent
	turned_down "'gl-load' ended before its frame 3" --frame 3 -o c.json -- gl-load frames 2
	turned_down "'gl-load' failed with status 2" --frame 3 -- gl-load oops
	has "$(<said)" "'oops' is no step"
	[[ ! -e c.json ]]
}
