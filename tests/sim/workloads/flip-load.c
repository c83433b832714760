// SPDX-License-Identifier: GPL-2.0
/*
 * Ends frames, and prints as JSON when it ended each. Its arguments are steps:
 *
 *	flip N		N frames on the first display
 *	second N	and on the second
 *	refused		a flip that the kernel refuses
 *	pan DEVICE N	N fbdev pans, and after each one that is out of range
 *	name NAME	takes another name
 *	frame, open, close, text TEXT	marks
 *	flood N		N text marks, as fast as it can
 *	sleep MS
 */
#include <fcntl.h>
#include <linux/fb.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/prctl.h>

#include "gpuprof_marks.h"
#include "kms.h"

static struct screen *screen_at(int index)
{
	static struct screen screens[2];
	static int fd;

	if (!fd)
		fd = kms_open();
	if (!screens[index].fd)
		screen_open(&screens[index], fd, index);
	return &screens[index];
}

static void report(int display, unsigned int frame, uint64_t before,
		   uint64_t after, uint64_t shown_us)
{
	printf("{\"pid\":%d,\"display\":%d,\"frame\":%u,\"before\":%" PRIu64
	       ",\"after\":%" PRIu64 ",\"shown_us\":%" PRIu64 "}\n",
	       getpid(), display, frame, before, after, shown_us);
}

static void flip(int index, unsigned long count)
{
	struct screen *screen = screen_at(index);

	while (count--) {
		uint64_t before = now_ns(), after;

		screen_submit(screen);
		after = now_ns();
		report(index, screen->frames, before, after,
		       screen_wait(screen));
	}
}

/* A buffer that is too small for the mode gets as far as the driver's check. */
static void flip_badly(void)
{
	struct screen *screen = screen_at(0);
	struct drm_mode_create_dumb dumb = { .width = 32,
					     .height = 32,
					     .bpp = 32 };
	uint32_t small;

	must(drmIoctl(screen->fd, DRM_IOCTL_MODE_CREATE_DUMB, &dumb),
	     "dumb buffer");
	must(drmModeAddFB(screen->fd, 32, 32, 24, 32, dumb.pitch, dumb.handle,
			  &small),
	     "frame buffer");
	if (!drmModePageFlip(screen->fd, screen->crtc, small, 0, NULL))
		errx(1, "the flip was not refused");
}

static void pan_fbdev(const char *device, unsigned long count)
{
	int fd = (int)must(open(device, O_RDWR), device);
	struct fb_var_screeninfo var;

	must(ioctl(fd, FBIOGET_VSCREENINFO, &var), device);
	for (unsigned int frame = 1; frame <= count; frame++) {
		uint64_t before = now_ns();

		var.yoffset = frame % 2 ? var.yres_virtual - var.yres : 0;
		must(ioctl(fd, FBIOPAN_DISPLAY, &var), "pan");
		report(0, frame, before, now_ns(), 0);

		var.yoffset = var.yres_virtual;
		if (!ioctl(fd, FBIOPAN_DISPLAY, &var))
			errx(1, "the pan was not refused");
	}
	close(fd);
}

static void mark(enum gpuprof_mark_kind kind, const char *text,
		 unsigned long count)
{
	int fd = (int)must(open("/dev/" GPUPROF_MARKS_DEVICE, O_WRONLY),
			   "marks");
	struct gpuprof_mark header = { kind, strlen(text) };
	size_t size = roundup(sizeof(header) + header.length, 4);
	char batch[GPUPROF_MARKS_BATCH_MAX] = {};
	size_t most = sizeof(batch) / size;

	for (size_t i = 0; i < most; i++)
		memcpy(mempcpy(batch + i * size, &header, sizeof(header)), text,
		       header.length);
	for (; count; count -= MIN(count, most))
		must(write(fd, batch, MIN(count, most) * size), "mark");
	close(fd);
}

static const char *next(char ***step)
{
	if (!(*step)[1])
		errx(2, "'%s' needs more", **step);
	return *++*step;
}

static void take_step(char ***step)
{
	const char *name = **step;

	if (!strcmp(name, "flip") || !strcmp(name, "second")) {
		flip(!strcmp(name, "second"), to_number(next(step)));
	} else if (!strcmp(name, "refused")) {
		flip_badly();
	} else if (!strcmp(name, "pan")) {
		const char *device = next(step);

		pan_fbdev(device, to_number(next(step)));
	} else if (!strcmp(name, "name")) {
		must(prctl(PR_SET_NAME, next(step)), "name");
	} else if (!strcmp(name, "frame")) {
		mark(GPUPROF_MARK_FRAME, "", 1);
	} else if (!strcmp(name, "open") || !strcmp(name, "close")) {
		mark(*name == 'o' ? GPUPROF_MARK_OPEN : GPUPROF_MARK_CLOSE, "",
		     1);
	} else if (!strcmp(name, "text")) {
		mark(GPUPROF_MARK_TEXT, next(step), 1);
	} else if (!strcmp(name, "flood")) {
		mark(GPUPROF_MARK_TEXT, "flood", to_number(next(step)));
	} else if (!strcmp(name, "sleep")) {
		fflush(stdout);
		usleep(to_number(next(step)) * 1000);
	} else {
		errx(2, "'%s' is not a step", name);
	}
}

int main(int argc, char **argv)
{
	for (char **step = argv + 1; *step; step++)
		take_step(&step);
	return 0;
}
