// SPDX-License-Identifier: GPL-2.0
/*
 * Reads the inspector's rows: see layer/inspector/rows.h. A command may start several
 * processes that draw. The kernel says whose each piece is, and the first to finish
 * the frame is taken.
 */
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "base/error.h"
#include "base/map.h"
#include "inspection/inspection.h"

#define PIECE_BYTES 65536

/* The first @searched of its @pending bytes hold no row's end. */
struct sender {
	DECLARE_VEC(char, pending);
	size_t searched;
	struct inspection inspection;
};

static void sender_free(void *data)
{
	struct sender *sender = data;

	inspection_free(&sender->inspection);
	free(sender->pending.items);
	free(sender);
}

static ssize_t receive(int socket, void *bytes, pid_t *pid)
{
	union {
		struct cmsghdr header;
		char room[CMSG_SPACE(sizeof(struct ucred))];
	} control;
	struct iovec piece = { bytes, PIECE_BYTES };
	struct msghdr message = { .msg_iov = &piece,
				  .msg_iovlen = 1,
				  .msg_control = &control,
				  .msg_controllen = sizeof(control) };
	ssize_t size = recvmsg(socket, &message, 0);
	struct ucred sender = {};

	if (size > 0 && CMSG_FIRSTHDR(&message))
		memcpy(&sender, CMSG_DATA(&control.header), sizeof(sender));
	*pid = sender.pid;
	return size;
}

/* Returns whether the frame's own row, which is the last, has come. */
static bool take(struct sender *sender, const char *bytes, size_t size)
{
	size_t start = 0;
	bool is_done = false;
	char *pending, *end;

	pending = vec_reserve(&sender->pending, size);
	memcpy(pending + sender->pending.count, bytes, size);
	sender->pending.count += size;
	while (!is_done &&
	       (end = memmem(pending + sender->searched,
			     sender->pending.count - sender->searched, "\0",
			     2))) {
		struct props row = {};

		props_add(&row, pending + start, end + 1 - pending - start);
		vec_push(&sender->inspection.rows, row);
		is_done = row_is(&row, "frame");
		start = end + 2 - pending;
		sender->searched = start;
	}
	vec_drop_front(&sender->pending, start);
	sender->searched = MAX(sender->pending.count, 1) - 1;
	return is_done;
}

/* @socket has SO_PASSCRED. If no process finishes the frame, *@pid is 0. */
int inspection_receive(struct inspection *inspection, int socket, pid_t *pid)
{
	static char bytes[PIECE_BYTES];
	struct map senders = {};
	size_t total = 0;
	ssize_t size;
	int err = 0;

	while (!err && (size = receive(socket, bytes, pid))) {
		struct sender *sender = map_get(&senders, *pid);

		if (size < 0) {
			err = fail("cannot hear from the command: %m");
			break;
		}
		if (!sender) {
			sender = xcalloc(1, sizeof(*sender));
			map_put(&senders, *pid, sender);
		}
		if (take(sender, bytes, size)) {
			*inspection = sender->inspection;
			sender->inspection = (struct inspection){};
			inspection_sum_up(inspection);
			break;
		}
		total += size;
		if (total >> 20 >= INSPECTION_MAX_MIB)
			err = fail(
				"the frame's calls and shaders are over %d MiB",
				INSPECTION_MAX_MIB);
	}
	map_free(&senders, sender_free);
	return err;
}
