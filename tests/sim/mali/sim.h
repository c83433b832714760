/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A stand-in for kbase on its dummy model. It has kbase's ioctls, and the
 * functions that gpuprof hooks, called in kbase's order and contexts. Where the
 * conformance suite behaves otherwise on real kbase, this is what is wrong.
 */
#ifndef SIM_MALI_H
#define SIM_MALI_H

#include <linux/debugfs.h>
#include <linux/hrtimer.h>
#include <linux/miscdevice.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

#include "../standin.h"
#include "client_abi.h"

#define SIM_BLOCK_VALUES_MAX (MALI_BLOCK_HEADER + MALI_PLANT_VALUES_CSF)

struct sim_device {
	struct device *dev;
	struct miscdevice node;
	char name[16];
	u32 id;
	struct dentry *debug_dir;
	struct clk *clk;
	unsigned long hz;
	bool always_on;
	struct mutex lock; /* protects the counters, and all memory totals */
	struct list_head clients;
	struct list_head contexts;
	u32 planted[MALI_PLANT_BLOCKS][SIM_BLOCK_VALUES_MAX];
	void *scheduler;
};

struct sim_context {
	struct file *file;
	struct sim_device *device; /* the second word, as in kbase */
	struct list_head link;
	u32 pid;
	struct dentry *debug_dir;
	long pages;
	bool shook_hands;
	bool is_set_up;
	void *queues;
};

/* A counter reader's share of the counts. */
struct sim_client {
	struct list_head link;
	struct sim_device *device;
	u64 wanted[MALI_BLOCK_CORE + 1][2];
	u64 counts[MALI_PLANT_BLOCKS][SIM_BLOCK_VALUES_MAX];
};

/* What differs between a job manager and CSF. */
struct sim_frontend {
	u32 product;
	u32 cores;
	unsigned int counters; /* in a block */
	unsigned int version_ioctl;
	u16 version;
	int (*add_device)(struct sim_device *device);
	int (*open)(struct sim_context *context);
	void (*close)(struct sim_context *context);
	long (*ioctl)(struct sim_context *context, unsigned int cmd, void *arg);
	ssize_t (*read)(struct sim_context *context, char __user *buf,
			size_t count);
};

extern const struct sim_frontend sim_frontend;
extern const struct file_operations sim_node_fops;
extern unsigned int sim_product;

bool sim_block_is_present(unsigned int block);
int sim_plant(struct sim_device *device, const struct mali_plant *plant);
void sim_client_add(struct sim_client *client);
void sim_client_remove(struct sim_client *client);
void sim_client_dump(struct sim_client *client,
		     void (*put)(void *to, unsigned int block,
				 unsigned int index, u64 value),
		     void *to);
long sim_readers_ioctl(struct sim_context *context, unsigned int cmd,
		       void *arg);

/* The functions that gpuprof hooks. */
struct atom;
void kbasep_os_process_page_usage_update(struct sim_context *context,
					 int pages);
void kbase_destroy_context(struct sim_context *context);
void kbasep_js_add_job(struct sim_context *context, struct atom *atom);
void kbase_job_hw_submit(struct sim_device *device, struct atom *atom,
			 unsigned int index);
void kbase_gpu_complete_hw(struct sim_device *device, unsigned int index,
			   u32 code);
void kbase_jd_done(struct atom *atom, unsigned int index);
void kbase_js_unpull(struct sim_context *context, struct atom *atom);
void kbase_csf_queue_kick(struct sim_context *context, void *request);
void kbase_gpu_metrics_ctx_start_activity(struct sim_context *context, u64 ns);
void kbase_gpu_metrics_ctx_end_activity(struct sim_context *context, u64 ns);

#endif
