// SPDX-License-Identifier: GPL-2.0
#include <sys/stat.h>
#include <unistd.h>

#include "commands/progress.h"

#define PERIOD_NS (300 * NS_PER_MS)
#define WIDTH 40

/* Whether it can be shown while @out is written. A pipe may lead to the terminal. */
bool progress_suits(FILE *out)
{
	struct stat info;

	return !fstat(fileno(out), &info) && S_ISREG(info.st_mode);
}

void progress_start(struct progress *progress, int fd)
{
	struct stat info;

	*progress = (struct progress){ .due_ns = monotonic_ns() + PERIOD_NS };
	if (!fstat(fd, &info) && S_ISREG(info.st_mode))
		progress->size = info.st_size;
}

/* A job in the background leaves the terminal alone. */
void progress_add(void *data, size_t bytes)
{
	struct progress *progress = data;

	progress->done += bytes;
	if (monotonic_ns() < progress->due_ns)
		return;
	progress->due_ns = monotonic_ns() + PERIOD_NS;
	if (tcgetpgrp(STDERR_FILENO) != getpgrp())
		return;

	if (progress->done <= progress->size)
		fprintf(stderr, "\rgpuprofctl: %.0f%% read",
			100.0 * (double)progress->done /
				(double)progress->size);
	else
		fprintf(stderr, "\rgpuprofctl: %.1f MB read",
			(double)progress->done / 1e6);
	fflush(stderr);
	progress->is_shown = true;
}

void progress_end(struct progress *progress)
{
	if (progress->is_shown) {
		fprintf(stderr, "\r%*s\r", WIDTH, "");
		fflush(stderr);
	}
	progress->is_shown = false;
}
