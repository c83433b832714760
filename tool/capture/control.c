// SPDX-License-Identifier: GPL-2.0
/* The netlink client. */
#include <errno.h>
#include <fcntl.h>
#include <netlink/genl/ctrl.h>
#include <netlink/genl/genl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "capture/control.h"

#define NO_MODULE \
	"the gpuprof module is not loaded: run 'modprobe gpuprof' or 'insmod gpuprof.ko'"
#define NO_PERMISSION "permission denied: run as root, or with CAP_PERFMON"

/* Room for the longest request: a path, and every counter of every GPU. */
#define REQUEST_BYTES             \
	(2 * GPUPROF_OUTPUT_MAX + \
	 GPUPROF_MAX_GPUS * 4 * (GPUPROF_MAX_COUNTERS + 8))

/* A second for the last jobs; the rest is for a slow disk. */
#define PATIENCE_S 30

typedef void (*reply_parser)(void *reply, struct nlmsghdr *message);

struct control {
	struct nl_sock *socket;
	int family;
	reply_parser parse;
	void *reply;
	int refusal; /* the errno of the last request */
};

static int on_reply(struct nl_msg *message, void *data)
{
	struct control *control = data;

	if (control->reply)
		control->parse(control->reply, nlmsg_hdr(message));
	return NL_OK;
}

static void take_status(void *status, struct nlmsghdr *message)
{
	status_parse(status, message);
}

static const char *remedy(int refusal)
{
	switch (refusal) {
	case EBUSY:
		return ": end it with 'gpuprofctl stop'";
	case EEXIST:
		return ": keep it with 'gpuprofctl dump --format capture -o FILE', or drop it with --discard";
	case ENOMEM:
		return ": ask for less with --buffer-kb";
	default:
		return "";
	}
}

static int on_refusal(struct sockaddr_nl *peer, struct nlmsgerr *error,
		      void *data)
{
	/* libnl passes the payload. With NETLINK_CAP_ACK, attributes follow it. */
	struct nlmsghdr *header = (void *)((char *)error - NLMSG_HDRLEN);
	struct control *control = data;
	struct nlattr *why = NULL;

	if (header->nlmsg_flags & NLM_F_ACK_TLVS)
		why = nlmsg_find_attr(header, sizeof(*error),
				      NLMSGERR_ATTR_MSG);

	control->refusal = -error->error;
	if (control->refusal == EPERM)
		error_set(NO_PERMISSION);
	else if (why)
		error_set("%s%s", nla_get_string(why),
			  remedy(control->refusal));
	else
		error_set("the module refused: %s", strerror(control->refusal));
	return NL_STOP;
}

void control_close(struct control *control)
{
	if (control)
		nl_socket_free(control->socket);
	free(control);
}

static int connect_to_module(struct control *control)
{
	int err = control->socket ? genl_connect(control->socket) : -NLE_NOMEM;
	int fd = err ? -1 : nl_socket_get_fd(control->socket);
	const int on = 1;

	if (err)
		return fail("cannot open a netlink socket: %s",
			    nl_geterror(err));

	control->family = genl_ctrl_resolve(control->socket, GPUPROF_GENL_NAME);
	if (control->family < 0)
		return fail(NO_MODULE);

	if (setsockopt(fd, SOL_NETLINK, NETLINK_EXT_ACK, &on, sizeof(on)) ||
	    setsockopt(fd, SOL_NETLINK, NETLINK_CAP_ACK, &on, sizeof(on)))
		return fail("cannot set up the netlink socket: %m");
	nl_socket_enable_msg_peek(control->socket);
	nl_socket_modify_cb(control->socket, NL_CB_VALID, NL_CB_CUSTOM,
			    on_reply, control);
	nl_socket_modify_err_cb(control->socket, NL_CB_CUSTOM, on_refusal,
				control);
	return 0;
}

struct control *control_open(void)
{
	struct control *control = xcalloc(1, sizeof(*control));

	control->socket = nl_socket_alloc();
	if (connect_to_module(control)) {
		control_close(control);
		return NULL;
	}
	return control;
}

static struct nl_msg *new_request(const struct control *control,
				  enum gpuprof_cmd command)
{
	struct nl_msg *message = nlmsg_alloc_size(REQUEST_BYTES);

	if (message &&
	    !genlmsg_put(message, NL_AUTO_PORT, NL_AUTO_SEQ, control->family, 0,
			 0, command, GPUPROF_GENL_VERSION)) {
		nlmsg_free(message);
		return NULL;
	}
	return message;
}

/* Sends and frees @message, unless building it gave @err. */
static int exchange(struct control *control, struct nl_msg *message, int err,
		    reply_parser parse, void *reply)
{
	control->parse = parse;
	control->reply = reply;
	control->refusal = 0;
	if (err)
		err = -NLE_NOMEM;
	else
		err = nl_send_auto(control->socket, message);
	nlmsg_free(message);

	if (err >= 0 && reply)
		err = nl_recvmsgs_default(control->socket);
	if (err >= 0)
		err = nl_wait_for_ack(control->socket);
	control->reply = NULL;

	if (err < 0 && !control->refusal)
		return fail("cannot talk to the module: %s", nl_geterror(err));
	return err < 0 ? -1 : 0;
}

