// SPDX-License-Identifier: GPL-2.0
#include <netlink/genl/genl.h>
#include <stdlib.h>

#include "capture/status.h"

static struct status_hook parse_hook(struct nlattr *nest)
{
	struct nlattr *attrs[GPUPROF_A_HOOK_MAX + 1] = {};
	struct nlattr *name, *method;

	nla_parse_nested(attrs, GPUPROF_A_HOOK_MAX, nest, NULL);
	name = attrs[GPUPROF_A_HOOK_NAME];
	method = attrs[GPUPROF_A_HOOK_METHOD];
	return (struct status_hook){
		.name = xstrdup(name ? nla_get_string(name) : ""),
		.method = xstrdup(method ? nla_get_string(method) : ""),
		.hits = nla_get_u64(attrs[GPUPROF_A_HOOK_HITS]),
	};
}

static struct status_item parse_item(struct nlattr *nest)
{
	struct status_item item = {};
	struct nlattr *attr;
	int left;

	nla_for_each_nested(attr, nest, left) {
		if (nla_type(attr) == GPUPROF_A_ITEM_INDEX)
			item.index = nla_get_u32(attr);
		else if (nla_type(attr) == GPUPROF_A_ITEM_PROPERTY)
			props_add(&item.props, nla_data(attr), nla_len(attr));
		else if (nla_type(attr) == GPUPROF_A_ITEM_HOOK)
			vec_push(&item.hooks, parse_hook(attr));
	}
	return item;
}

static void set_string(char **string, struct nlattr *attr)
{
	free(*string);
	*string = xstrdup(nla_get_string(attr));
}

static void parse_attr(struct status *status, struct nlattr *attr)
{
	switch (nla_type(attr)) {
	case GPUPROF_A_STATE:
		status->state = nla_get_u32(attr);
		break;
	case GPUPROF_A_SESSION_ID:
		status->session_id = nla_get_u32(attr);
		break;
	case GPUPROF_A_DRAINING:
		status->draining = true;
		break;
	case GPUPROF_A_SAVED:
		status->saved = true;
		break;
	case GPUPROF_A_END_REASON:
		set_string(&status->end_reason, attr);
		break;
	case GPUPROF_A_OUTPUT:
		set_string(&status->output, attr);
		break;
	case GPUPROF_A_TEXT:
		set_string(&status->trouble, attr);
		break;
	case GPUPROF_A_SNAPSHOT:
		status->snapshot = nla_get_u32(attr);
		break;
	case GPUPROF_A_BOARD:
		status->board = parse_item(attr);
		break;
	case GPUPROF_A_RECORDED_BYTES:
		status->recorded_bytes = nla_get_u64(attr);
		break;
	case GPUPROF_A_LOST:
		status->lost = nla_get_u64(attr);
		break;
	case GPUPROF_A_PROPERTY:
		props_add(&status->settings, nla_data(attr), nla_len(attr));
		break;
	case GPUPROF_A_GPU:
		vec_push(&status->gpus, parse_item(attr));
		break;
	case GPUPROF_A_SOURCE:
		vec_push(&status->sources, parse_item(attr));
		break;
	default:
		break;
	}
}

/* Replaces what @status held, which may be all zeros. */
void status_parse(struct status *status, struct nlmsghdr *message)
{
	struct nlattr *attr;
	int left;

	status_free(status);
	nlmsg_for_each_attr(attr, message, GENL_HDRLEN, left)
		parse_attr(status, attr);
}

static void item_free(struct status_item *item)
{
	vec_for_each(hook, &item->hooks) {
		free(hook->name);
		free(hook->method);
	}
	free(item->hooks.items);
	props_free(&item->props);
}

void status_free(struct status *status)
{
	vec_for_each(gpu, &status->gpus)
		item_free(gpu);
	vec_for_each(source, &status->sources)
		item_free(source);
	free(status->gpus.items);
	free(status->sources.items);
	free(status->end_reason);
	free(status->output);
	free(status->trouble);
	item_free(&status->board);
	props_free(&status->settings);
	*status = (struct status){};
}
