// SPDX-License-Identifier: MIT
/* The inspector's wrappers. Of generate.py's notes, it takes those of draws, links and images. */
#include "layer/inspector/visit.h"

#define on_draw(mode, count, instances) \
	visit_draw(&visit, (int)(mode), \
		   sizes_primitives(mode, &count, 1, instances))
#define on_multi_draw(mode, counts, draws) \
	visit_draw(&visit, (int)(mode),    \
		   sizes_primitives(mode, counts, draws, 1))
#define on_opaque_draw() \
	visit_draw(&visit, -1, (struct primitives){ .sum = GPUPROF_SUMS })
#define on_vertices(...) (visit.vertices = (struct vertices){ __VA_ARGS__ })
#define on_link(program) visit_link(&visit, program)
#define on_image(target, level, format, width, height, depth) \
	visit_image(&visit, target, level,                    \
		    (struct image){ format, width, height, depth })
#define on_swap() visit_frame(&visit)

#define on_bind_buffer(...)
#define on_buffer(...)
#define on_compile(...)
#define on_immediate_draw()
#define on_make_current(...)
#define on_path(...)
#define on_pixels(...)
#define on_texture(...)
#define on_use_program(...)
#define on_vg()
#define on_window()

#define LIST(...) __VA_ARGS__
#define CALL(kind, result, name, parameters, arguments, note, shown) \
	result name parameters                                       \
	{                                                            \
		struct visit visit ON_LEAVING(                       \
			visit_end) = { .id = ID_##name };            \
		visit_begin(&visit, LIST shown);                     \
		note;                                                \
		return REAL(name) arguments;                         \
	}
#include "gl_calls.h"
