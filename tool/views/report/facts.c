// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "views/report/facts.h"

#define NOTES_MAX 100000

struct note {
	uint64_t ns;
	uint32_t pid;
	const char *kind;
	char *text;
};

static void add_note(struct facts *facts, const struct gpuprof_record *record)
{
	bool is_mark = record->type == GPUPROF_REC_MARK;

	if (facts->notes.count == NOTES_MAX)
		facts->more_notes++;
	else
		vec_push(&facts->notes,
			 ((struct note){ record->ts, record->pid,
					 is_mark ? "mark" : "reset",
					 is_mark ?
						 xstrdup(record_text(record)) :
						 xasprintf("GPU %u was reset",
							   record->unit) }));
}

void facts_take(struct facts *facts, const struct frames *frames,
		const struct gpuprof_record *record)
{
	const struct gpuprof_value *value = record_as(gpuprof_value, record);
	const struct gpuprof_lost *lost = record_as(gpuprof_lost, record);

	switch (record->type) {
	case GPUPROF_REC_SESSION:
		record_props(record, &facts->settings);
		break;
	case GPUPROF_REC_ANCHOR:
		if (value->kind == GPUPROF_ANCHOR_REALTIME)
			facts->realtime_ns = value->value;
		break;
	case GPUPROF_REC_MEMORY:
		footprints_take(&facts->footprints, frames, value);
		break;
	case GPUPROF_REC_MARK:
	case GPUPROF_REC_RESET:
		add_note(facts, record);
		break;
	case GPUPROF_REC_LOST:
		if (frames_mind_loss(frames, lost) &&
		    lost->cause != GPUPROF_LOSS_EDGE)
			spans_add(&facts->losses, loss_span(lost));
		break;
	default:
		break;
	}
}

static void put_props(struct store *store, const char *subject,
		      const struct props *props)
{
	props_for_each(prop, props) {
		if (!props_missing_feature(prop))
			STORE_PUT_ROW(store, cell_text(subject),
				      cell_text(prop->key),
				      cell_text(prop->value));
	}
}

static void put_system(const struct facts *facts, struct store *store,
		       const struct system *system)
{
	char subject[16];

	STORE_BEGIN_TABLE(store, "subject", "name", "value");
	put_props(store, "board", &system->board);
	for (size_t i = 0; i < GPUPROF_MAX_GPUS; i++) {
		snprintf(subject, sizeof(subject), "gpu %zu", i);
		put_props(store, subject, &system->gpus[i].props);
	}
	put_props(store, "session", &facts->settings);
	store_end(store, TIER_KEPT, "system");
}

static struct cell cell_mib(int64_t bytes)
{
	return cell_real((double)bytes / (1 << 20), 3);
}

static void put_memory(const struct footprints *footprints, struct store *store)
{
	STORE_BEGIN_TABLE(store, "gpu", "pid", "process", "pool", "first",
			  "most", "last", "relative");
	vec_for_each(each, &footprints->list) {
		const struct footprint *it = *each;

		STORE_PUT_ROW(store, cell_count(it->gpu), cell_nonzero(it->pid),
			      cell_text(it->name),
			      cell_text(pool_names[it->pool]),
			      cell_mib(it->first), cell_mib(it->most),
			      cell_mib(it->last), cell_bool(it->is_relative));
	}
	store_end(store, TIER_KEPT, "memory");
}

void facts_finish(const struct facts *facts, struct store *store,
		  const struct run *run)
{
	const struct system *system = run_system(run);

	STORE_BEGIN_TABLE(store, "name", "began_ms", "more_marks", "why_none");
	STORE_PUT_ROW(store, cell_text(run->name),
		      cell_nonzero(facts->realtime_ns ?
					   (run->usage.seen.begin_ns +
					    facts->realtime_ns) /
						   NS_PER_MS :
					   0),
		      cell_count(facts->more_notes),
		      cell_text(run->series.count ?
					NULL :
					selection_why_none(&run->selection)));
	store_end(store, TIER_KEPT, "capture");

	STORE_BEGIN_TABLE(store, "ts", "pid", "kind", "text");
	vec_for_each(note, &facts->notes)
		STORE_PUT_ROW(store, cell_count(note->ns),
			      cell_nonzero(note->pid), cell_word(note->kind),
			      cell_text(note->text));
	store_end(store, TIER_KEPT, "marks");

	STORE_BEGIN_TABLE(store, "begin", "end");
	vec_for_each(span, &facts->losses.list)
		STORE_PUT_ROW(store, cell_count(span->begin_ns),
			      cell_count(span->end_ns));
	store_end(store, TIER_KEPT, "losses");

	put_system(facts, store, system);
	put_memory(&facts->footprints, store);
}

void facts_free(struct facts *facts)
{
	vec_for_each(note, &facts->notes)
		free(note->text);
	free(facts->notes.items);
	free(facts->losses.list.items);
	footprints_free(&facts->footprints);
	props_free(&facts->settings);
}
