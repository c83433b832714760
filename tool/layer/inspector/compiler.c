// SPDX-License-Identifier: MIT
/*
 * OpenGL has no call for instruction counts or disassembly. Mesa's drivers send the
 * first as debug messages, and print the second if they are asked to. Both come at
 * the link, or at a program's first draw.
 */
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "layer/inspector/compiler.h"

/* There is only one standard error. */
static pthread_mutex_t printing = PTHREAD_MUTEX_INITIALIZER;

static void put_row(unsigned int link, const char *field, const char *text)
{
	row_begin("compiler");
	row_number("link", link);
	row_text(field, text);
	row_end();
}

static void take_message(GLenum source, GLenum type, GLuint id, GLenum severity,
			 GLsizei length, const GLchar *text, const void *data)
{
	if (source == GL_DEBUG_SOURCE_SHADER_COMPILER)
		put_row(((const struct listener *)data)->link, "message", text);
}

/* A program that has its own use for the messages keeps them. */
static bool take_callback(struct listener *listener)
{
	void *callback = NULL;

	if (!state_has("GL_KHR_debug") || REAL(glIsEnabled)(GL_DEBUG_OUTPUT) ||
	    REAL(glIsEnabled)(GL_DEBUG_OUTPUT_SYNCHRONOUS))
		return false;
	REAL(glGetPointervKHR)(GL_DEBUG_CALLBACK_FUNCTION, &callback);
	if (callback)
		return false;

	REAL(glDebugMessageCallbackKHR)(take_message, listener);
	REAL(glEnable)(GL_DEBUG_OUTPUT_SYNCHRONOUS);
	REAL(glEnable)(GL_DEBUG_OUTPUT);
	return true;
}

void compiler_listen(struct listener *listener, unsigned int link)
{
	listener->link = link;
	listener->has_callback = take_callback(listener);

	pthread_mutex_lock(&printing);
	fflush(stdout);
	listener->printed = memfd_create("gpuprof", MFD_CLOEXEC);
	for (int i = 0; listener->printed >= 0 && i < 2; i++) {
		listener->saved[i] = dup(STDOUT_FILENO + i);
		dup2(listener->printed, STDOUT_FILENO + i);
	}
}

static void put_printed(const struct listener *listener)
{
	off_t size = lseek(listener->printed, 0, SEEK_END);
	char *text = size > 0 ? calloc(1, size + 1) : NULL;

	if (text && pread(listener->printed, text, size, 0) > 0)
		put_row(listener->link, "printed", text);
	free(text);
}

void compiler_stop(struct listener *listener)
{
	if (!listener->link)
		return;

	fflush(stdout);
	for (int i = 0; listener->printed >= 0 && i < 2; i++) {
		dup2(listener->saved[i], STDOUT_FILENO + i);
		close(listener->saved[i]);
	}
	pthread_mutex_unlock(&printing);
	if (listener->printed >= 0) {
		put_printed(listener);
		close(listener->printed);
	}

	if (listener->has_callback) {
		REAL(glDisable)(GL_DEBUG_OUTPUT);
		REAL(glDisable)(GL_DEBUG_OUTPUT_SYNCHRONOUS);
		REAL(glDebugMessageCallbackKHR)(NULL, NULL);
	}
}
