// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: gl-load STEP...
 *
 * Draws with OpenGL ES, off screen. A plain frame is a clear and three draws: a
 * textured quad, blended; then 4 triangles and 3 lines in red. It fails on any GL error.
 *
 *   frames N    so many plain frames
 *   pace MS     from now on, each begins this long after the last
 *   end HOW     and ends with: swap, finish, own (a mark), or both (a swap and a mark)
 *   mixed, indirect, compile, upload, many, threads, range
 *               one frame with more in it: see the function of that name
 *   fork N      a child makes N frames, in a context of its own
 *   picture     prints a sum of the pixels, and of some state
 *   enable, disable, start, stop, note TEXT    move the window, or mark
 *   close       closes every file, and opens "mine"
 *   spin WHAT N makes one kind of call N times; or with "scene", N frames of 100 draws more
 *   clock       prints the time
 */
#include <EGL/egl.h>
#include <GLES3/gl31.h>
#include <pthread.h>
#include <sys/wait.h>

#include "common.h"
#include "layer/gpuprof.h"

#define SIZE 64
#define GL_PROFILE_VIV 0x8FC7
#define THREADS 4
#define THREAD_DRAWS 500

static EGLDisplay display;
static EGLSurface surface;
static GLuint textured, plain, buffer;
static const char *ending = "swap";
static long pace_ms;

static EGLSurface make_context(void)
{
	static const EGLint wanted[] = { EGL_SURFACE_TYPE,
					 EGL_PBUFFER_BIT,
					 EGL_RED_SIZE,
					 8,
					 EGL_ALPHA_SIZE,
					 8,
					 EGL_DEPTH_SIZE,
					 16,
					 EGL_RENDERABLE_TYPE,
					 EGL_OPENGL_ES2_BIT,
					 EGL_NONE };
	static const EGLint size[] = { EGL_WIDTH, SIZE, EGL_HEIGHT, SIZE,
				       EGL_NONE };
	static const EGLint version[] = { EGL_CONTEXT_CLIENT_VERSION, 2,
					  EGL_NONE };
	EGLSurface made;
	EGLConfig config;
	EGLint count;

	setenv("EGL_PLATFORM", "surfaceless", 0);
	display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
	if (!eglInitialize(display, NULL, NULL) ||
	    !eglChooseConfig(display, wanted, &config, 1, &count) || !count)
		errx(1, "no EGL");
	made = eglCreatePbufferSurface(display, config, size);
	if (!eglMakeCurrent(display, made, made,
			    eglCreateContext(display, config, NULL, version)))
		errx(1, "no context");
	return made;
}

static void attach(GLuint program, GLenum type, const char *source)
{
	GLuint shader = glCreateShader(type);

	glShaderSource(shader, 1, &source, NULL);
	glCompileShader(shader);
	glAttachShader(program, shader);
	glDeleteShader(shader);
}

static GLuint make_program(const char *fragment)
{
	GLuint program = glCreateProgram(), shaders[2];

	attach(program, GL_VERTEX_SHADER,
	       "attribute vec2 place;\nvarying vec2 at;\nvoid main() { at = place; gl_Position = vec4(place, 0, 1); gl_PointSize = 1.0; }\n");
	attach(program, GL_FRAGMENT_SHADER, fragment);
	glLinkProgram(program);
	glGetAttachedShaders(program, 2, NULL, shaders);
	glDetachShader(program, shaders[0]);
	glDetachShader(program, shaders[1]);
	glUseProgram(program);
	return program;
}

static GLuint make_plain(void)
{
	static const GLfloat places[] = {
		-1,    -1,     1,      -1,     -1,     1,      1,     1,
		-0.5F, 0,      0,      0,      -0.25F, 0.5F,   0.25F, 0,
		0.5F,  0,      0.5F,   0.5F,   0,      -0.5F,  0.5F,  -0.5F,
		0.5F,  -0.25F, -0.75F, -0.75F, -0.5F,  -0.75F, -0.5F, -0.5F
	};
	GLuint program = make_program(
		"// </script><b>\033[2J\nuniform mediump vec4 tint;\nvoid main() { gl_FragColor = tint; }\n");
	GLuint made;

	glUniform4f(glGetUniformLocation(program, "tint"), 1, 0, 0, 1);
	glGenBuffers(1, &made);
	glBindBuffer(GL_ARRAY_BUFFER, made);
	glBufferData(GL_ARRAY_BUFFER, sizeof(places), places, GL_STATIC_DRAW);
	glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
	glEnableVertexAttribArray(0);
	return program;
}

