// SPDX-License-Identifier: MIT
/* The wrappers for EGL, OpenGL and OpenVG: one macro for each of generate.py's kinds. */
#include <stdlib.h>

#include "layer/frame.h"
#include "layer/notes.h"
#include "layer/tally.h"

/* The block that Khronos reserves for Vivante. GL_PROFILE_VIV is somewhere in it. */
#define VIVANTE_FIRST 0x8FC0
#define VIVANTE_LAST 0x8FDF

static void drain_if_wished(void)
{
	if (frame_wishes(WISH_SYNC)) {
		TIME_AS("sync", GPUPROF_SUM_FINISH_NS);

		(context.is_vg ? REAL(vgFinish) : REAL(glFinish))();
	}
}

static void before_swap(void)
{
	drain_if_wished();
	frame_before_swap();
}

static int after_swap(int has_swapped)
{
	if (has_swapped) {
		drain_if_wished();
		on_swap();
		frame_after_swap();
	}
	return has_swapped;
}

static void after_finish(const bool *unused)
{
	on_swap();
	frame_after_finish();
}

/* Vivante's own profiler must not hear of it, for it would clear the counters. */
__attribute__((cold, noinline)) static void switch_profile(enum function id,
							   GLenum cap)
{
	if (!frame_move_window(id == ID_glEnable))
		(id == ID_glEnable ? REAL(glEnable) : REAL(glDisable))(cap);
}

#define on_window() frame_expect()
#define on_image(...)
#define on_vertices(...)

#define COUNT(sum) tally_add(GPUPROF_SUM_##sum, 1)
#define PASS(name, arguments)                                     \
	return ({                                                 \
		__auto_type found = FOUND(name);                  \
		found ? found arguments : first_##name arguments; \
	})
#define TIME(name, arguments, sum)         \
	TIME_AS(#name, GPUPROF_SUM_##sum); \
	PASS(name, arguments)

#define BODY_UNCOUNTED(name, arguments) PASS(name, arguments)
#define BODY_OTHER(name, arguments) \
	COUNT(CALLS);               \
	PASS(name, arguments)
#define BODY_STATE(name, arguments) \
	COUNT(STATE_CHANGES);       \
	PASS(name, arguments)
#define BODY_CLEAR(name, arguments) \
	COUNT(CALLS);               \
	TIME(name, arguments, DRAW_NS)
#define BODY_DRAW(name, arguments) \
	COUNT(DRAWS);              \
	BODY_CLEAR(name, arguments)
#define BODY_VG_DRAW BODY_DRAW
#define BODY_UPLOAD(name, arguments) \
	COUNT(CALLS);                \
	TIME(name, arguments, UPLOAD_NS)
#define BODY_COMPILE(name, arguments) \
	COUNT(CALLS);                 \
	TIME(name, arguments, COMPILE_NS)
#define BODY_LINK(name, arguments) \
	COUNT(CALLS);              \
	TIME(name, arguments, LINK_NS)
#define BODY_FLUSH(name, arguments) \
	COUNT(CALLS);               \
	TIME(name, arguments, SUBMIT_NS)
#define BODY_EGL_WAIT(name, arguments) TIME(name, arguments, FINISH_NS)
#define BODY_WAIT(name, arguments) \
	COUNT(CALLS);              \
	BODY_EGL_WAIT(name, arguments)
#define BODY_FINISH(name, arguments)                     \
	const bool ends ON_LEAVING(after_finish) = true; \
	BODY_WAIT(name, arguments)
#define BODY_SWITCH(name, arguments)                     \
	if (cap >= VIVANTE_FIRST && cap <= VIVANTE_LAST) \
		return switch_profile(ID_##name, cap);   \
	BODY_STATE(name, arguments)
#define BODY_SWAP(name, arguments)                   \
	before_swap();                               \
	return after_swap(({                         \
		TIME_AS(#name, GPUPROF_SUM_SWAP_NS); \
		REAL(name) arguments;                \
	}))

/* With the first call's lookup apart, a wrapper that only counts need save no argument. */
#define CALL(kind, result, name, parameters, arguments, note, shown)  \
	__attribute__((cold, noinline,                                \
		       unused)) static result first_##name parameters \
	{                                                             \
		return REAL(name) arguments;                          \
	}                                                             \
	result name parameters                                        \
	{                                                             \
		note;                                                 \
		BODY_##kind(name, arguments);                         \
	}
#include "gl_calls.h"
