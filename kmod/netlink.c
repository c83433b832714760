// SPDX-License-Identifier: GPL-2.0
/* The generic netlink family. The protocol is in uapi/gpuprof_netlink.h. */
#include <linux/sizes.h>
#include <net/genetlink.h>

#include "governor.h"
#include "gpuprof_marks.h"
#include "marks.h"
#include "netlink.h"
#include "request.h"
#include "ring.h"
#include "session.h"
#include "source.h"
#include "stream.h"
#include "window.h"

#define STATUS_BYTES SZ_32K

static struct genl_family family;

/* Events stop before the family goes. Under gpuprof_lock. */
static bool is_registered;

static const struct nla_policy stop_policy[] = {
	[GPUPROF_A_SESSION_ID] = { .type = NLA_U32 },
};

static const struct nla_policy mark_policy[] = {
	[GPUPROF_A_TEXT] = { .type = NLA_NUL_STRING,
			     .len = GPUPROF_MARK_TEXT_MAX },
};

static const struct nla_policy report_policy[] = {
	[GPUPROF_A_OUTPUT] = { .type = NLA_NUL_STRING,
			       .len = GPUPROF_OUTPUT_MAX - 1 },
	[GPUPROF_A_TEXT] = { .type = NLA_NUL_STRING },
	[GPUPROF_A_SNAPSHOT] = { .type = NLA_U32 },
};

static const struct nla_policy clock_policy[] = {
	[GPUPROF_A_INDEX] = { .type = NLA_U32 },
	[GPUPROF_A_FLOOR_HZ] = { .type = NLA_U64 },
	[GPUPROF_A_CEILING_HZ] = { .type = NLA_U64 },
};

static const struct nla_policy memory_policy[] = {
	[GPUPROF_A_PID] = { .type = NLA_U32 },
	[GPUPROF_A_INDEX] = { .type = NLA_U32 },
};

static const struct nla_policy pid_policy[] = {
	[GPUPROF_A_PID] = { .type = NLA_U32 },
};

static const struct nla_policy empty_policy[] = {
	[GPUPROF_A_PAD] = { .type = NLA_REJECT },
};

static struct sk_buff *new_message(size_t size, u32 port, u32 seq, u8 cmd,
				   int (*put)(struct sk_buff *skb))
{
	struct sk_buff *skb = genlmsg_new(size, GFP_KERNEL);
	void *header;

	if (!skb)
		return ERR_PTR(-ENOMEM);

	header = genlmsg_put(skb, port, seq, &family, 0, cmd);
	if (!header || put(skb)) {
		nlmsg_free(skb);
		return ERR_PTR(-EMSGSIZE);
	}
	genlmsg_end(skb, header);
	return skb;
}

static int reply(struct genl_info *info, size_t size,
		 int (*put)(struct sk_buff *skb))
{
	struct sk_buff *skb = new_message(size, info->snd_portid, info->snd_seq,
					  info->genlhdr->cmd, put);

	return IS_ERR(skb) ? PTR_ERR(skb) : genlmsg_reply(skb, info);
}

void gpuprof_netlink_notify(void)
{
	struct sk_buff *skb;

	if (!is_registered)
		return;
	skb = new_message(NLMSG_DEFAULT_SIZE, 0, 0, GPUPROF_CMD_EVENT,
			  gpuprof_status_put_state);
	if (!IS_ERR(skb))
		genlmsg_multicast_allns(&family, skb, 0, 0);
}

static int do_get(struct sk_buff *skb, struct genl_info *info)
{
	return reply(info, STATUS_BYTES, gpuprof_status_put_all);
}

static int do_start(struct sk_buff *skb, struct genl_info *info)
{
	return gpuprof_request_start(skb, info) ?:
						  reply(info, NLMSG_DEFAULT_SIZE,
							gpuprof_status_put_state);
}

static int do_stop(struct sk_buff *skb, struct genl_info *info)
{
	u32 id = get_u32(info, GPUPROF_A_SESSION_ID);

	if (!gpuprof_session_is_running() || (id && id != gpuprof_session.id))
		return refuse(info, -ESRCH, "no session is running");
	gpuprof_window_close("stop");
	return 0;
}

static int do_mark(struct sk_buff *skb, struct genl_info *info)
{
	const struct nlattr *text = info->attrs[GPUPROF_A_TEXT];

	if (!text)
		return refuse(info, -EINVAL, "a mark needs its text");
	if (!gpuprof_session_is_running())
		return refuse(info, -ESRCH, "no session is running");
	if (gpuprof_window_state() != GPUPROF_STATE_OPEN)
		return refuse(info, -ESRCH, "the session's window is not open");

	local_irq_disable();
	gpuprof_mark_text(0, nla_data(text), strlen(nla_data(text)));
	local_irq_enable();
	return 0;
}

