// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: garble netlink|marks SEED COUNT
 *
 * Sends the module random messages or batches of marks, most of them nearly right.
 * It prints as JSON how many were accepted and how many refused.
 */
#include <fcntl.h>
#include <netlink/genl/ctrl.h>
#include <netlink/genl/genl.h>

#include "common.h"
#include "gpuprof_marks.h"
#include "gpuprof_netlink.h"
#include "gpuprof_stream.h"

/* The attributes that each command takes. */
static const uint8_t takes[][16] = {
	[GPUPROF_CMD_START] = { GPUPROF_A_FRAME_FIRST, GPUPROF_A_FRAME_LAST,
				GPUPROF_A_DURATION_NS, GPUPROF_A_APP_CONTROL,
				GPUPROF_A_BOUNDARY, GPUPROF_A_PROCESS,
				GPUPROF_A_PID, GPUPROF_A_COMMAND,
				GPUPROF_A_SAMPLE_HZ, GPUPROF_A_BUFFER_KB,
				GPUPROF_A_COUNTERS, GPUPROF_A_DRAIN_FD,
				GPUPROF_A_OUTPUT, GPUPROF_A_LIFT_GUARD,
				GPUPROF_A_PIN_CLOCK, GPUPROF_A_FLIGHT_NS },
	[GPUPROF_CMD_STOP] = { GPUPROF_A_SESSION_ID },
	[GPUPROF_CMD_MARK] = { GPUPROF_A_TEXT },
	[GPUPROF_CMD_REPORT] = { GPUPROF_A_OUTPUT, GPUPROF_A_TEXT,
				 GPUPROF_A_SNAPSHOT },
	[GPUPROF_CMD_CLOCK] = { GPUPROF_A_INDEX, GPUPROF_A_FLOOR_HZ,
				GPUPROF_A_CEILING_HZ },
	[GPUPROF_CMD_MEMORY] = { GPUPROF_A_INDEX, GPUPROF_A_PID },
	[GPUPROF_CMD_PID] = { GPUPROF_A_PID },
};

static unsigned int pick(unsigned int count)
{
	return lrand48() % count;
}

static uint64_t any_number(void)
{
	const uint64_t edges[] = {
		0,	   1,	       getpid(),  200000000,
		INT32_MAX, UINT32_MAX, INT64_MAX, UINT64_MAX
	};

	return pick(2) ? edges[pick(ARRAY_SIZE(edges))] : pick(1U << pick(15));
}

static void scramble(void *bytes, size_t size, unsigned int changes)
{
	while (size && changes--)
		((uint8_t *)bytes)[pick(size)] = pick(256);
}

static void put_counters(struct nl_msg *message)
{
	struct nlattr *nest =
		nla_nest_start(message, GPUPROF_A_COUNTERS | NLA_F_NESTED);
	uint32_t ids[GPUPROF_MAX_COUNTERS + 1];

	for (size_t i = 0; i < ARRAY_SIZE(ids); i++)
		ids[i] = GPUPROF_COUNTER_ID(pick(5), pick(70));
	if (pick(2))
		nla_put_u32(message, GPUPROF_A_COUNTERS_GPU,
			    pick(4) ? pick(9) : any_number());
	nla_put(message, GPUPROF_A_COUNTERS_IDS,
		pick(4) ? 4 * (int)pick(40) : (int)pick(sizeof(ids) + 1), ids);
	nla_nest_end(message, nest);
}

static void put_attribute(struct nl_msg *message, int type, int device)
{
	static char text[GPUPROF_OUTPUT_MAX + 8];

	switch (type) {
	case GPUPROF_A_APP_CONTROL:
	case GPUPROF_A_COMMAND:
	case GPUPROF_A_LIFT_GUARD:
	case GPUPROF_A_PIN_CLOCK:
		nla_put_flag(message, type);
		break;
	case GPUPROF_A_DURATION_NS:
	case GPUPROF_A_FLIGHT_NS:
	case GPUPROF_A_FLOOR_HZ:
	case GPUPROF_A_CEILING_HZ:
		nla_put_u64(message, type, any_number());
		break;
	case GPUPROF_A_PROCESS:
	case GPUPROF_A_OUTPUT:
	case GPUPROF_A_TEXT:
		memset(text, '%', sizeof(text));
		text[pick(4) ? pick(300) : pick(sizeof(text))] = '\0';
		nla_put_string(message, type, text);
		break;
	case GPUPROF_A_COUNTERS:
		put_counters(message);
		break;
	case GPUPROF_A_DRAIN_FD:
		nla_put_u32(message, type,
			    pick(4) ? (uint64_t)device : any_number());
		break;
	default:
		nla_put_u32(message, type, any_number());
	}
}

