/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_REQUEST_H
#define _GPUPROF_REQUEST_H

#include <net/genetlink.h>

#include "gpuprof_netlink.h"

#define GPUPROF_NO_RIGHT_TO_CLOCK "changing a clock needs CAP_SYS_ADMIN"

extern const struct nla_policy gpuprof_start_policy[GPUPROF_A_FLIGHT_NS + 1];

int gpuprof_request_start(struct sk_buff *skb, struct genl_info *info);
u32 gpuprof_request_tgid(u32 pid);

static inline int refuse(struct genl_info *info, int err, const char *why)
{
	/* As GENL_SET_ERR_MSG(), which takes only a literal. */
	if (info->extack)
		info->extack->_msg = why;
	return err;
}

static inline u32 get_u32(struct genl_info *info, int type)
{
	return info->attrs[type] ? nla_get_u32(info->attrs[type]) : 0;
}

static inline u64 get_u64(struct genl_info *info, int type)
{
	return info->attrs[type] ? nla_get_u64(info->attrs[type]) : 0;
}

#endif