static int do_lend(struct sk_buff *skb, struct genl_info *info)
{
	gpuprof_session_lend();
	return 0;
}

static int put_snapshot(struct sk_buff *skb)
{
	return nla_put_u32(skb, GPUPROF_A_SNAPSHOT, gpuprof_session.snapshots);
}

static int do_snapshot(struct sk_buff *skb, struct genl_info *info)
{
	struct gpuprof_value record = {
		.head = { .size = sizeof(record), .type = GPUPROF_REC_SNAPSHOT }
	};

	if (gpuprof_window_state() != GPUPROF_STATE_OPEN ||
	    !gpuprof_session.settings->flight_ns)
		return refuse(info, -ESRCH, "no flight recorder is running");

	record.value = ++gpuprof_session.snapshots;
	gpuprof_record_copy(&record.head);
	return reply(info, NLMSG_DEFAULT_SIZE, put_snapshot);
}

static int do_report(struct sk_buff *skb, struct genl_info *info)
{
	struct gpuprof_session *session = &gpuprof_session;
	struct nlattr **attrs = info->attrs;

	if (!session->stream || !gpuprof_stream_is_drained(session->stream))
		return refuse(info, -ESRCH, "no session is being drained");

	if (attrs[GPUPROF_A_OUTPUT]) {
		kfree(session->settings->output);
		session->settings->output =
			nla_strdup(attrs[GPUPROF_A_OUTPUT], GFP_KERNEL);
	}
	session->trouble[0] = '\0';
	if (attrs[GPUPROF_A_TEXT])
		nla_strscpy(session->trouble, attrs[GPUPROF_A_TEXT],
			    sizeof(session->trouble));
	session->answered =
		max(session->answered, get_u32(info, GPUPROF_A_SNAPSHOT));
	gpuprof_netlink_notify();
	return 0;
}

/* What the reply is to hold. Under gpuprof_lock. */
static struct gpuprof_levels levels;
static struct gpuprof_bounds bounds;
static u32 outer_pid;
static u64 hz, bytes[GPUPROF_POOLS];

static struct gpuprof_gpu *get_gpu(struct genl_info *info)
{
	u32 index = get_u32(info, GPUPROF_A_INDEX);

	if (index < gpuprof_gpu_count && gpuprof_gpus[index].dev)
		return &gpuprof_gpus[index];
	refuse(info, -ENODEV, "no GPU has that number");
	return NULL;
}

static int put_clock(struct sk_buff *skb)
{
	return nla_put_64bit(skb, GPUPROF_A_LEVELS, levels.count * sizeof(u64),
			     levels.hz, GPUPROF_A_PAD) ||
	       nla_put_u64_64bit(skb, GPUPROF_A_HZ, hz, GPUPROF_A_PAD) ||
	       nla_put_u64_64bit(skb, GPUPROF_A_FLOOR_HZ, bounds.floor_hz,
				 GPUPROF_A_PAD) ||
	       nla_put_u64_64bit(skb, GPUPROF_A_CEILING_HZ, bounds.ceiling_hz,
				 GPUPROF_A_PAD);
}

static int do_clock(struct sk_buff *skb, struct genl_info *info)
{
	struct gpuprof_gpu *gpu = get_gpu(info);
	int err = 0;

	if (!gpu)
		return -ENODEV;

	if (info->attrs[GPUPROF_A_FLOOR_HZ] ||
	    info->attrs[GPUPROF_A_CEILING_HZ]) {
		if (!netlink_capable(skb, CAP_SYS_ADMIN))
			return refuse(info, -EACCES, GPUPROF_NO_RIGHT_TO_CLOCK);
		if (gpuprof_session_is_running() &&
		    gpuprof_session.settings->pin_clock)
			return refuse(info, -EBUSY,
				      "the session has pinned it");
		bounds.floor_hz = get_u64(info, GPUPROF_A_FLOOR_HZ);
		bounds.ceiling_hz = get_u64(info, GPUPROF_A_CEILING_HZ);
		err = gpuprof_governor_ask(gpu, &bounds);
	}
	err = err ?: gpuprof_governor_get(gpu, &levels, &bounds, &hz);
	if (err)
		return refuse(info, err, gpuprof_governor_explain(err));
	return reply(info, NLMSG_DEFAULT_SIZE, put_clock);
}

static int put_memory(struct sk_buff *skb)
{
	return nla_put_64bit(skb, GPUPROF_A_BYTES, sizeof(bytes), bytes,
			     GPUPROF_A_PAD);
}

