// SPDX-License-Identifier: GPL-2.0
/* Who, or what, a late frame waited for. */
#include <stdlib.h>

#include "base/map.h"
#include "model/blame.h"

/* The step of any thread that fills most of a set, and that ended in the frame. */
struct longest {
	const struct thread *thread;
	const struct step *step;
	double ns;
};

static struct longest find_longest(const struct scene *scene, enum set set)
{
	uint64_t end_ns = scene->frame->boundary.end_ns;
	struct longest longest = {};

	vec_for_each(thread, &scene->threads->list) {
		track_for_each(step, &thread->steps, scene->window.begin_ns) {
			struct span span = {
				step->ns, track_until(&thread->steps, step)
			};
			double ns = spans_within(&scene->sets[set], span);

			if (span.end_ns > end_ns)
				break;
			if (ns > longest.ns &&
			    (step->state == GPUPROF_PAUSE_PREEMPTED) ==
				    (set == SET_STARVED))
				longest = (struct longest){ thread, step, ns };
		}
	}
	return longest;
}

/* The peer of its next getting a CPU. */
static void name_peer(struct finding *finding, struct longest longest,
		      enum gpuprof_peer_role role)
{
	const struct thread *thread = longest.thread;
	const struct step *step = longest.step;
	const struct gpuprof_peer *peer;

	while (step->state != THREAD_RUNNING &&
	       track_until(&thread->steps, step) != UINT64_MAX)
		step++;
	peer = thread_peer(thread, step->ns, role);
	if (peer) {
		finding->culprit_pid = peer->pid;
		finding->culprit = xstrdup(peer->name);
	}
}

void blame_holder(const struct scene *scene)
{
	struct longest longest = find_longest(scene, SET_STARVED);

	scene->frame->finding.detail = "waiting";
	if (longest.step)
		name_peer(&scene->frame->finding, longest, GPUPROF_PEER_HOLDER);
}

bool blame_sleep(const struct scene *scene)
{
	struct longest longest = find_longest(scene, SET_ASLEEP);
	struct frame *frame = scene->frame;
	uint8_t state;

	frame->finding.detail = "fence";
	if (!longest.step || longest.step->state > GPUPROF_PAUSE_EVENT ||
	    frame->effort.fence_ns > frame->effort.parts[PART_BLOCKED] / 2)
		return false;

	state = longest.step->state;
	frame->finding.detail = pause_names[state];
	name_peer(&frame->finding, longest, GPUPROF_PEER_WAKER);
	return state == GPUPROF_PAUSE_IO || state == GPUPROF_PAUSE_TIMER;
}

void blame_other(const struct scene *scene)
{
	struct finding *finding = &scene->frame->finding;
	struct map totals = {};
	double most_ns = 0;

	track_for_each(stint, &scene->timeline->stints,
		       scene->window.begin_ns) {
		double *ns = map_get(&totals, stint->pid);

		if (stint->ns > scene_last_report_ns(scene))
			break;
		if (stint->pid == scene->frame->boundary.head.pid)
			continue;
		if (!ns) {
			ns = xcalloc(1, sizeof(*ns));
			map_put(&totals, stint->pid, ns);
		}
		*ns += spans_within(&scene->sets[SET_HELD_UP], stint->span);
		if (*ns > most_ns) {
			most_ns = *ns;
			finding->culprit_pid = stint->pid;
		}
	}
	map_free(&totals, free);
}
