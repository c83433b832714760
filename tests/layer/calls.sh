# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# The layer, with device.c in place of the module. Expected counts are gl-load's own,
# or those of apitrace or gfxreconstruct in the same run.

. tests/layer/apitrace.sh

LAYER=$BUILD/layer/libgpuprof.so
TRACER=$(echo /usr/lib/*/apitrace/wrappers/egltrace.so)

# layered COMMAND...: with the libraries of $ABOVE and $BELOW around the layer.
layered() {
	rm -f frames
	LD_PRELOAD="${ABOVE-} $LAYER ${BELOW-} $BUILD/device.so" XDG_DATA_DIRS=$BUILD/layer:/usr/share "$@"
}

told() {
	jq -cs "$JQ_LIBRARY $1" frames
}

test_counts_each_frame_s_calls_draws_and_uploads() {
	layered gl-load frames 2 mixed indirect upload
	same "$(told '.[1] | [.calls, .states, .draws, .points, .lines, .triangles, .textures, .buffers, .compiles]')" '[9,4,3,0,3,6,0,0,0]'
	same "$(told '.[0] | [.compiles, .links, .compile_ns > 0, .link_ns > 0, (.programs | length)]')" '[4,2,true,true,2]'
	same "$(told '.[2] | [.draws, .points, .lines, .triangles, .textures, .texture_bytes, .buffers, .buffer_bytes]')" '[6,5,11,12,3,96,3,340]'
	same "$(told '.[3] | [.draws, .triangles]')" '[4,null]'
	same "$(told '.[4] | [.texture_bytes, .upload_ns > 1e6, (.notes | test("glTexImage2D"))]')" "[$((3840 * 2160 * 4)),true,true]"
	same "$(told '[(map(.writes) | unique), (map(.submits, .paths) | unique)]')" '[[2],[null]]'
}

test_is_found_however_a_program_finds_gl() {
	local how

	for how in dlsym egl epoxy reloaded "plugin $BUILD/finder.so"; do
		# shellcheck disable=SC2086
		layered finder $how
		same "$how $(told 'map(.draws)')" "$how [2,2,2]"
	done
	ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0 layered finder-asan dlsym
	same "$(told 'map(.draws)')" '[2,2,2]'
	layered finder absent
}

test_has_the_entry_points_of_an_android_layer() {
	LD_PRELOAD=$BUILD/device.so finder android "$LAYER"
	same "$(told 'map(.draws)')" '[2,2,2]'
}

# All of these are in bionic, or come from the compiler. dlvsym is used only with glibc.
test_needs_only_what_bionic_has() {
	same "$(nm -Du "$LAYER" | awk '$1 == "U" { sub(/@.*/, "", $2); print $2 }' | grep -Ev \
		'^(__(errno_location|register_atfork|tls_get_addr|stack_chk_fail)|[cm]alloc|free|getenv|clock_gettime|open|close|fcntl|write|dl(_iterate_phdr|open|close|error|vsym)|mem(cpy|set)|str(cmp|len|str|casestr)|bsearch|pthread_mutex_(init|lock|unlock))$' || true)" ''
	same "$(readelf -d "$LAYER" | grep -o 'library: .*' | grep -v ld-linux)" 'library: [libc.so.6]'
}

test_counts_threads_with_contexts_of_their_own_and_a_child() {
	layered gl-load frames 1 threads
	same "$(told '.[1] | [.draws, .points, .links]')" '[2003,2000,4]'
	GALLIUM_DRIVER=softpipe layered gl-load frames 2 fork 3 frames 1
	same "$(told '[(map(.pid) | runs | length), map(.draws)]')" '[3,[3,3,3,3,3,4]]'
}

test_works_on_either_side_of_another_preloaded_library() {
	local alone

	alone=$(LD_PRELOAD=$BUILD/overlay.so gl-load pace 1 frames 2)
	same "$(xargs <<<"$alone")" 'sleep draw draw draw swap sleep draw draw draw swap'
	same "$(ABOVE=$BUILD/overlay.so layered gl-load pace 1 frames 2)" "$alone"
	same "$(told 'map(.draws)')" '[3,3]'
	same "$(BELOW=$BUILD/overlay.so layered gl-load pace 1 frames 2)" "$alone"
	same "$(told 'map(.draws)')" '[3,3]'
}

test_leaves_the_picture_and_the_state_as_they_were() {
	local steps=(frames 1 picture mixed picture indirect picture) bare

	bare=$(gl-load "${steps[@]}")
	has "$bare" '^ff00ff00 ff0000ff '
	same "$(layered gl-load "${steps[@]}")" "$bare"
	same "$(GPUPROF_LAYER=sync layered gl-load "${steps[@]}")" "$bare"
	same "$(told 'every(.finish_ns > 0)')" true
	same "$(LD_PRELOAD=$LAYER gl-load "${steps[@]}")" "$bare"
	same "$(MESA_GLES_VERSION_OVERRIDE=2.0 layered gl-load frames 1 picture)" "$(head -n 1 <<<"$bare")"

	bare=$(DISPLAY=$X_DISPLAY glmark2-es2 --validate -b build -b texture -b shading | grep Validation)
	same "$(grep -c Success <<<"$bare")" 3
	same "$(DISPLAY=$X_DISPLAY layered glmark2-es2 --validate -b build -b texture -b shading | grep Validation)" "$bare"
}

test_ends_frames_where_it_is_asked_to() {
	GPUPROF_LAYER=' Finish' layered gl-load end finish frames 2 end swap frames 2 end finish frames 1
	same "$(told 'map(.draws)')" '[3,3,9]'
	layered gl-load end both frames 3 end swap frames 1 end own frames 1
	same "$(told 'map(.draws)')" '[3,3,3,6]'
}

