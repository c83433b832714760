// SPDX-License-Identifier: MIT
/* Writes marks to the module, if that is loaded. Nothing here changes errno. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "layer/batch.h"

/* A program may close what it did not open. Its next files must not get our marks. */
#define LEAST_FD 900

static _Atomic int device = -1;

/* Once there are threads, growing the table of files takes a grace period. */
__attribute__((constructor)) static void make_room(void)
{
	int saved = errno, fd = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, LEAST_FD);

	if (fd >= 0)
		close(fd);
	errno = saved;
}

static void open_device(void)
{
	int fd = open("/dev/" GPUPROF_MARKS_DEVICE, O_WRONLY | O_CLOEXEC);
	int moved = fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, LEAST_FD);
	int none = -1;

	if (moved >= 0) {
		close(fd);
		fd = moved;
	}
	if (fd >= 0 && !atomic_compare_exchange_strong(&device, &none, fd))
		close(fd);
}

/* The module may be loaded later, so it is looked for each second. */
bool batch_has_reader(void)
{
	static _Atomic uint64_t next_try_ns;
	int saved = errno;

	if (device < 0 && now_ns() >= next_try_ns) {
		open_device();
		next_try_ns = device < 0 ? now_ns() + NS_PER_S : 0;
	}
	errno = saved;
	return device >= 0;
}

void batch_begin(struct batch *batch, enum gpuprof_mark_kind kind)
{
	batch->last = (batch->size + 3) & ~3UL;
	batch->size = batch->last + sizeof(struct gpuprof_mark);
	*(struct gpuprof_mark *)(batch->bytes + batch->last) =
		(struct gpuprof_mark){ .kind = kind };
}

/* Adds to the latest mark. */
void batch_put(struct batch *batch, const void *bytes, size_t size)
{
	memcpy(batch->bytes + batch->size, bytes, size);
	batch->size += size;
	((struct gpuprof_mark *)(batch->bytes + batch->last))->length += size;
}

void batch_send(const struct batch *batch)
{
	int saved = errno;

	while (batch_has_reader() &&
	       write(device, batch->bytes, batch->size) < 0 && errno == EBADF)
		device = -1;
	errno = saved;
}
