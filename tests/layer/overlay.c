// SPDX-License-Identifier: GPL-2.0
/* Another preloaded library. It prints a word for each call that it wraps. */
#include <dlfcn.h>
#include <stdio.h>

unsigned int eglSwapBuffers(void *display, void *surface);
void glDrawArrays(unsigned int mode, int first, int count);
int usleep(unsigned int us);

unsigned int eglSwapBuffers(void *display, void *surface)
{
	puts("swap");
	return ((__typeof__(&eglSwapBuffers))dlsym(RTLD_NEXT,
						   __func__))(display, surface);
}

void glDrawArrays(unsigned int mode, int first, int count)
{
	void *gles = dlopen("libGLESv2.so.2", RTLD_LAZY);

	puts("draw");
	((__typeof__(&glDrawArrays))dlsym(gles, __func__))(mode, first, count);
}

int usleep(unsigned int us)
{
	puts("sleep");
	return ((__typeof__(&usleep))dlsym(RTLD_NEXT, __func__))(us);
}
