// SPDX-License-Identifier: GPL-2.0
/*
 * Preloaded, it stands in for /dev/gpuprof-marks. Each frame becomes a line of JSON
 * in the file "frames", with what its process told since the last. With
 * $FRAMES, it ends the process after that many.
 */
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "gpuprof_marks.h"

static const char *const names[GPUPROF_SUMS] = {
	"calls",      "states",	  "draws",	   "points",	"lines",
	"triangles",  "textures", "texture_bytes", "buffers",	"buffer_bytes",
	"compiles",   "links",	  "submits",	   "pipelines", "passes",
	"paths",      "fills",	  "strokes",	   "draw_ns",	"upload_ns",
	"compile_ns", "link_ns",  "submit_ns",	   "swap_ns",	"finish_ns",
	"pass_ns"
};

static ino_t inode;

static struct frame {
	pid_t pid;
	unsigned int writes;
	__u32 unknown;
	unsigned long long sums[GPUPROF_SUMS];
	char programs[4096];
	char notes[4096];
	unsigned int timed_passes;
} frame;

int open(const char *path, int flags, ...)
{
	struct stat status;
	va_list arguments;
	int mode, fd;

	va_start(arguments, flags);
	mode = va_arg(arguments, int);
	va_end(arguments);
	if (strcmp(path, "/dev/" GPUPROF_MARKS_DEVICE) != 0)
		return openat(AT_FDCWD, path, flags, mode);

	fd = openat(AT_FDCWD, "frames", flags | O_CREAT | O_APPEND, 0600);
	fstat(fd, &status);
	inode = status.st_ino;
	return fd;
}

static void take_calls(const char *data)
{
	struct gpuprof_mark_calls calls;

	memcpy(&calls, data, sizeof(calls));
	data += sizeof(calls);
	frame.unknown |= ~calls.known;
	frame.timed_passes += calls.passes;
	for (int i = 0; i < GPUPROF_SUMS; i++) {
		__u64 sum;

		if (calls.given >> i & 1) {
			memcpy(&sum, data, sizeof(sum));
			data += sizeof(sum);
			frame.sums[i] += sum;
		}
	}
	for (__u32 i = 0; i < calls.programs; i++)
		sprintf(strchr(frame.programs, 0), "%s%u",
			*frame.programs ? "," : "", ((const __u32 *)data)[i]);
}

static void put_frame(int fd)
{
	static unsigned long count;
	const char *most = getenv("FRAMES");
	char line[16384], *end = line;

	end += sprintf(
		end,
		"{\"pid\":%d,\"writes\":%u,\"programs\":[%s],\"notes\":\"%s\",\"timed_passes\":%u",
		frame.pid, frame.writes, frame.programs, frame.notes,
		frame.timed_passes);
	for (int i = 0; i < GPUPROF_SUMS; i++) {
		if (!(frame.unknown >> i & 1))
			end += sprintf(end, ",\"%s\":%llu", names[i],
				       frame.sums[i]);
	}
	syscall(SYS_write, fd, line, stpcpy(end, "}\n") - line);
	frame = (struct frame){};
	if (most && ++count == strtoul(most, NULL, 10))
		exit(0);
}

static void take(int fd, const struct gpuprof_mark *mark)
{
	size_t skip = sizeof(struct gpuprof_mark_range);

	if (mark->kind == GPUPROF_MARK_CALLS)
		take_calls(mark->data);
	else if (mark->kind == GPUPROF_MARK_FRAME)
		put_frame(fd);
	else if (mark->kind == GPUPROF_MARK_RANGE)
		sprintf(strchr(frame.notes, 0), "%.*s ",
			(int)(mark->length - skip), mark->data + skip);
	else if (mark->kind == GPUPROF_MARK_OPEN ||
		 mark->kind == GPUPROF_MARK_CLOSE)
		sprintf(strchr(frame.notes, 0),
			mark->kind == GPUPROF_MARK_OPEN ? "OPEN " : "CLOSE ");
}

ssize_t write(int fd, const void *bytes, size_t size)
{
	const struct gpuprof_mark *mark;
	struct stat status;

	if (fstat(fd, &status) || status.st_ino != inode ||
	    !S_ISREG(status.st_mode))
		return syscall(SYS_write, fd, bytes, size);

	if (frame.pid != getpid())
		frame = (struct frame){ .pid = getpid() };
	frame.writes++;
	for (size_t at = 0; at < size;
	     at += sizeof(*mark) + (mark->length + 3UL) / 4 * 4) {
		mark = (const void *)((const char *)bytes + at);
		take(fd, mark);
	}
	return (ssize_t)size;
}