static void prepare(void)
{
	uint32_t green[8 * 4];
	GLuint texture;

	surface = make_context();
	plain = make_plain();
	textured = make_program(
		"uniform sampler2D picture;\nvarying mediump vec2 at;\nvoid main() { gl_FragColor = texture2D(picture, at); }\n");
	glUniform1i(glGetUniformLocation(textured, "picture"), 2);
	for (size_t i = 0; i < ARRAY_SIZE(green); i++)
		green[i] = 0xff00ff00;
	glGenBuffers(1, &buffer);
	glGenTextures(1, &texture);
	glActiveTexture(GL_TEXTURE2);
	glBindTexture(GL_TEXTURE_2D, texture);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 8, 4, 0, GL_RGBA,
		     GL_UNSIGNED_BYTE, green);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
	glActiveTexture(GL_TEXTURE0);
	glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void frame(void (*more)(void))
{
	static uint64_t due_ns;

	if (pace_ms) {
		uint64_t now = now_ns();

		due_ns = due_ns > now ? due_ns : now;
		usleep((due_ns - now) / 1000);
		due_ns += pace_ms * 1000000;
	}

	glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
	glEnable(GL_BLEND);
	glUseProgram(textured);
	glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
	glDisable(GL_BLEND);
	glUseProgram(plain);
	glDrawArrays(GL_TRIANGLES, 4, 12);
	glDrawArrays(GL_LINE_LOOP, 4, 3);
	if (more)
		more();
	if (glGetError())
		errx(1, "a GL error");

	if (!strcmp(ending, "finish"))
		glFinish();
	if (!strcmp(ending, "swap") || !strcmp(ending, "both"))
		eglSwapBuffers(display, surface);
	if (!strcmp(ending, "own") || !strcmp(ending, "both"))
		gpuprof_frame();
}

/* 3 draws of 5 points, 8 lines and 6 triangles; 3 textures of 96 bytes; 3 buffers of 340. */
static void mixed(void)
{
	static const uint8_t zeros[256], indices[9];

	glDrawArrays(GL_POINTS, 0, 5);
	glDrawElements(GL_LINE_STRIP, 9, GL_UNSIGNED_BYTE, indices);
	glDrawArraysInstanced(GL_TRIANGLE_FAN, 0, 4, 3);

	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 4, 4, 0, GL_RGB,
		     GL_UNSIGNED_SHORT_5_6_5, NULL);
	glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 4, 2, GL_RGB,
			GL_UNSIGNED_SHORT_5_6_5, zeros);
	glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB8_ETC2, 8, 8,
			       0, 32, zeros);

	glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
	glBufferData(GL_PIXEL_UNPACK_BUFFER, 512, NULL, GL_STREAM_DRAW);
	glBufferData(GL_PIXEL_UNPACK_BUFFER, 256, zeros, GL_STREAM_DRAW);
	glBufferSubData(GL_PIXEL_UNPACK_BUFFER, 0, 20, zeros);
	glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, 64, GL_MAP_WRITE_BIT);
	glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
	glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, 64, GL_MAP_READ_BIT);
	glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 4, 4, 0, GL_RGB,
		     GL_UNSIGNED_BYTE, NULL);
	glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 4, 4, 0, GL_RGB,
		     GL_UNSIGNED_BYTE, NULL);
}

static void indirect(void)
{
	static const GLuint command[] = { 3, 1, 0, 0 };
	GLuint array;

	glGenVertexArrays(1, &array);
	glBindVertexArray(array);
	glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffer);
	glBufferData(GL_DRAW_INDIRECT_BUFFER, sizeof(command), command,
		     GL_STREAM_DRAW);
	glDrawArraysIndirect(GL_TRIANGLES, NULL);
	glBindVertexArray(0);
}

/* A long shader, on one point. */
static void compile(void)
{
	static char source[1 << 16];
	char *end = stpcpy(
		source,
		"varying mediump vec2 at;\nvoid main() { mediump vec4 v = at.xyxy;\n");

	for (int i = 0; i < 100; i++)
		end += sprintf(end, "v = sin(v.yzwx * %d.5) + v * v.wzyx;\n",
			       i);
	stpcpy(end, "gl_FragColor = v; }\n");
	make_program(source);
	glDrawArrays(GL_POINTS, 4, 1);
}

static void upload(void)
{
	void *pixels = calloc(3840UL * 2160, 4);

	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 3840, 2160, 0, GL_RGBA,
		     GL_UNSIGNED_BYTE, pixels);
	free(pixels);
}

static void many(void)
{
	for (int i = 0; i < 3000; i++)
		glDrawArrays(GL_TRIANGLES, 13, 3);
}

static void *draw_apart(void *unused)
{
	make_context();
	make_plain();
	for (int i = 0; i < THREAD_DRAWS; i++)
		glDrawArrays(GL_POINTS, 4, 1);
	if (glGetError())
		errx(1, "a GL error in a thread");
	eglMakeCurrent(display, NULL, NULL, NULL);
	return NULL;
}

