// SPDX-License-Identifier: GPL-2.0
/*
 * A client of etnaviv. See load.c. It also has:
 *
 *	perfmon COUNT	jobs whose shader instructions etnaviv's own perfmon counts
 */
#include <etnaviv_drm.h>
#include <sys/mman.h>
#include <xf86drm.h>

#include "vivante.h"

#define WAIT_S 30
#define SHADER_DOMAIN 2
#define PS_INSTRUCTIONS_SIGNAL 1

static int fd;
static uint32_t pipe_number, last_fence;

void client_open(unsigned int gpu)
{
	fd = (int)must(drmOpenWithType("etnaviv", NULL, DRM_NODE_RENDER),
		       "etnaviv");
	pipe_number = gpu;
}

static uint32_t allocate(size_t bytes)
{
	struct drm_etnaviv_gem_new object = { .size = bytes,
					      .flags = ETNA_BO_WC };

	must(drmIoctl(fd, DRM_IOCTL_ETNAVIV_GEM_NEW, &object), "allocate");
	return object.handle;
}

void client_allocate(size_t bytes)
{
	allocate(bytes);
}

static void submit(struct drm_etnaviv_gem_submit *request,
		   const struct job *job)
{
	uint32_t words[VIVANTE_JOB_WORDS];

	/* etnaviv lets no unknown command through, but it gives up on a long one. */
	vivante_write_job(words,
			  job->hangs ? &(struct job){ .us = UINT32_MAX } : job);
	request->pipe = pipe_number;
	request->exec_state = ETNA_PIPE_3D;
	request->stream = (uintptr_t)words;
	request->stream_size = sizeof(words);
	must(drmIoctl(fd, DRM_IOCTL_ETNAVIV_GEM_SUBMIT, request), "submit");
	request->stream = 0;
	last_fence = request->fence;
}

void client_submit(const struct job *job)
{
	submit(&(struct drm_etnaviv_gem_submit){}, job);
}

void client_wait(void)
{
	struct drm_etnaviv_wait_fence wait = { .pipe = pipe_number,
					       .fence = last_fence };
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	wait.timeout.tv_sec = now.tv_sec + WAIT_S;
	must(drmIoctl(fd, DRM_IOCTL_ETNAVIV_WAIT_FENCE, &wait), "wait");
}

/* Prints what perfmon counted for each job, and then what each planted. */
static void run_perfmon(const char *count)
{
	struct drm_etnaviv_gem_info info = { .handle = allocate(4096) };
	struct drm_etnaviv_gem_submit_bo object = {
		.flags = ETNA_SUBMIT_BO_WRITE, .handle = info.handle
	};
	const uint32_t *results;

	must(drmIoctl(fd, DRM_IOCTL_ETNAVIV_GEM_INFO, &info), "info");
	results =
		mmap(NULL, 4096, PROT_READ, MAP_SHARED, fd, (off_t)info.offset);
	if (results == MAP_FAILED)
		err(1, "mmap");

	for (uint32_t i = 1; i <= to_number(count); i++) {
		const struct drm_etnaviv_gem_submit_pmr reads[] = {
			{ ETNA_PM_PROCESS_PRE, SHADER_DOMAIN, 0,
			  PS_INSTRUCTIONS_SIGNAL, i, 1, 0 },
			{ ETNA_PM_PROCESS_POST, SHADER_DOMAIN, 0,
			  PS_INSTRUCTIONS_SIGNAL, i, 2, 0 },
		};

		submit(
			&(struct drm_etnaviv_gem_submit){
				.nr_bos = 1,
				.bos = (uintptr_t)&object,
				.nr_pmrs = ARRAY_SIZE(reads),
				.pmrs = (uintptr_t)reads },
			&(struct job){ .us = 2000, .weight = 1000 });
		while (__atomic_load_n(results, __ATOMIC_ACQUIRE) != i)
			usleep(1000);
		printf("%u\n", results[2] - results[1]);
	}
	print_counts(1000);
}

const struct extra client_extras[] = { { "perfmon", run_perfmon }, {} };