static int transact(struct control *control, struct nl_msg *message, int err,
		    struct status *reply)
{
	return exchange(control, message, err, take_status, reply);
}

int control_get(struct control *control, struct status *status)
{
	struct nl_msg *message = new_request(control, GPUPROF_CMD_GET);

	return transact(control, message, !message, status);
}

/* With no @selection, turns off the GPUs that have none. */
static int put_selection(struct nl_msg *message,
			 const struct gpu_selection *selection)
{
	struct nlattr *nest =
		nla_nest_start(message, GPUPROF_A_COUNTERS | NLA_F_NESTED);
	const struct gpu_selection none = {};
	const struct gpu_selection *given = selection ? selection : &none;

	return !nest ||
	       (selection &&
		nla_put_u32(message, GPUPROF_A_COUNTERS_GPU, selection->gpu)) ||
	       nla_put(message, GPUPROF_A_COUNTERS_IDS,
		       (int)(given->ids.list.count * sizeof(uint32_t)),
		       given->ids.list.items) ||
	       nla_nest_end(message, nest);
}

static int put_request(struct nl_msg *message, const struct request *request)
{
	const uint32_t numbers[] = {
		[GPUPROF_A_FRAME_FIRST] = request->frame_first,
		[GPUPROF_A_FRAME_LAST] = request->frame_last,
		[GPUPROF_A_BOUNDARY] = request->boundary,
		[GPUPROF_A_PID] = request->pid,
		[GPUPROF_A_SAMPLE_HZ] = request->sample_hz,
		[GPUPROF_A_BUFFER_KB] = request->buffer_kb,
	};

	for (size_t type = 0; type < ARRAY_SIZE(numbers); type++) {
		if (numbers[type] &&
		    nla_put_u32(message, (int)type, numbers[type]))
			return -1;
	}
	vec_for_each(selection, &request->selections) {
		if (put_selection(message, selection))
			return -1;
	}
	return (request->only_selected && put_selection(message, NULL)) ||
	       (request->duration_ns &&
		nla_put_u64(message, GPUPROF_A_DURATION_NS,
			    request->duration_ns)) ||
	       (request->flight_ns && nla_put_u64(message, GPUPROF_A_FLIGHT_NS,
						  request->flight_ns)) ||
	       (request->pin_clock &&
		nla_put_flag(message, GPUPROF_A_PIN_CLOCK)) ||
	       (request->process &&
		nla_put_string(message, GPUPROF_A_PROCESS, request->process)) ||
	       (request->output &&
		nla_put_string(message, GPUPROF_A_OUTPUT, request->output)) ||
	       (request->app_control &&
		nla_put_flag(message, GPUPROF_A_APP_CONTROL)) ||
	       (request->command && nla_put_flag(message, GPUPROF_A_COMMAND)) ||
	       (request->discard && nla_put_flag(message, GPUPROF_A_DISCARD)) ||
	       (request->lift_guard &&
		nla_put_flag(message, GPUPROF_A_LIFT_GUARD)) ||
	       nla_put_u32(message, GPUPROF_A_DRAIN_FD, request->drain_fd);
}

int control_start(struct control *control, const struct request *request,
		  uint32_t *session_id)
{
	struct nl_msg *message = new_request(control, GPUPROF_CMD_START);
	struct status reply = {};
	int err = transact(control, message,
			   !message || put_request(message, request), &reply);

	*session_id = reply.session_id;
	status_free(&reply);
	return err;
}

/* A session that is over already is no error. */
int control_stop(struct control *control, uint32_t session_id)
{
	struct nl_msg *message = new_request(control, GPUPROF_CMD_STOP);
	int err =
		transact(control, message,
			 !message || nla_put_u32(message, GPUPROF_A_SESSION_ID,
						 session_id),
			 NULL);

	return control->refusal == ESRCH ? 0 : err;
}

int control_mark(struct control *control, const char *text)
{
	struct nl_msg *message = new_request(control, GPUPROF_CMD_MARK);

	return transact(control, message,
			!message ||
				nla_put_string(message, GPUPROF_A_TEXT, text),
			NULL);
}

int control_lend(struct control *control)
{
	struct nl_msg *message = new_request(control, GPUPROF_CMD_LEND);

	return transact(control, message, !message, NULL);
}

int control_snapshot(struct control *control, uint32_t *number)
{
	struct nl_msg *message = new_request(control, GPUPROF_CMD_SNAPSHOT);
	struct status reply = {};
	int err = transact(control, message, !message, &reply);

	*number = reply.snapshot;
	status_free(&reply);
	if (control->refusal == ESRCH)
		error_set("%s: begin one with 'gpuprofctl start --flight 10s'",
			  error_text());
	return err;
}

