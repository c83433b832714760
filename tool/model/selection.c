// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/parse.h"
#include "model/selection.h"

struct start {
	uint64_t ns;
	uint64_t frames;
};

static bool takes_chosen(const struct selection *selection)
{
	const struct criteria *criteria = selection->criteria;

	return !criteria->all && !criteria->pid && !criteria->process &&
	       frames_system(selection->frames)->names_process;
}

/* Frames with the same key make one series. A named process's goes on if it restarts. */
uint64_t selection_series(const struct selection *selection,
			  const struct frame *frame)
{
	bool is_one = selection->criteria->process || takes_chosen(selection);

	return (uint64_t)(is_one ? 0 : frame->boundary.head.pid) << 8 |
	       frame_track(frame);
}

static bool is_wanted(const struct selection *selection,
		      const struct frame *frame)
{
	const struct criteria *criteria = selection->criteria;
	const struct gpuprof_frame *boundary = &frame->boundary;

	if ((criteria->display != SELECTION_ANY &&
	     boundary->head.unit != criteria->display) ||
	    (criteria->pid && boundary->head.pid != criteria->pid) ||
	    boundary->begin_ns < selection->span.begin_ns ||
	    boundary->end_ns > selection->span.end_ns)
		return false;
	if (criteria->process)
		return frame->process &&
		       !strcasecmp(frame->process, criteria->process);
	return !takes_chosen(selection) ||
	       (boundary->flags & GPUPROF_FRAME_CHOSEN);
}

static bool is_warm(struct selection *selection, const struct frame *frame)
{
	const struct criteria *criteria = selection->criteria;
	uint64_t key = selection_series(selection, frame);
	struct start *start;

	if (!criteria->warm_ns && !criteria->warm_frames)
		return true;

	start = map_get(&selection->starts, key);
	if (!start) {
		start = xmemdup(&(struct start){ frame->boundary.end_ns, 0 },
				sizeof(*start));
		map_put(&selection->starts, key, start);
	}
	return ++start->frames > criteria->warm_frames &&
	       (!criteria->warm_ns ||
		frame->boundary.begin_ns >= start->ns + criteria->warm_ns);
}

static int take_frame(void *data, const struct system *system,
		      const struct frame *frame)
{
	struct selection *selection = data;
	uint32_t gpu = selection->criteria->gpu;

	if (gpu != SELECTION_ANY && !system->gpus[gpu].model)
		return fail("--gpu: the capture has no GPU %" PRIu32
			    ": see its 'gpu' records with 'gpuprofctl dump'",
			    gpu);
	if (!is_wanted(selection, frame) || !is_warm(selection, frame)) {
		selection->hidden++;
		return 0;
	}
	selection->given++;
	return selection->on_frame(selection->data, system, frame);
}

static void take_stint(void *data, uint8_t gpu, const struct stint *stint)
{
	const struct selection *selection = data;

	if (selection->on_stint)
		selection->on_stint(selection->data, gpu, stint);
}

static void take_mark(struct selection *selection,
		      const struct gpuprof_record *mark)
{
	const struct criteria *criteria = selection->criteria;
	struct span *span = &selection->span;

	if (span->begin_ns == UINT64_MAX) {
		if (parse_is_word(record_text(mark), criteria->from))
			span->begin_ns = mark->ts;
	} else if (criteria->to && span->end_ns == UINT64_MAX &&
		   parse_is_word(record_text(mark), criteria->to)) {
		span->end_ns = mark->ts;
	}
}

static void take_loss(struct selection *selection,
		      const struct gpuprof_lost *lost)
{
	if (lost->cause == GPUPROF_LOSS_EDGE ||
	    !frames_mind_loss(selection->frames, lost))
		return;
	selection->is_lossy |= selection->span.begin_ns != UINT64_MAX &&
			       lost->since_ns < selection->span.end_ns;
}

static int take_record(void *data, const struct gpuprof_record *record)
{
	struct selection *selection = data;

	if (record->type == GPUPROF_REC_MARK)
		take_mark(selection, record);
	else if (record->type == GPUPROF_REC_LOST)
		take_loss(selection, record_as(gpuprof_lost, record));
	if (selection->on_record &&
	    selection->on_record(selection->data, record))
		return -1;
	return frames_take(selection->frames, record);
}

int selection_read(struct selection *selection, struct chunks *chunks,
		   struct tally *tally)
{
	const struct criteria *criteria = selection->criteria;

	selection->span =
		(struct span){ criteria->from ? UINT64_MAX : 0, UINT64_MAX };
	selection->frames = frames_new(&(struct frames_options){
		take_frame, take_stint, selection, (int)criteria->gpu,
		criteria->budget_ns });
	if (reader_run(chunks, tally, take_record, selection) ||
	    frames_advance(selection->frames, UINT64_MAX))
		return -1;

	if (selection->span.begin_ns == UINT64_MAX)
		return fail(
			"--from: no mark says '%s': 'gpuprofctl dump' shows them",
			criteria->from);
	if (criteria->to && selection->span.end_ns == UINT64_MAX)
		return fail(
			"--to: no %smark says '%s': 'gpuprofctl dump' shows them",
			criteria->from ? "later " : "", criteria->to);
	selection->is_lossy |= !tally->ended && !tally->is_excerpt &&
			       !criteria->to;
	return 0;
}

/* To follow the capture's name. */
const char *selection_why_none(const struct selection *selection)
{
	return selection->hidden ?
		       "has frames, but none that match: see them with --all" :
		       "has no frames: no process ended one in its window";
}

void selection_free(struct selection *selection)
{
	if (selection->frames)
		frames_free(selection->frames);
	map_free(&selection->starts, free);
}
