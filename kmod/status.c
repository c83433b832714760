// SPDX-License-Identifier: GPL-2.0
/* The attributes of GPUPROF_CMD_GET's reply and of events. Under gpuprof_lock. */
#include <net/netlink.h>

#include "board.h"
#include "netlink.h"
#include "region.h"
#include "ring.h"
#include "sampler.h"
#include "session.h"
#include "source.h"
#include "stream.h"
#include "window.h"

/* Too big for the stack to hold with comfort; protected by gpuprof_lock. */
static struct gpuprof_props props;

/* Puts each of @props as @type, and empties it. */
static int put_props(struct sk_buff *skb, int type)
{
	const char *prop;
	int err = 0;

	gpuprof_for_each_prop(prop, &props)
		err = err ?: nla_put_string(skb, type, prop);
	props.size = 0;
	return err;
}

static int put_hook(struct sk_buff *skb, const struct gpuprof_hook *hook)
{
	struct nlattr *nest = nla_nest_start(skb, GPUPROF_A_ITEM_HOOK);

	if (!nest || nla_put_string(skb, GPUPROF_A_HOOK_NAME, hook->name) ||
	    nla_put_string(skb, GPUPROF_A_HOOK_METHOD,
			   gpuprof_hook_method(hook)) ||
	    nla_put_u64_64bit(skb, GPUPROF_A_HOOK_HITS, gpuprof_hook_hits(hook),
			      GPUPROF_A_HOOK_PAD))
		return -EMSGSIZE;
	nla_nest_end(skb, nest);
	return 0;
}

/* Puts a GPU or a source, with @props and any @source's hooks. */
static int put_item(struct sk_buff *skb, int type, u32 index,
		    const struct gpuprof_source *source)
{
	struct nlattr *nest = nla_nest_start(skb, type);
	struct gpuprof_hook *const *hook;

	if (put_props(skb, GPUPROF_A_ITEM_PROPERTY) || !nest ||
	    nla_put_u32(skb, GPUPROF_A_ITEM_INDEX, index))
		return -EMSGSIZE;

	if (source) {
		gpuprof_for_each_hook(hook, source) {
			if (gpuprof_hook_was_used(*hook) &&
			    put_hook(skb, *hook))
				return -EMSGSIZE;
		}
	}
	nla_nest_end(skb, nest);
	return 0;
}

int gpuprof_status_put_state(struct sk_buff *skb)
{
	const struct gpuprof_session *session = &gpuprof_session;

	if (nla_put_u32(skb, GPUPROF_A_STATE, session->state))
		return -EMSGSIZE;
	if (!session->stream)
		return 0;

	if (nla_put_u32(skb, GPUPROF_A_SESSION_ID, session->id) ||
	    (session->answered &&
	     nla_put_u32(skb, GPUPROF_A_SNAPSHOT, session->answered)) ||
	    (session->state >= GPUPROF_STATE_CLOSING &&
	     nla_put_string(skb, GPUPROF_A_END_REASON,
			    gpuprof_window_close_reason())) ||
	    (gpuprof_stream_is_drained(session->stream) &&
	     nla_put_flag(skb, GPUPROF_A_DRAINING)) ||
	    (gpuprof_stream_is_saved(session->stream) &&
	     nla_put_flag(skb, GPUPROF_A_SAVED)))
		return -EMSGSIZE;
	return 0;
}

static int put_session(struct sk_buff *skb)
{
	const struct gpuprof_session *session = &gpuprof_session;
	const char *output = session->settings->output;

	gpuprof_settings_describe(session->settings, &props);
	if (put_props(skb, GPUPROF_A_PROPERTY) ||
	    (output && nla_put_string(skb, GPUPROF_A_OUTPUT, output)) ||
	    (session->trouble[0] &&
	     nla_put_string(skb, GPUPROF_A_TEXT, session->trouble)) ||
	    nla_put_u64_64bit(skb, GPUPROF_A_RECORDED_BYTES,
			      gpuprof_rings_written(session->stream->rings),
			      GPUPROF_A_PAD) ||
	    nla_put_u64_64bit(skb, GPUPROF_A_LOST, gpuprof_session_lost(),
			      GPUPROF_A_PAD))
		return -EMSGSIZE;
	return 0;
}

int gpuprof_status_put_all(struct sk_buff *skb)
{
	const struct gpuprof_source *const *source;
	struct gpuprof_gpu *gpu;

	if (gpuprof_status_put_state(skb) ||
	    (gpuprof_session.stream && put_session(skb)))
		return -EMSGSIZE;

	gpuprof_board_describe(&props);
	gpuprof_region_describe(&props);
	if (put_item(skb, GPUPROF_A_BOARD, 0, NULL))
		return -EMSGSIZE;

	gpuprof_gpus_probe_again();
	gpuprof_for_each_gpu(gpu) {
		if (!gpu->dev)
			continue;
		gpuprof_sampler_identify(gpu);
		gpuprof_gpu_describe(gpu, &props);
		if (put_item(skb, GPUPROF_A_GPU, gpu->index, NULL))
			return -EMSGSIZE;
	}

	gpuprof_for_each_source(source) {
		gpuprof_source_describe(*source, &props);
		if (put_item(skb, GPUPROF_A_SOURCE, source - gpuprof_sources,
			     *source))
			return -EMSGSIZE;
	}
	return 0;
}
