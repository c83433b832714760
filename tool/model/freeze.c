// SPDX-License-Identifier: GPL-2.0
/*
 * Tells a frozen screen from an idle one. On both, no frame ends. But on a frozen
 * one, a frame has been begun:
 *
 * - a process that ends its own frames has given the GPU work since its last;
 * - a job of any process that draws does not end; or
 * - a flip is not shown.
 *
 * A process that blocks before it has given the GPU anything looks idle.
 */
#include <stdlib.h>
#include <string.h>

#include "model/freeze.h"

/* Its times are 0 while there is no such thing. */
struct drawer {
	bool is_direct; /* no compositor ends its frames for it */
	uint64_t begun_ns; /* its first work since its last frame */
	unsigned int jobs; /* unfinished */
	uint64_t waiting_ns; /* since when none of those has ended */
};

/* Whatever was under way may have ended unseen. */
static void start_over(struct freeze *freeze)
{
	map_free(&freeze->drawers, free);
	memset(freeze->flipped_ns, 0, sizeof(freeze->flipped_ns));
}

static void take_frame(struct freeze *freeze, const struct system *system,
		       const struct gpuprof_frame *frame)
{
	struct drawer *drawer = map_get(&freeze->drawers, frame->head.pid);
	uint8_t display = frame->head.unit;

	if (!drawer) {
		drawer = xcalloc(1, sizeof(*drawer));
		map_put(&freeze->drawers, frame->head.pid, drawer);
	}
	/* A swap is not yet a picture on the screen. */
	if (frame->boundary == GPUPROF_BOUNDARY_APP &&
	    system->boundary != GPUPROF_BOUNDARY_APP)
		return;
	drawer->is_direct |= !(frame->flags & GPUPROF_FRAME_INDIRECT);
	drawer->begun_ns = 0;
	freeze->last_frame_ns = frame->head.ts;

	/* A modeset may have no event. */
	if (display < GPUPROF_MAX_DISPLAYS && freeze->shows[display] &&
	    !(frame->flags & (GPUPROF_FRAME_MODESET | GPUPROF_FRAME_PAN)))
		freeze->flipped_ns[display] = frame->head.ts;
}

static void take_work(struct drawer *drawer,
		      const struct gpuprof_record *record)
{
	if (record->type == GPUPROF_REC_JOB_END) {
		if (drawer->jobs && !(record_as(gpuprof_job, record)->flags &
				      GPUPROF_JOB_PREEMPTED))
			drawer->jobs--;
		drawer->waiting_ns = drawer->jobs ? record->ts : 0;
		return;
	}
	if (drawer->is_direct && !drawer->begun_ns)
		drawer->begun_ns = record->ts;
	if (record->type == GPUPROF_REC_JOB_QUEUED && !drawer->jobs++)
		drawer->waiting_ns = record->ts;
}

/* An NPU works on while the screen is idle. */
static bool draws(const struct gpu *gpu)
{
	return !gpu->model || !gpu_model_is_known(gpu->model) ||
	       gpu_model_entry(gpu->model, "pixels");
}

void freeze_take(struct freeze *freeze, const struct system *system,
		 const struct gpuprof_record *record)
{
	struct drawer *drawer;

	switch (record->type) {
	case GPUPROF_REC_FRAME:
		take_frame(freeze, system, record_as(gpuprof_frame, record));
		break;
	case GPUPROF_REC_SHOWN:
		freeze->shows[record->unit] = true;
		freeze->flipped_ns[record->unit] = 0;
		break;
	case GPUPROF_REC_JOB_QUEUED:
	case GPUPROF_REC_JOB_END:
	case GPUPROF_REC_KICK:
		drawer = map_get(&freeze->drawers, record->pid);
		if (drawer && draws(&system->gpus[record->unit]))
			take_work(drawer, record);
		break;
	case GPUPROF_REC_EXIT:
		free(map_take(&freeze->drawers, record->pid));
		break;
	case GPUPROF_REC_SUSPEND:
		freeze->is_suspended = record_as(gpuprof_value, record)->value;
		start_over(freeze);
		break;
	case GPUPROF_REC_LOST:
		if (record_as(gpuprof_lost, record)->cause !=
		    GPUPROF_LOSS_MARKS)
			start_over(freeze);
		break;
	default:
		break;
	}
}

static uint64_t earlier(uint64_t a_ns, uint64_t b_ns)
{
	return a_ns && b_ns ? MIN(a_ns, b_ns) : a_ns + b_ns;
}

/* Returns when a freeze began, once for each; or 0. All before @now is taken. */
uint64_t freeze_find(struct freeze *freeze, uint64_t now)
{
	uint64_t since_ns = 0;

	if (freeze->is_suspended ||
	    freeze->reported_ns > freeze->last_frame_ns ||
	    now < freeze->last_frame_ns + FREEZE_NS)
		return 0;

	map_for_each(slot, &freeze->drawers) {
		const struct drawer *drawer = slot->value;

		/* Work that other frames have followed was for none. */
		if (drawer->begun_ns + FREEZE_NS > freeze->last_frame_ns)
			since_ns = earlier(since_ns, drawer->begun_ns);
		if (drawer->waiting_ns + FREEZE_NS > freeze->last_frame_ns)
			since_ns = earlier(since_ns, drawer->waiting_ns);
	}
	for (size_t display = 0; display < GPUPROF_MAX_DISPLAYS; display++) {
		if (freeze->flipped_ns[display] + FREEZE_NS >
		    freeze->last_frame_ns)
			since_ns =
				earlier(since_ns, freeze->flipped_ns[display]);
	}

	if (!since_ns || now < since_ns + FREEZE_NS)
		return 0;
	freeze->reported_ns = now;
	return MAX(since_ns, freeze->last_frame_ns);
}

void freeze_free(struct freeze *freeze)
{
	start_over(freeze);
}