/* A session that starts with the open device as its drain loses it again at once. */
static bool send_message(struct nl_sock *socket, int family)
{
	unsigned int command = pick(4) ? pick(ARRAY_SIZE(takes) + 1) :
					 GPUPROF_CMD_START;
	int device = (int)must(
		open("/dev/" GPUPROF_DEVICE, O_RDONLY | O_NONBLOCK), "open");
	const uint8_t *types = takes[command % ARRAY_SIZE(takes)];
	size_t count = strnlen((const char *)types, sizeof(*takes));
	struct nl_msg *message = nlmsg_alloc_size(1 << 15);
	void *body = genlmsg_put(message, NL_AUTO_PORT, NL_AUTO_SEQ, family, 0,
				 0, command, GPUPROF_GENL_VERSION);
	char bytes[99];
	int result;

	if (command == GPUPROF_CMD_START)
		nla_put_flag(message, GPUPROF_A_DISCARD);
	for (unsigned int left = pick(5); left && count; left--)
		put_attribute(message,
			      pick(20) ? types[pick(count)] :
					 (int)pick(GPUPROF_A_MAX + 2),
			      device);
	if (!pick(4))
		scramble(body, nlmsg_datalen(nlmsg_hdr(message)) - GENL_HDRLEN,
			 1 + pick(3));

	result = nl_send_sync(socket, message);
	/* A reply comes before the acknowledgement. */
	while (recv(nl_socket_get_fd(socket), bytes, sizeof(bytes),
		    MSG_DONTWAIT) > 0)
		;
	while (read(device, bytes, pick(sizeof(bytes))) > 0)
		;
	close(device);
	return result >= 0;
}

static bool send_marks(int device)
{
	static uint64_t words[GPUPROF_MARKS_BATCH_MAX / 4];
	char *batch = (char *)words;
	size_t size = 0;

	for (unsigned int left = 1 + pick(4);
	     left && size <= GPUPROF_MARKS_BATCH_MAX / 2; left--) {
		struct gpuprof_mark mark = {
			pick(10),
			pick(9) ? pick(280) : pick(GPUPROF_MARKS_BATCH_MAX + 9)
		};

		memcpy(batch + size, &mark, sizeof(mark));
		size += sizeof(mark);
		memset(batch + size, 1 + (int)pick(255), mark.length);
		if (mark.kind == GPUPROF_MARK_RANGE ||
		    mark.kind == GPUPROF_MARK_CALLS)
			memcpy(batch + size,
			       (uint64_t[]){ any_number(), any_number() },
			       2 * sizeof(uint64_t));
		size += (mark.length + 3) & ~3;
	}
	if (!pick(4))
		scramble(batch, size, 1 + pick(3));
	return write(device, batch, pick(9) ? size : pick(size + 1)) >= 0;
}

int main(int argc, char **argv)
{
	struct nl_sock *socket = nl_socket_alloc();
	unsigned long count, accepted = 0;
	int family, marks;

	if (argc != 4)
		errx(2, "usage: garble netlink|marks SEED COUNT");
	srand48((long)to_number(argv[2]));
	count = to_number(argv[3]);
	must(genl_connect(socket), "connect");
	family = (int)must(genl_ctrl_resolve(socket, GPUPROF_GENL_NAME),
			   "family");
	nl_socket_disable_seq_check(socket);
	nl_socket_enable_msg_peek(socket);
	marks = (int)must(open("/dev/" GPUPROF_MARKS_DEVICE, O_WRONLY),
			  "marks");

	for (unsigned long i = 0; i < count; i++)
		accepted += strcmp(argv[1], "marks") ?
				    send_message(socket, family) :
				    send_marks(marks);
	printf("{\"accepted\":%lu,\"refused\":%lu}\n", accepted,
	       count - accepted);
	nl_socket_free(socket);
	return 0;
}
