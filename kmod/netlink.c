// SPDX-License-Identifier: GPL-2.0
/* The generic netlink family. The protocol is in uapi/gpuprof_netlink.h. */
#include <linux/file.h>
#include <linux/sizes.h>
#include <net/genetlink.h>

#include "gpuprof_marks.h"
#include "marks.h"
#include "netlink.h"
#include "process.h"
#include "session.h"
#include "window.h"

#define STATUS_BYTES SZ_32K

static struct genl_family family;

/* Events stop before the family goes. Under gpuprof_lock. */
static bool is_registered;

static const struct nla_policy counters_policy[GPUPROF_A_COUNTERS_MAX + 1] = {
	[GPUPROF_A_COUNTERS_GPU] =
		NLA_POLICY_MAX(NLA_U32, GPUPROF_MAX_GPUS - 1),
	[GPUPROF_A_COUNTERS_IDS] = { .type = NLA_BINARY,
				     .len = GPUPROF_MAX_COUNTERS *
					    sizeof(u32) },
};

static const struct nla_policy start_policy[] = {
	[GPUPROF_A_FRAME_FIRST] = NLA_POLICY_MIN(NLA_U32, 1),
	[GPUPROF_A_FRAME_LAST] = NLA_POLICY_MIN(NLA_U32, 1),
	[GPUPROF_A_DURATION_NS] = NLA_POLICY_MIN(NLA_U64, 1),
	[GPUPROF_A_APP_CONTROL] = { .type = NLA_FLAG },
	[GPUPROF_A_BOUNDARY] = NLA_POLICY_MAX(NLA_U32, GPUPROF_BOUNDARY_DRIVER),
	[GPUPROF_A_PROCESS] = { .type = NLA_NUL_STRING,
				.len = GPUPROF_NAME_MAX - 1 },
	[GPUPROF_A_PID] = NLA_POLICY_MIN(NLA_U32, 1),
	[GPUPROF_A_COMMAND] = { .type = NLA_FLAG },
	[GPUPROF_A_SAMPLE_HZ] = NLA_POLICY_MIN(NLA_U32, 1),
	[GPUPROF_A_BUFFER_KB] = NLA_POLICY_MIN(NLA_U32, 1),
	[GPUPROF_A_COUNTERS] = NLA_POLICY_NESTED(counters_policy),
	[GPUPROF_A_DRAIN_FD] = { .type = NLA_U32 },
	[GPUPROF_A_OUTPUT] = { .type = NLA_NUL_STRING,
			       .len = GPUPROF_OUTPUT_MAX - 1 },
	[GPUPROF_A_DISCARD] = { .type = NLA_FLAG },
	[GPUPROF_A_LIFT_GUARD] = { .type = NLA_FLAG },
};

static const struct nla_policy stop_policy[] = {
	[GPUPROF_A_SESSION_ID] = { .type = NLA_U32 },
};

static const struct nla_policy mark_policy[] = {
	[GPUPROF_A_TEXT] = { .type = NLA_NUL_STRING,
			     .len = GPUPROF_MARK_TEXT_MAX },
};

static const struct nla_policy get_policy[] = {
	[GPUPROF_A_PAD] = { .type = NLA_REJECT },
};

static int refuse(struct genl_info *info, int err, const char *why)
{
	/* As GENL_SET_ERR_MSG(), which takes only a literal. */
	if (info->extack)
		info->extack->_msg = why;
	return err;
}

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
		genlmsg_multicast(&family, skb, 0, 0, GFP_KERNEL);
}

static int do_get(struct sk_buff *skb, struct genl_info *info)
{
	return reply(info, STATUS_BYTES, gpuprof_status_put_all);
}

static u32 get_u32(struct genl_info *info, int type)
{
	return info->attrs[type] ? nla_get_u32(info->attrs[type]) : 0;
}

static int parse_selection(struct genl_info *info, const struct nlattr *nest,
			   struct gpuprof_settings *settings)
{
	const struct nlattr *gpu =
		nla_find_nested(nest, GPUPROF_A_COUNTERS_GPU);
	const struct nlattr *ids =
		nla_find_nested(nest, GPUPROF_A_COUNTERS_IDS);
	struct gpuprof_selection **selection;

	selection =
		&settings->counters[gpu ? nla_get_u32(gpu) : GPUPROF_OTHER_GPUS];
	if (!ids || nla_len(ids) % sizeof(u32))
		return refuse(info, -EINVAL,
			      "counters must be an array of 32-bit ids");
	if (*selection)
		return refuse(info, -EINVAL,
			      "counters are given twice for one GPU");

	*selection = kmalloc(sizeof(**selection) + nla_len(ids), GFP_KERNEL);
	if (!*selection)
		return -ENOMEM;
	(*selection)->count = nla_len(ids) / sizeof(u32);
	memcpy((*selection)->ids, nla_data(ids), nla_len(ids));
	return 0;
}

/* Returns the process's id in the initial namespace, or 0. */
static u32 global_tgid(u32 pid)
{
	struct task_struct *task;
	u32 tgid;

	rcu_read_lock();
	task = pid_task(find_vpid(pid), PIDTYPE_PID);
	tgid = task ? task->tgid : 0;
	rcu_read_unlock();
	return tgid;
}

static int parse_settings(struct genl_info *info,
			  struct gpuprof_settings *settings)
{
	struct nlattr **attrs = info->attrs;
	const struct nlattr *attr;
	const char *why;
	int left, err;