test_takes_gl_profile_viv_only_when_the_module_is_there() {
	layered gl-load frames 1 enable frames 1 disable frames 1
	same "$(told 'map(.notes | [scan("OPEN|CLOSE")])')" '[[],["OPEN"],["CLOSE"]]'
	has "$(LD_PRELOAD=$LAYER gl-load enable frames 1 2>&1)" 'a GL error'
}

test_writes_nothing_into_a_file_that_takes_its_descriptor_s_place() {
	GALLIUM_DRIVER=softpipe layered gl-load frames 1 close frames 2
	same "$(told length) $(wc -c <mine)" '3 0'
}

# agrees_with_apitrace COMMAND...
agrees_with_apitrace() {
	local draws

	DISPLAY=$X_DISPLAY TRACE_FILE=trace BELOW=$TRACER layered "$@"
	draws=$(traced_draws trace)
	same "$(jq 'length >= 5 and add >= 5' <<<"$draws")" true
	same "$(told 'map(.draws)')" "$draws"
}

test_agrees_with_apitrace_on_glmark2() {
	agrees_with_apitrace glmark2-es2 -s 160x120 -b build:nframes=5 -b desktop:nframes=5 -b buffer:nframes=5 -b ideas:nframes=5
}

test_agrees_with_apitrace_on_qt() {
	QT_XCB_GL_INTEGRATION=xcb_egl agrees_with_apitrace /usr/lib/qt5/bin/qmlscene "$TOP/tests/layer/clock.qml"
}

test_agrees_with_apitrace_on_sdl() {
	FRAMES=10 SDL_VIDEO_X11_FORCE_EGL=1 agrees_with_apitrace /usr/libexec/installed-tests/SDL2/testgles2 --geometry 160x120
}

vkcube_with() {
	DISPLAY=$X_DISPLAY VK_ICD_FILENAMES=$(echo /usr/share/vulkan/icd.d/lvp_icd.*.json) VK_INSTANCE_LAYERS=$1 \
		layered vkcube --c 20 --width 160 --height 120
}

# What gfxreconstruct saw recorded into each command buffer counts whenever that is submitted.
test_agrees_with_gfxreconstruct_on_vkcube() {
	GFXRECON_CAPTURE_FILE=a.gfxr GFXRECON_CAPTURE_FILE_TIMESTAMP=false vkcube_with VK_LAYER_LUNARG_gfxreconstruct
	gfxrecon-convert --output a.json a.gfxr
	same "$(told length)" "$(gfxrecon-info a.gfxr | sed -n 's/.*Total frames: //p')"
	same "$(told 'map([.draws, .passes, .submits, .pipelines])')" "$(jq -cs 'reduce (.[].vkFunc // empty) as $call ({now: [0, 0, 0, 0]};
		($call.args.commandBuffer | tostring) as $id |
		if $call.name == "vkBeginCommandBuffer" then .held[$id] = [0, 0]
		elif $call.name == "vkCmdDraw" then .held[$id][0] += 1
		elif $call.name == "vkCmdBeginRenderPass" then .held[$id][1] += 1
		elif $call.name == "vkCreateGraphicsPipelines" then .now[3] += $call.args.createInfoCount
		elif $call.name == "vkQueuePresentKHR" then .frames += [.now] | .now = [0, 0, 0, 0]
		elif $call.name == "vkQueueSubmit" then .now[2] += 1 | reduce ($call.args.pSubmits[].pCommandBuffers[] | tostring) as $each (.;
			.now[0] += .held[$each][0] | .now[1] += .held[$each][1])
		else . end) | .frames' a.json)"
	same "$(told '[length, last.draws, last.writes, last.pass_ns, last.triangles]')" '[20,1,2,null,null]'
}

test_times_render_passes_in_a_way_that_the_validation_layer_accepts() {
	GPUPROF_LAYER=passes VK_LOADER_DEBUG=layer vkcube_with VK_LAYER_KHRONOS_validation >said 2>&1
	has "$(grep -E '^LAYER: +VK_LAYER' said | tail -n 2 | xargs)" 'GPUPROF.*validation'
	same "$(grep -c VUID said || true)" 0
	same "$(told 'length == 20 and every(.timed_passes == 1 and .pass_ns > 1000 and .pass_ns < 1e10)')" true
}

test_has_a_header_that_is_clean_c_and_c_plus_plus() {
	printf '#include "gpuprof.h"\nvoid other(void);\nvoid other(void) { gpuprof_end(gpuprof_begin("a")); }\n' >a.c
	printf '#include "gpuprof.h"\nextern "C" void other();\nint main() { errno = EDOM; other(); gpuprof_frame(); return errno != EDOM; }\n' >b.cc
	gcc -std=c99 -D_POSIX_C_SOURCE=200809L -Wall -Wextra -Wpedantic -Wconversion -Werror -I"$TOP/tool/layer" -c a.c
	g++ -Wall -Wextra -Wpedantic -Werror -I"$TOP/tool/layer" b.cc a.o
	./a.out
	LD_PRELOAD=$BUILD/device.so ./a.out
	same "$(told 'map(.notes)')" '["a "]'
}

# There is no module here, so record gets no further than its options.
test_reads_vprofiler_s_android_properties_and_puts_the_switch_back() {
	record() {
		ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$BUILD/properties.so gpuprofctl record -- touch ran 2>&1 || true
	}
	echo 3 >VIV_PROFILE
	echo soon >VP_FRAME_START
	has "$(record)" "VP_FRAME_START: .*soon"
	has "$(VP_FRAME_START=5 record)" 'module is not loaded'
	same "$(xargs <VIV_PROFILE)" '3 0 3'
}
