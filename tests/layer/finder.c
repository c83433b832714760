// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: finder HOW [LAYER]
 *
 * Finds GL in one of the ways that programs do, and then makes 3 frames of 2 draws.
 * It links to none of it. Built with -DPLUGIN, it does, and is what "plugin" loads.
 */
#include <EGL/egl.h>
#include <GLES2/gl2.h>
#include <dlfcn.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

void draw(void);

#ifdef PLUGIN
#define GL(name) name
#else
static void *(*find)(const char *name);
#define GL(name) ((__typeof__(&name))find(#name))
#endif

void draw(void)
{
	static const EGLint wanted[] = { EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
					 EGL_RENDERABLE_TYPE,
					 EGL_OPENGL_ES2_BIT, EGL_NONE };
	static const EGLint version[] = { EGL_CONTEXT_CLIENT_VERSION, 2,
					  EGL_NONE };
	EGLDisplay display = GL(eglGetDisplay)(EGL_DEFAULT_DISPLAY);
	EGLSurface surface;
	EGLConfig config;
	EGLint count;

	GL(eglInitialize)(display, NULL, NULL);
	GL(eglChooseConfig)(display, wanted, &config, 1, &count);
	surface = GL(eglCreatePbufferSurface)(display, config, NULL);
	if (!GL(eglMakeCurrent)(display, surface, surface,
				GL(eglCreateContext)(display, config, NULL,
						     version)))
		errx(1, "no context");
	for (int i = 0; i < 3; i++) {
		GL(glDrawArrays)(GL_POINTS, 0, 0);
		GL(glDrawArrays)(GL_POINTS, 0, 0);
		GL(eglSwapBuffers)(display, surface);
	}
	GL(eglMakeCurrent)(display, NULL, NULL, NULL);
	GL(eglTerminate)(display);
}

#ifndef PLUGIN
static void *egl, *gles, *other;

static void *symbol(void *library, const char *name)
{
	void *found;

	dlerror();
	found = dlsym(library, name);
	if (!found || dlerror())
		errx(1, "no %s, or an error", name);
	return found;
}

static void *by_dlsym(const char *name)
{
	return symbol(*name == 'e' ? egl : gles, name);
}

static void *by_egl(const char *name)
{
	return ((void *(*)(const char *))symbol(egl, "eglGetProcAddress"))(
		name);
}

static void *by_epoxy(const char *name)
{
	char pointer[64];

	stpcpy(stpcpy(pointer, "epoxy_"), name);
	return *(void **)symbol(other, pointer);
}

static void *by_android(const char *name)
{
	return ((void *(*)(const char *, void *))symbol(
		other, "AndroidGLESLayer_GetProcAddress"))(name,
							   by_dlsym(name));
}

static void load(void)
{
	egl = dlopen("libEGL.so.1", RTLD_LAZY);
	gles = dlopen("libGLESv2.so.2", RTLD_LAZY);
}

int main(int argc, char **argv)
{
	const char *how = argc > 1 ? argv[1] : "";

	setenv("EGL_PLATFORM", "surfaceless", 1);
	if (!strcmp(how, "absent"))
		return dlsym(RTLD_DEFAULT, "glDrawArrays") || !dlerror() ||
		       dlsym(dlopen(NULL, RTLD_LAZY), "vgFinish") || !dlerror();
	if (!strcmp(how, "plugin")) {
		((void (*)(void))symbol(dlopen(argv[2], RTLD_NOW), "draw"))();
		return 0;
	}

	if (!strcmp(how, "epoxy")) {
		other = dlopen("libepoxy.so.0", RTLD_LAZY);
		find = by_epoxy;
	} else {
		load();
		find = strcmp(how, "egl") ? by_dlsym : by_egl;
	}
	if (!strcmp(how, "android")) {
		other = dlopen(argv[2], RTLD_NOW);
		((void *(*)(void *, void *))symbol(
			other, "AndroidGLESLayer_Initialize"))(NULL, NULL);
		find = by_android;
		find("eglQueryAPI");
	} else if (!strcmp(how, "reloaded")) {
		find("glDrawArrays");
		find("eglSwapBuffers");
		dlclose(gles);
		dlclose(egl);
		dlopen("libzstd.so.1", RTLD_LAZY);
		load();
	}
	draw();
	return 0;
}
#endif