	settings->frame_first = get_u32(info, GPUPROF_A_FRAME_FIRST);
	settings->frame_last = get_u32(info, GPUPROF_A_FRAME_LAST);
	settings->boundary = get_u32(info, GPUPROF_A_BOUNDARY);
	settings->sample_hz = get_u32(info, GPUPROF_A_SAMPLE_HZ);
	settings->buffer_kb = get_u32(info, GPUPROF_A_BUFFER_KB);
	settings->app_control = attrs[GPUPROF_A_APP_CONTROL];
	settings->command = attrs[GPUPROF_A_COMMAND];
	settings->discard = attrs[GPUPROF_A_DISCARD];
	settings->lift_guard = attrs[GPUPROF_A_LIFT_GUARD];
	if (attrs[GPUPROF_A_DURATION_NS])
		settings->duration_ns =
			nla_get_u64(attrs[GPUPROF_A_DURATION_NS]);
	if (attrs[GPUPROF_A_PROCESS])
		nla_strscpy(settings->process, attrs[GPUPROF_A_PROCESS],
			    sizeof(settings->process));
	if (attrs[GPUPROF_A_PID]) {
		settings->pid = global_tgid(get_u32(info, GPUPROF_A_PID));
		if (!settings->pid)
			return refuse(info, -ESRCH, "no process has that pid");
	}
	if (attrs[GPUPROF_A_OUTPUT]) {
		settings->output =
			nla_strdup(attrs[GPUPROF_A_OUTPUT], GFP_KERNEL);
		if (!settings->output)
			return -ENOMEM;
	}

	nlmsg_for_each_attr(attr, info->nlhdr, GENL_HDRLEN, left) {
		err = nla_type(attr) == GPUPROF_A_COUNTERS ?
			      parse_selection(info, attr, settings) :
			      0;
		if (err)
			return err;
	}

	why = gpuprof_settings_check(settings);
	if (why)
		return refuse(info, -EINVAL, why);
	gpuprof_settings_complete(settings, attrs[GPUPROF_A_DRAIN_FD]);
	return 0;
}

static int start(struct genl_info *info, struct gpuprof_settings *settings)
{
	struct file *drain = NULL;
	const char *why;
	int err;

	if (info->attrs[GPUPROF_A_DRAIN_FD]) {
		drain = fget(get_u32(info, GPUPROF_A_DRAIN_FD));
		if (!drain)
			return refuse(info, -EBADF,
				      "the drain is not an open file");
	}
	err = gpuprof_session_start(settings, drain, &why);
	if (drain)
		fput(drain);
	return err ? refuse(info, err, why) : 0;
}

static int do_start(struct sk_buff *skb, struct genl_info *info)
{
	struct gpuprof_settings *settings;
	int err;

	if (info->attrs[GPUPROF_A_LIFT_GUARD] &&
	    !netlink_capable(skb, CAP_SYS_ADMIN))
		return refuse(info, -EACCES,
			      "lifting a driver's guard needs CAP_SYS_ADMIN");

	settings = kzalloc(sizeof(*settings), GFP_KERNEL);
	if (!settings)
		return -ENOMEM;

	err = parse_settings(info, settings) ?: start(info, settings);
	if (err) {
		gpuprof_settings_free(settings);
		return err;
	}
	return reply(info, NLMSG_DEFAULT_SIZE, gpuprof_status_put_state);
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

static int (*const handlers[])(struct sk_buff *skb, struct genl_info *info) = {
	[GPUPROF_CMD_GET] = do_get,
	[GPUPROF_CMD_START] = do_start,
	[GPUPROF_CMD_STOP] = do_stop,
	[GPUPROF_CMD_MARK] = do_mark,
};

static int do_command(struct sk_buff *skb, struct genl_info *info)
{
	int err;

	if (!netlink_capable(skb, CAP_PERFMON) &&
	    !netlink_capable(skb, CAP_SYS_ADMIN))
		return refuse(info, -EPERM, "this needs CAP_PERFMON");
	if (mutex_lock_killable(&gpuprof_lock))
		return -EINTR;
	err = handlers[info->genlhdr->cmd](skb, info);
	mutex_unlock(&gpuprof_lock);
	return err;
}

#define COMMAND(command, attrs)                                          \
	{                                                                \
		.cmd = (command), .doit = do_command, .policy = (attrs), \
		.maxattr = ARRAY_SIZE(attrs) - 1                         \
	}

static const struct genl_ops ops[] = {
	COMMAND(GPUPROF_CMD_GET, get_policy),
	COMMAND(GPUPROF_CMD_START, start_policy),
	COMMAND(GPUPROF_CMD_STOP, stop_policy),
	COMMAND(GPUPROF_CMD_MARK, mark_policy),
};

static const struct genl_multicast_group groups[] = {
	{ .name = GPUPROF_GENL_GROUP },
};

static struct genl_family family __ro_after_init = {
	.name = GPUPROF_GENL_NAME,
	.version = GPUPROF_GENL_VERSION,
	.module = THIS_MODULE,
	.parallel_ops = true,
	.ops = ops,
	.n_ops = ARRAY_SIZE(ops),
	.mcgrps = groups,
	.n_mcgrps = ARRAY_SIZE(groups),
};

static void set_registered(bool value)
{
	mutex_lock(&gpuprof_lock);
	is_registered = value;
	mutex_unlock(&gpuprof_lock);
}

int gpuprof_netlink_init(void)
{
	int err = genl_register_family(&family);

	set_registered(!err);
	return err;
}

void gpuprof_netlink_uninit(void)
{
	set_registered(false);
	genl_unregister_family(&family);
}
