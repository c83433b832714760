// SPDX-License-Identifier: GPL-2.0
/* Commits and events, and the front end that runs them. */
#include <linux/delay.h>

#include "../plant.h"
#include "sim.h"

#define STEP_NS (250 * NSEC_PER_USEC)
#define HANG_MS 1000

static void append(struct core *core, const struct item *item)
{
	raw_spin_lock_irq(&core->chip->lock);
	if (core->head == core->tail)
		hrtimer_start(&core->timer, STEP_NS, HRTIMER_MODE_REL_HARD);
	core->ring[core->head++ % SIM_RING_ITEMS] = *item;
	WARN_ON(core->head - core->tail > SIM_RING_ITEMS);
	raw_spin_unlock_irq(&core->chip->lock);
}

/* Returns false while the draw lasts. */
static bool draw(struct core *core, const u32 *command)
{
	if (!core->is_drawing)
		sim_chip_begin_draw(core->chip, command[3]);
	core->is_drawing = !sim_chip_end_draw(core->chip, command[2]);
	return !core->is_drawing;
}

__hookable void gckEVENT_Interrupt(struct object *event, u32 ids)
{
	struct core *core = core_of(event, event);

	atomic_or(ids, &core->raised_events);
	schedule_work(&core->serve);
}

static enum hrtimer_restart run_ring(struct hrtimer *timer)
{
	struct core *core = core_of(timer, timer);
	u32 ids = 0;

	raw_spin_lock(&core->chip->lock);
	for (; core->tail != core->head; core->tail++) {
		const struct item *item =
			&core->ring[core->tail % SIM_RING_ITEMS];

		if (!item->command[0]) {
			ids |= BIT(item->event);
		} else if (item->command[0] != SIM_VIVANTE_DRAW) {
			schedule_delayed_work(&core->recover,
					      msecs_to_jiffies(HANG_MS));
			break;
		} else if (!draw(core, item->command)) {
			hrtimer_start(timer, STEP_NS, HRTIMER_MODE_REL_HARD);
			break;
		}
	}
	raw_spin_unlock(&core->chip->lock);

	if (ids)
		gckEVENT_Interrupt(&core->event, ids);
	return HRTIMER_NORESTART;
}

static void serve_locked(struct core *core)
{
	unsigned long ids = (u32)atomic_xchg(&core->raised_events, 0);
	unsigned int id;

	for_each_set_bit(id, &ids, SIM_EVENTS) {
		if (core->signals[id])
			complete(core->signals[id]);
	}
	core->used_events &= ~ids;
}

static void serve(struct work_struct *work)
{
	struct core *core = core_of(work, serve);

	mutex_lock(&core->lock);
	serve_locked(core);
	sim_rest(core);
	mutex_unlock(&core->lock);
}

/* The events that it drops are served, but never reach the interrupt handler. */
static void recover(struct work_struct *work)
{
	struct core *core = core_of(work, recover.work);

	mutex_lock(&core->lock);
	gckHARDWARE_Reset(&core->hardware);
	raw_spin_lock_irq(&core->chip->lock);
	core->tail = core->head;
	raw_spin_unlock_irq(&core->chip->lock);
	atomic_or(core->used_events, &core->raised_events);
	mutex_unlock(&core->lock);
	serve(&core->serve);
}

/* With no @place, galcore only asks how much room the event needs. */
__hookable void gckWLFE_Event(struct object *hardware, struct item *place,
			      u8 id)
{
	if (place)
		place->event = id;
}

static void place_event(struct core *core, struct completion *signal)
{
	unsigned int id = core->next_event++ % SIM_EVENTS;
	struct item item = {};

	while (core->used_events & BIT(id)) {
		usleep_range(100, 200);
		serve_locked(core);
	}
	sim_wake(core);
	core->used_events |= BIT(id);
	core->signals[id] = signal;
	gckWLFE_Event(&core->hardware, NULL, id);
	gckWLFE_Event(&core->hardware, &item, id);
	append(core, &item);
}

__hookable void gckEVENT_Commit(struct object *event, struct completion *signal,
				bool forced)
{
	if (signal || forced)
		place_event(core_of(event, event), signal);
}

__hookable int gckCOMMAND_Commit(struct object *command, const u32 *words)
{
	struct item item;

	if (!words)
		return SIM_ERROR;
	memcpy(item.command, words, sizeof(item.command));
	append(core_of(command, command), &item);
	return 0;
}

/* The vendor's profiler waits for each commit, and then takes its counts. */
static void profile(struct core *core)
{
	DECLARE_COMPLETION_ONSTACK(done);

	place_event(core, &done);
	while (!completion_done(&done)) {
		usleep_range(100, 200);
		serve_locked(core);
	}
	gckHARDWARE_UpdateContextProfile(&core->hardware);
}

/* With no @command, it fails as one with a bad buffer does. */
int sim_commit(struct core *core, const u32 *command)
{
	int status;

	mutex_lock(&core->lock);
	sim_wake(core);
	status = gckCOMMAND_Commit(&core->command, command);
	if (!status)
		gckEVENT_Commit(&core->event, NULL, core->manages_power);
	if (!status && core->is_profiled)
		profile(core);
	mutex_unlock(&core->lock);
	return status;
}

void sim_commit_event(struct core *core, struct completion *signal)
{
	mutex_lock(&core->lock);
	gckEVENT_Commit(&core->event, signal, false);
	mutex_unlock(&core->lock);
}

void sim_ring_init(struct core *core)
{
	hrtimer_setup(&core->timer, run_ring, CLOCK_MONOTONIC,
		      HRTIMER_MODE_REL_HARD);
	INIT_WORK(&core->serve, serve);
	INIT_DELAYED_WORK(&core->recover, recover);
}
