// SPDX-License-Identifier: GPL-2.0
/* Turns the attributes of GPUPROF_CMD_START into a session. */
#include <linux/file.h>

#include "request.h"
#include "session.h"

static const struct nla_policy counters_policy[GPUPROF_A_COUNTERS_MAX + 1] = {
	[GPUPROF_A_COUNTERS_GPU] = { .type = NLA_U32 },
	[GPUPROF_A_COUNTERS_IDS] = { .type = NLA_BINARY,
				     .len = GPUPROF_MAX_COUNTERS *
					    sizeof(u32) },
};

const struct nla_policy gpuprof_start_policy[GPUPROF_A_FLIGHT_NS + 1] = {
	[GPUPROF_A_FRAME_FIRST] = NLA_POLICY_MIN(NLA_U32, 1),
	[GPUPROF_A_FRAME_LAST] = NLA_POLICY_MIN(NLA_U32, 1),
	[GPUPROF_A_DURATION_NS] = NLA_POLICY_MIN(NLA_U64, 1),
	[GPUPROF_A_APP_CONTROL] = { .type = NLA_FLAG },
	[GPUPROF_A_BOUNDARY] = { .type = NLA_U32 },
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
	[GPUPROF_A_PIN_CLOCK] = { .type = NLA_FLAG },
	[GPUPROF_A_FLIGHT_NS] = NLA_POLICY_MIN(NLA_U64, 1),
};

static int parse_selection(struct genl_info *info, const struct nlattr *nest,
			   struct gpuprof_settings *settings)
{
	struct nlattr *attrs[GPUPROF_A_COUNTERS_MAX + 1];
	struct gpuprof_selection **selection;
	const struct nlattr *gpu, *ids;
	int err = nla_parse_nested(attrs, GPUPROF_A_COUNTERS_MAX, nest,
				   counters_policy, info->extack);

	if (err)
		return err;

	gpu = attrs[GPUPROF_A_COUNTERS_GPU];
	ids = attrs[GPUPROF_A_COUNTERS_IDS];
	if (gpu && nla_get_u32(gpu) >= GPUPROF_MAX_GPUS)
		return refuse(info, -ERANGE, "no GPU has that number");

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
u32 gpuprof_request_tgid(u32 pid)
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
	settings->pin_clock = attrs[GPUPROF_A_PIN_CLOCK];
	settings->duration_ns = get_u64(info, GPUPROF_A_DURATION_NS);
	settings->flight_ns = get_u64(info, GPUPROF_A_FLIGHT_NS);
	if (settings->flight_ns && !attrs[GPUPROF_A_DRAIN_FD])
		return refuse(info, -EINVAL, "a flight recorder needs a drain");
	if (attrs[GPUPROF_A_PROCESS])
		nla_strscpy(settings->process, attrs[GPUPROF_A_PROCESS],
			    sizeof(settings->process));
	if (attrs[GPUPROF_A_PID]) {
		settings->pid =
			gpuprof_request_tgid(get_u32(info, GPUPROF_A_PID));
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

int gpuprof_request_start(struct sk_buff *skb, struct genl_info *info)
{
	struct gpuprof_settings *settings;
	int err;

	if (info->attrs[GPUPROF_A_LIFT_GUARD] &&
	    !netlink_capable(skb, CAP_SYS_ADMIN))
		return refuse(info, -EACCES,
			      "lifting a driver's guard needs CAP_SYS_ADMIN");
	if (info->attrs[GPUPROF_A_PIN_CLOCK] &&
	    !netlink_capable(skb, CAP_SYS_ADMIN))
		return refuse(info, -EACCES, GPUPROF_NO_RIGHT_TO_CLOCK);

	settings = kzalloc(sizeof(*settings), GFP_KERNEL);
	if (!settings)
		return -ENOMEM;

	err = parse_settings(info, settings) ?: start(info, settings);
	if (err)
		gpuprof_settings_free(settings);
	return err;
}