static int do_memory(struct sk_buff *skb, struct genl_info *info)
{
	u32 pid = gpuprof_request_tgid(get_u32(info, GPUPROF_A_PID));
	struct gpuprof_gpu *gpu = get_gpu(info);

	if (!gpu)
		return -ENODEV;

	memset(bytes, 0, sizeof(bytes));
	if (!gpu->driver->memory ||
	    gpu->driver->memory(gpu, pid, bytes) == -EOPNOTSUPP)
		return refuse(info, -EOPNOTSUPP, "its driver cannot be asked");
	return reply(info, NLMSG_DEFAULT_SIZE, put_memory);
}

static int put_outer_pid(struct sk_buff *skb)
{
	return nla_put_u32(skb, GPUPROF_A_PID, outer_pid);
}

static int do_pid(struct sk_buff *skb, struct genl_info *info)
{
	outer_pid = gpuprof_request_tgid(get_u32(info, GPUPROF_A_PID));
	return reply(info, NLMSG_DEFAULT_SIZE, put_outer_pid);
}

#define COMMAND(handler, attrs)                       \
	{                                             \
		handler, attrs, ARRAY_SIZE(attrs) - 1 \
	}

static const struct command {
	int (*handler)(struct sk_buff *skb, struct genl_info *info);
	const struct nla_policy *policy;
	unsigned int maxattr;
} commands[] = {
	[GPUPROF_CMD_GET] = COMMAND(do_get, empty_policy),
	[GPUPROF_CMD_START] = COMMAND(do_start, gpuprof_start_policy),
	[GPUPROF_CMD_STOP] = COMMAND(do_stop, stop_policy),
	[GPUPROF_CMD_MARK] = COMMAND(do_mark, mark_policy),
	[GPUPROF_CMD_LEND] = COMMAND(do_lend, empty_policy),
	[GPUPROF_CMD_SNAPSHOT] = COMMAND(do_snapshot, empty_policy),
	[GPUPROF_CMD_REPORT] = COMMAND(do_report, report_policy),
	[GPUPROF_CMD_CLOCK] = COMMAND(do_clock, clock_policy),
	[GPUPROF_CMD_MEMORY] = COMMAND(do_memory, memory_policy),
	[GPUPROF_CMD_PID] = COMMAND(do_pid, pid_policy),
};

static int run_command(struct sk_buff *skb, struct genl_info *info)
{
	const struct command *command = &commands[info->genlhdr->cmd];
#ifdef COMPAT_CANNOT_USE_COMMAND_POLICIES
	struct nlattr *attrs[GPUPROF_A_MAX + 1];
	int err = nlmsg_parse(info->nlhdr, GENL_HDRLEN, attrs, command->maxattr,
			      command->policy, info->extack);
	struct genl_info parsed = *info;

	parsed.attrs = attrs;
	return err ?: command->handler(skb, &parsed);
#else
	return command->handler(skb, info);
#endif
}

static int do_command(struct sk_buff *skb, struct genl_info *info)
{
	int err;

	if (!netlink_capable(skb, CAP_PERFMON) &&
	    !netlink_capable(skb, CAP_SYS_ADMIN))
		return refuse(info, -EPERM, "this needs CAP_PERFMON");
	if (mutex_lock_killable(&gpuprof_lock))
		return -EINTR;

	err = run_command(skb, info);
	mutex_unlock(&gpuprof_lock);
	return err;
}

static struct genl_ops ops[ARRAY_SIZE(commands)] __ro_after_init;

static const struct genl_multicast_group groups[] = {
	{ .name = GPUPROF_GENL_GROUP },
};

static struct genl_family family __ro_after_init = {
	.name = GPUPROF_GENL_NAME,
	.version = GPUPROF_GENL_VERSION,
	.module = THIS_MODULE,
	.netnsok = true,
	.parallel_ops = true,
	.ops = ops,
	.mcgrps = groups,
	.n_mcgrps = ARRAY_SIZE(groups),
};

static void set_registered(bool value)
{
	mutex_lock(&gpuprof_lock);
	is_registered = value;
	mutex_unlock(&gpuprof_lock);
}

static void add_op(u8 cmd)
{
	ops[family.n_ops++] = (struct genl_ops){
		.cmd = cmd,
		.doit = do_command,
#ifndef COMPAT_CANNOT_USE_COMMAND_POLICIES
		.policy = commands[cmd].policy,
		.maxattr = commands[cmd].maxattr,
#endif
	};
}

int gpuprof_netlink_init(void)
{
	int cmd, err;

	for (cmd = 0; cmd < ARRAY_SIZE(commands); cmd++) {
		if (commands[cmd].handler)
			add_op(cmd);
	}
	err = genl_register_family(&family);
	set_registered(!err);
	return err;
}

void gpuprof_netlink_uninit(void)
{
	set_registered(false);
	genl_unregister_family(&family);
}
