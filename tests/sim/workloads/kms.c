// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>

#include "kms.h"

int kms_open(void)
{
	return (int)must(open("/dev/dri/card0", O_RDWR), "/dev/dri/card0");
}

static uint32_t make_buffer(const struct screen *screen)
{
	struct drm_mode_create_dumb dumb = { .width = screen->mode.hdisplay,
					     .height = screen->mode.vdisplay,
					     .bpp = 32 };
	uint32_t buffer;

	must(drmIoctl(screen->fd, DRM_IOCTL_MODE_CREATE_DUMB, &dumb),
	     "dumb buffer");
	must(drmModeAddFB(screen->fd, dumb.width, dumb.height, 24, 32,
			  dumb.pitch, dumb.handle, &buffer),
	     "frame buffer");
	return buffer;
}

/* In the display's smallest mode, which is the quickest to emulate. */
void screen_open(struct screen *screen, int fd, int index)
{
	drmModeRes *resources = drmModeGetResources(fd);
	drmModeConnector *connector = NULL;

	if (resources && index < resources->count_connectors)
		connector =
			drmModeGetConnector(fd, resources->connectors[index]);
	if (!connector || !connector->count_modes)
		errx(1, "there is no display %d", index);

	*screen = (struct screen){
		.fd = fd,
		.connector = connector->connector_id,
		.crtc = resources->crtcs[index],
		.mode = connector->modes[0],
	};
	for (int i = 1; i < connector->count_modes; i++) {
		if (connector->modes[i].hdisplay < screen->mode.hdisplay)
			screen->mode = connector->modes[i];
	}
	screen->buffers[0] = make_buffer(screen);
	screen->buffers[1] = make_buffer(screen);
	drmModeFreeConnector(connector);
	drmModeFreeResources(resources);
}

/* The first frame sets the mode. The others are page flips. */
void screen_submit(struct screen *screen)
{
	uint32_t buffer = screen->buffers[screen->frames % 2];

	if (screen->frames++)
		must(drmModePageFlip(screen->fd, screen->crtc, buffer,
				     DRM_MODE_PAGE_FLIP_EVENT, NULL),
		     "flip");
	else
		must(drmModeSetCrtc(screen->fd, screen->crtc, buffer, 0, 0,
				    &screen->connector, 1, &screen->mode),
		     "modeset");
}

/* Returns the kernel's time for the flip, in CLOCK_MONOTONIC us; 0 for a modeset. */
uint64_t screen_wait(struct screen *screen)
{
	struct drm_event_vblank event = {};

	if (screen->frames > 1)
		must(read(screen->fd, &event, sizeof(event)), "flip event");
	return event.tv_sec * 1000000ULL + event.tv_usec;
}
