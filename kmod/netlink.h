/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _GPUPROF_NETLINK_H
#define _GPUPROF_NETLINK_H

struct sk_buff;

int gpuprof_netlink_init(void);
void gpuprof_netlink_uninit(void);

/* Under gpuprof_lock. */
void gpuprof_netlink_notify(void);
int gpuprof_status_put_state(struct sk_buff *skb);
int gpuprof_status_put_all(struct sk_buff *skb);

#endif
