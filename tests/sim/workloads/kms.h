/* SPDX-License-Identifier: GPL-2.0 */
#ifndef WORKLOADS_KMS_H
#define WORKLOADS_KMS_H

#include <xf86drm.h>
#include <xf86drmMode.h>

#include "common.h"

/* One display of /dev/dri/card0, with two buffers. */
struct screen {
	int fd;
	uint32_t connector;
	uint32_t crtc;
	drmModeModeInfo mode;
	uint32_t buffers[2];
	unsigned int frames;
};

int kms_open(void);
void screen_open(struct screen *screen, int fd, int index);
void screen_submit(struct screen *screen);
uint64_t screen_wait(struct screen *screen);

#endif
