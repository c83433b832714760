/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A stand-in for galcore on an i.MX 8, over the Vivante model. It has 6.4.11's
 * ioctls, and the objects and functions that gpuprof knows, called in galcore's
 * order and contexts. Where the conformance suite behaves otherwise on real
 * galcore, this is what is wrong.
 */
#ifndef SIM_GALCORE_H
#define SIM_GALCORE_H

#include <linux/completion.h>
#include <linux/fs.h>
#include <linux/hrtimer.h>
#include <linux/workqueue.h>

#include "../standin.h"
#include "../vivante/chip.h"
#include "client_abi.h"

#define SIM_CORES 3
#define SIM_EVENTS 29
#define SIM_RING_ITEMS 256
#define SIM_ERROR (-7)

/* The tag and the first three words of one of galcore's objects. */
struct object {
	char tag[4];
	void *words[3];
};

/* A command buffer of one command or, if it has none, an event. */
struct item {
	u32 command[4];
	u8 event;
};

/**
 * struct core - one of the device's
 * @kernel: galcore's objects
 * @hardware: the same
 * @command: the same
 * @event: the same
 * @chip: the model
 * @clk: its clock
 * @number: galcore's for it
 * @type: of core
 * @lock: held over a commit, and over a change of power
 * @has_power: as it says
 * @has_clock: the same; it changes under the chip's lock too
 * @scale: of 64
 * @manages_power: it is let sleep
 * @is_profiled: the vendor's profiler is on
 * @used_events: those that are in the ring, or raised and not yet served
 * @next_event: the one to try first
 * @signals: what each event wakes, or NULL
 * @raised_events: set in the interrupt
 * @ring: what the front end has yet to run; under the chip's lock
 * @head: where the next item goes
 * @tail: the item that is being run
 * @is_drawing: that has begun
 * @timer: runs the ring
 * @serve: serves raised events
 * @power_off: some time after the clock
 * @recover: resets the core when it hangs
 */
struct core {
	struct object kernel, hardware, command, event;
	struct chip *chip;
	struct clk *clk;
	unsigned int number;
	enum galcore_type type;

	struct mutex lock;
	bool has_power;
	bool has_clock;
	u32 scale;
	bool manages_power;
	bool is_profiled;
	u32 used_events;
	unsigned int next_event;
	struct completion *signals[SIM_EVENTS];
	atomic_t raised_events;

	struct item ring[SIM_RING_ITEMS];
	unsigned int head, tail;
	bool is_drawing;
	struct hrtimer timer;
	struct work_struct serve;
	struct delayed_work power_off, recover;
};

/* device.c */
extern struct core sim_cores[SIM_CORES];
extern bool sim_manages_power, sim_takes_numbers;

#define for_each_core(core) \
	for (core = sim_cores; core < sim_cores + SIM_CORES; core++)
#define core_of(object, member) container_of(object, struct core, member)

/* hardware.c. A caller that has the core's lock passes the core. */
void sim_hardware_init(struct core *core);
void sim_wake(struct core *core);
void sim_rest(struct core *core);
void sim_cut_power(struct core *core);
u32 sim_read(struct core *core, u32 offset);

/* ring.c */
void sim_ring_init(struct core *core);
int sim_commit(struct core *core, const u32 *command);
void sim_commit_event(struct core *core, struct completion *signal);

/* client.c */
extern const struct file_operations sim_node_fops;
u64 sim_system_bytes(void);

/* The functions that gpuprof hooks or calls. */
int gckOS_ReadRegisterEx(void *os, unsigned long which, u32 offset, u32 *value);
int gckOS_WriteRegisterEx(void *os, unsigned long which, u32 offset, u32 value);
void gckOS_SetGPUPower(void *os, unsigned long which, int clock, int power);
void gckOS_DebugTrace(u32 level, const char *message);
int gckHARDWARE_GetIdle(struct object *hardware, int wait, u32 *idle);
int gckHARDWARE_GetType(struct object *hardware, u32 *type);
int gckHARDWARE_QueryChipIdentity(struct object *hardware, u32 *identity);
void gckHARDWARE_QueryChipOptions(struct object *hardware);
int gckHARDWARE_GetFscaleValue(struct object *hardware, u32 *now, u32 *least,
			       u32 *most);
int gckOS_Broadcast(void *os, struct object *hardware, int news);
int gckHARDWARE_EnablePowerManagement(struct object *hardware, int is_on);
int gckHARDWARE_QueryPowerManagement(struct object *hardware, int *is_on);
int gckHARDWARE_SetPowerState(struct object *hardware, int state);
int gckHARDWARE_SetFscaleValue(struct object *hardware, u32 scale);
void gckHARDWARE_SetClock(struct object *hardware, u32 first, u32 second);
void gckHARDWARE_Reset(struct object *hardware);
void gckHARDWARE_UpdateContextProfile(struct object *hardware);
void gckHARDWARE_QueryFrequency(struct object *hardware, u32 *shader_hz);
void gckHARDWARE_CleanCycleCount(struct object *hardware);
void gckCOMMAND_Start(struct object *command);
void gckCOMMAND_Stop(struct object *command);
int gckCOMMAND_Commit(struct object *command, const u32 *words);
void gckWLFE_Event(struct object *hardware, struct item *place, u8 id);
void gckEVENT_Commit(struct object *event, struct completion *signal,
		     bool forced);
void gckEVENT_Interrupt(struct object *event, u32 ids);
void gckKERNEL_AttachProcess(struct object *kernel, int attach);
void gckKERNEL_CreateProcessDB(struct object *kernel, u32 pid);
int gckKERNEL_QueryProcessDB(struct object *kernel, u32 pid, int of_last,
			     u32 type, u64 *counters);

#endif