/* It has a @path or a @trouble. */
int control_report(struct control *control, const char *path,
		   const char *trouble, uint32_t snapshot)
{
	struct nl_msg *message = new_request(control, GPUPROF_CMD_REPORT);

	return transact(
		control, message,
		!message ||
			nla_put_string(message,
				       path ? GPUPROF_A_OUTPUT : GPUPROF_A_TEXT,
				       path ? path : trouble) ||
			nla_put_u32(message, GPUPROF_A_SNAPSHOT, snapshot),
		NULL);
}

/* Returns how many there were. */
static size_t get_numbers(uint64_t *numbers, size_t most,
			  struct nlmsghdr *message, int type)
{
	return nla_memcpy(numbers, nlmsg_find_attr(message, GENL_HDRLEN, type),
			  (int)(most * sizeof(*numbers))) /
	       sizeof(*numbers);
}

static void take_clock(void *reply, struct nlmsghdr *message)
{
	struct clock *clock = reply;

	clock->count = get_numbers(clock->levels, GPUPROF_LEVELS_MAX, message,
				   GPUPROF_A_LEVELS);
	get_numbers(&clock->hz, 1, message, GPUPROF_A_HZ);
	get_numbers(&clock->floor_hz, 1, message, GPUPROF_A_FLOOR_HZ);
	get_numbers(&clock->ceiling_hz, 1, message, GPUPROF_A_CEILING_HZ);
}

/* With @bounds, it first sets the floor and the ceiling to them. */
int control_clock(struct control *control, uint32_t gpu, const uint64_t *bounds,
		  struct clock *clock)
{
	struct nl_msg *message = new_request(control, GPUPROF_CMD_CLOCK);
	int err = !message || nla_put_u32(message, GPUPROF_A_INDEX, gpu) ||
		  (bounds &&
		   (nla_put_u64(message, GPUPROF_A_FLOOR_HZ, bounds[0]) ||
		    nla_put_u64(message, GPUPROF_A_CEILING_HZ, bounds[1])));

	return exchange(control, message, err, take_clock, clock);
}

static void take_memory(void *bytes, struct nlmsghdr *message)
{
	get_numbers(bytes, GPUPROF_POOLS, message, GPUPROF_A_BYTES);
}

/* Sets @bytes for each enum gpuprof_pool. */
int control_memory(struct control *control, uint32_t gpu, uint32_t pid,
		   uint64_t *bytes)
{
	struct nl_msg *message = new_request(control, GPUPROF_CMD_MEMORY);
	int err = !message || nla_put_u32(message, GPUPROF_A_INDEX, gpu) ||
		  nla_put_u32(message, GPUPROF_A_PID, pid);

	return exchange(control, message, err, take_memory, bytes);
}

static void take_pid(void *pid, struct nlmsghdr *message)
{
	nla_memcpy(pid, nlmsg_find_attr(message, GENL_HDRLEN, GPUPROF_A_PID),
		   sizeof(uint32_t));
}

/* Changes *@pid to what it is outside any container. */
int control_outer_pid(struct control *control, uint32_t *pid)
{
	struct nl_msg *message = new_request(control, GPUPROF_CMD_PID);

	return exchange(control, message,
			!message || nla_put_u32(message, GPUPROF_A_PID, *pid),
			take_pid, pid);
}

static struct control *listen_for_events(void)
{
	struct control *events = control_open();
	int group;

	if (!events)
		return NULL;

	group = genl_ctrl_resolve_grp(events->socket, GPUPROF_GENL_NAME,
				      GPUPROF_GENL_GROUP);
	if (group < 0 || nl_socket_add_membership(events->socket, group)) {
		error_set("cannot listen to the module's events");
		control_close(events);
		return NULL;
	}
	nl_socket_disable_seq_check(events->socket);
	return events;
}

/* Waits until the session's drain has finished, or has answered any @snapshot. */
int control_wait(struct control *control, uint32_t session_id,
		 uint32_t snapshot)
{
	struct control *events = listen_for_events();
	struct status status = {};
	struct pollfd ready = { .events = POLLIN };
	int err;

	if (!events)
		return -1;
	events->parse = take_status;
	events->reply = &status;
	ready.fd = nl_socket_get_fd(events->socket);

	err = control_get(control, &status);
	while (!err && status.session_id == session_id &&
	       (!snapshot || status.snapshot < snapshot) &&
	       (status_is_running(&status) || status.draining)) {
		if (poll(&ready, 1, PATIENCE_S * 1000) <= 0 ||
		    nl_recvmsgs_default(events->socket))
			err = fail(
				"the capture is not finished after %d s: its writer may be stalled; see 'gpuprofctl status'",
				PATIENCE_S);
	}
	status_free(&status);
	control_close(events);
	return err;
}

int control_open_device(const char *path, int flags)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC | flags);

	if (fd >= 0)
		return fd;
	if (errno == EPERM || errno == EACCES)
		return fail(NO_PERMISSION);
	return fail("cannot open %s: %m", path);
}

/* As control_get(), for a command that needs nothing more of the module. */
int control_ask(struct status *status)
{
	struct control *control = control_open();
	int err = control ? control_get(control, status) : -1;

	control_close(control);
	return err;
}