static void threads(void)
{
	pthread_t each[THREADS];

	for (int i = 0; i < THREADS; i++)
		pthread_create(&each[i], NULL, draw_apart, NULL);
	for (int i = 0; i < THREADS; i++)
		pthread_join(each[i], NULL);
}

static void range(void)
{
	struct gpuprof_scope outer = gpuprof_begin("layout <b>"), inner;

	usleep(5000);
	inner = gpuprof_begin("text");
	usleep(20000);
	gpuprof_end(inner);
	gpuprof_end(outer);
}

static void picture(void)
{
	static const GLenum names[] = { GL_ACTIVE_TEXTURE, GL_CURRENT_PROGRAM,
					GL_TEXTURE_BINDING_2D,
					GL_ARRAY_BUFFER_BINDING, GL_BLEND };
	uint32_t pixels[SIZE * SIZE], sum = 0;

	glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
	for (int i = 0; i < SIZE * SIZE; i++)
		sum = sum * 31 + pixels[i];
	printf("%08x %08x %08x", pixels[0], pixels[SIZE * 36 + 24], sum);
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		GLint value;

		glGetIntegerv(names[i], &value);
		printf(" %d", value);
	}
	printf("\n");
}

static void run_child(long count)
{
	int status;

	/* The parent's, which the child must not count again. */
	glDrawArrays(GL_POINTS, 4, 1);
	fflush(stdout);
	if (!fork()) {
		prepare();
		while (count--)
			frame(NULL);
		_exit(0);
	}
	if (wait(&status) < 0 || status)
		errx(1, "the child failed");
}

static void scene(void)
{
	for (int i = 0; i < 100; i++) {
		(i % 2 ? glEnable : glDisable)(GL_BLEND);
		glUseProgram(i % 10 ? plain : textured);
		glBindBuffer(GL_ARRAY_BUFFER, 1);
		glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
		glScissor(0, 0, i, i);
		glUniform4f(i % 10 ? 0 : -1, 1, 0, 0, (float)i);
		glDrawArrays(GL_TRIANGLES, 13, 3);
	}
}

static void spin(const char *what, long count)
{
	for (long i = 0; i < count; i++) {
		if (*what == 's')
			frame(scene);
		else if (*what == 'u')
			glUniform4f(0, 1, 0, 0, 1);
		else if (*what == 'p')
			glUseProgram(plain);
		else if (*what == 'b')
			glBindBuffer(GL_COPY_READ_BUFFER, buffer);
		else
			glDisable(GL_BLEND);
	}
}

/* Returns how many words it took. */
static int take_step(char **words)
{
	static const struct {
		const char *name;
		void (*more)(void);
	} extras[] = { { "mixed", mixed },     { "indirect", indirect },
		       { "compile", compile }, { "upload", upload },
		       { "many", many },       { "threads", threads },
		       { "range", range } };
	const char *step = words[0], *value = words[1] ? words[1] : "";
	long count = strtol(value, NULL, 10);

	for (size_t i = 0; i < ARRAY_SIZE(extras); i++) {
		if (!strcmp(step, extras[i].name)) {
			frame(extras[i].more);
			return 1;
		}
	}
	if (!strcmp(step, "enable") || !strcmp(step, "disable")) {
		(*step == 'e' ? glEnable : glDisable)(GL_PROFILE_VIV);
	} else if (!strcmp(step, "start") || !strcmp(step, "stop")) {
		(step[2] == 'a' ? gpuprof_start : gpuprof_stop)();
	} else if (!strcmp(step, "picture")) {
		picture();
	} else if (!strcmp(step, "clock")) {
		printf("%" PRIu64 "\n", now_ns());
	} else if (!strcmp(step, "close")) {
		closefrom(3);
		for (int i = 0; i < 20; i++)
			open("mine", O_WRONLY | O_CREAT, 0600);
	} else {
		if (!strcmp(step, "frames"))
			while (count--)
				frame(NULL);
		else if (!strcmp(step, "pace"))
			pace_ms = count;
		else if (!strcmp(step, "end"))
			ending = value;
		else if (!strcmp(step, "note"))
			gpuprof_note(value);
		else if (!strcmp(step, "fork"))
			run_child(count);
		else if (!strcmp(step, "spin") && words[1] && words[2])
			spin(value, strtol(words[2], NULL, 10));
		else
			errx(2, "'%s' is no step", step);
		return 2 + !strcmp(step, "spin");
	}
	return 1;
}

int main(int argc, char **argv)
{
	prepare();
	for (int i = 1; i < argc;)
		i += take_step(argv + i);
	return 0;
}
