// SPDX-License-Identifier: MIT
/*
 * Tells of each call in one frame, and of each link until then.
 *
 * Each draw is timed alone, with the GPU drained before and after it. A program's
 * first draw is an exception to "one frame": the driver may be compiling then.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "layer/inspector/program.h"
#include "layer/inspector/visit.h"

/* Both count from 1. With no frame wanted, nothing is done. */
static unsigned int wanted;
static atomic_uint frame = 1, draws;
static __thread unsigned int depth;

__attribute__((constructor)) static void read_request(void)
{
	char *text = getenv("GPUPROF_INSPECT");
	unsigned int number = text ? strtoul(text, &text, 10) : 0;

	if (number && *text == ',' &&
	    rows_open((int)strtol(text + 1, NULL, 10)))
		wanted = number;
}

static bool is_before_the_end(const struct visit *visit)
{
	return visit->is_outermost && frame <= wanted;
}

static bool is_wanted(const struct visit *visit)
{
	return visit->is_outermost && frame == wanted;
}

static void put_argument(FILE *out, char letter, va_list *arguments)
{
	const char *text;

	switch (letter) {
	case 'e':
	case 'm':
		(letter == 'e' ? put_enum :
				 put_mode)(out, va_arg(*arguments, GLenum));
		break;
	case 'f':
		fprintf(out, "%g", va_arg(*arguments, double));
		break;
	case 'q':
		fprintf(out, "%" PRId64, va_arg(*arguments, int64_t));
		break;
	case 'w':
	case 'p':
		fprintf(out, letter == 'w' ? "%" PRIdPTR : "%#" PRIxPTR,
			va_arg(*arguments, intptr_t));
		break;
	case 's':
		text = va_arg(*arguments, const char *);
		fprintf(out, "\"%s\"", text ? text : "");
		break;
	default:
		fprintf(out,
			letter == 'x' ? "%#x" :
			letter == 'u' ? "%u" :
					"%d",
			va_arg(*arguments, int));
	}
}

void visit_begin(struct visit *visit, const char *letters, ...)
{
	va_list arguments;
	FILE *out;

	visit->is_outermost = !depth++;
	if (!is_wanted(visit))
		return;

	row_begin("call");
	row_number("draw", draws + 1);
	out = row_field("call");
	fprintf(out, "%s(", lookup_name(visit->id));
	va_start(arguments, letters);
	for (size_t i = 0; letters[i]; i++) {
		fputs(i ? ", " : "", out);
		put_argument(out, letters[i], &arguments);
	}
	va_end(arguments);
	fputc(')', out);
	row_end();
}

/* The program's own timer would be in the way. */
static bool can_time(void)
{
	GLint own = 0;

	if (!state_has("GL_EXT_disjoint_timer_query"))
		return false;
	REAL(glGetQueryivEXT)(GL_TIME_ELAPSED_EXT, GL_CURRENT_QUERY_EXT, &own);
	return !own;
}

static void start_timer(struct visit *visit)
{
	REAL(glFinish)();
	state_integer(GL_GPU_DISJOINT_EXT);
	visit->begin_ns = now_ns();
	REAL(glGenQueriesEXT)(1, &visit->query);
	REAL(glBeginQueryEXT)(GL_TIME_ELAPSED_EXT, visit->query);
}

/* A context's first result can be nonsense, such as more than the time that has passed. */
static void put_timer(const struct visit *visit)
{
	GLuint64 ns = 0;

	REAL(glEndQueryEXT)(GL_TIME_ELAPSED_EXT);
	REAL(glFinish)();
	REAL(glGetQueryObjectui64vEXT)(visit->query, GL_QUERY_RESULT_EXT, &ns);
	REAL(glDeleteQueriesEXT)(1, &visit->query);
	if (state_integer(GL_GPU_DISJOINT_EXT) ||
	    ns > now_ns() - visit->begin_ns)
		return;

	row_begin("timer");
	row_number("draw", visit->draw);
	row_number("ns", (int64_t)ns);
	row_end();
}

/* @mode is -1 if it is not known. */
void visit_draw(struct visit *visit, int mode, struct primitives primitives)
{
	bool can_ask = is_before_the_end(visit) && state_version();
	GLuint program = can_ask ? state_integer(GL_CURRENT_PROGRAM) : 0;
	const struct link link = program ? links_use(program) : (struct link){};

	if (is_wanted(visit)) {
		visit->draw = ++draws;
		row_begin("draw");
		row_number("draw", visit->draw);
		row_text("function", lookup_name(visit->id));
		if (mode >= 0)
			put_mode(row_field("mode"), mode);
		if (primitives.sum != GPUPROF_SUMS)
			row_number("primitives", (int64_t)primitives.count);
		if (program)
			row_number("program", program);
		if (link.number)
			row_number("link", link.number);
		if (can_ask)
			state_put_pipeline();
		row_end();
		if (program)
			program_put_inputs(program, visit->draw,
					   &visit->vertices);
		if (can_ask && can_time())
			start_timer(visit);
	}
	if (link.number && !link.has_drawn)
		compiler_listen(&visit->listener, link.number);
}

void visit_link(struct visit *visit, GLuint program)
{
	if (!is_before_the_end(visit) || !state_version() ||
	    !REAL(glIsProgram)(program))
		return;
	visit->program = program;
	compiler_listen(&visit->listener, links_add(program));
}

void visit_image(const struct visit *visit, GLenum target, GLint level,
		 struct image image)
{
	if (is_before_the_end(visit))
		state_note_image(target, level, image);
}

void visit_end(struct visit *visit)
{
	int saved = errno;

	/* This waits for a driver that compiles in the background. */
	if (visit->program)
		program_put_link(visit->program, visit->listener.link);
	compiler_stop(&visit->listener);
	if (visit->query)
		put_timer(visit);
	depth--;
	errno = saved;
}

/* It is about to swap. */
void visit_frame(const struct visit *visit)
{
	if (!is_before_the_end(visit))
		return;
	if (frame == wanted) {
		row_begin("frame");
		row_number("frame", wanted);
		row_number("pid", getpid());
		row_text("process", program_invocation_short_name);
		row_text("renderer",
			 (const char *)REAL(glGetString)(GL_RENDERER));
		row_text("version",
			 (const char *)REAL(glGetString)(GL_VERSION));
		row_end();
		rows_wait();
	}
	frame++;
}
