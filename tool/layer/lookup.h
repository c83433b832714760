/* SPDX-License-Identifier: MIT */
#ifndef GPUPROF_LAYER_LOOKUP_H
#define GPUPROF_LAYER_LOOKUP_H

#include "gl_types.h"
#include "layer/base.h"

#define EGL_OPENVG_API 0x30A1
#define EGL_OPENGL_API 0x30A2

/* The library that this is linked into has a wrapper for each. */
#define CALL(kind, result, name, parameters, ...) EXPORT result name parameters;
#include "gl_calls.h"
#undef CALL

enum function {
#define CALL(kind, result, name, ...) ID_##name,
#include "gl_calls.h"
#undef CALL
	FUNCTIONS
};

extern void *_Atomic lookup_reals[FUNCTIONS]
	__attribute__((visibility("hidden")));

void *lookup_real(enum function id) __attribute__((cold));
void *lookup_offer(const char *name, void *found, const void *caller);
const char *lookup_name(enum function id);

/* The function that the program would have called. If there is none, one that returns 0. */
#define REAL(name) (FOUND(name) ?: (__typeof__(&name))lookup_real(ID_##name))
/* The same, or NULL if it has not been looked for. */
#define FOUND(name)                                                        \
	((__typeof__(&name))atomic_load_explicit(&lookup_reals[ID_##name], \
						 memory_order_relaxed))

/* For eglGetProcAddress(). It goes no further. */
#define RETURN_LOOKUP(name)                                      \
	return lookup_offer(name, REAL(eglGetProcAddress)(name), \
			    __builtin_return_address(0))

#endif
