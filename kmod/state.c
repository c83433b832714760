// SPDX-License-Identifier: GPL-2.0
/*
 * The latest of each piece of state: clocks, power, names and the like.
 *
 * They change while the window is still shut, and their records can be lost.
 * So the latest are kept here, to be recorded when the window opens and then
 * each second. All but init and uninit may be called from any context but NMI.
 */
#include "ring.h"
#include "session.h"
#include "state.h"
#include "table.h"

#define MAX_STATES 1536

struct state {
	struct gpuprof_entry entry;
	union {
		struct gpuprof_record record;
		u8 bytes[sizeof(struct gpuprof_name) + GPUPROF_NAME_MAX];
	};
};

/* Protects the table, and keeps each piece's records in the order of setting. */
static DEFINE_RAW_SPINLOCK(state_lock);
static struct gpuprof_table states;

int gpuprof_state_init(void)
{
	return gpuprof_table_init(&states, MAX_STATES, sizeof(struct state));
}

void gpuprof_state_uninit(void)
{
	gpuprof_table_uninit(&states);
}

static u64 key_of(u8 type, u8 unit, u32 pid, u32 kind)
{
	return (u64)pid << 32 | kind << 16 | unit << 8 | type;
}

bool gpuprof_state_has(u8 type, u8 unit, u32 kind)
{
	unsigned long flags;
	bool has;

	raw_spin_lock_irqsave(&state_lock, flags);
	has = gpuprof_table_find(&states, key_of(type, unit, 0, kind));
	raw_spin_unlock_irqrestore(&state_lock, flags);
	return has;
}

/* Records @record, whose time is zero, unless it says nothing new. */
void gpuprof_state_set(const struct gpuprof_record *record)
{
	u32 kind = container_of(record, struct gpuprof_value, head)->kind;
	u64 key = key_of(record->type, record->unit, record->pid, kind);
	struct state *state;
	unsigned long flags;

	raw_spin_lock_irqsave(&state_lock, flags);
	state = gpuprof_table_find(&states, key);
	if (state && !memcmp(state->bytes, record, record->size))
		goto out;

	if (!state)
		state = gpuprof_table_add(&states, key);
	if (state)
		memcpy(state->bytes, record, record->size);
	else
		gpuprof_session_lose(GPUPROF_LOSS_TABLE, 1);
	gpuprof_record_copy(record);
out:
	raw_spin_unlock_irqrestore(&state_lock, flags);
}

void gpuprof_state_set_value(u8 type, u8 unit, u32 pid, u32 kind, u32 flags,
			     u64 value)
{
	struct gpuprof_value record = {
		.head = { .size = sizeof(record),
			  .type = type,
			  .unit = unit,
			  .pid = pid },
		.kind = kind,
		.flags = flags,
		.value = value,
	};

	gpuprof_state_set(&record.head);
}

/* The name is written once more, for an excerpt that began after its last replay. */
void gpuprof_state_forget(u32 pid)
{
	struct state *state, *next;
	unsigned long flags;

	raw_spin_lock_irqsave(&state_lock, flags);
	gpuprof_table_for_each(state, next, &states) {
		if (state->record.pid != pid)
			continue;
		if (state->record.type == GPUPROF_REC_PROCESS)
			gpuprof_record_copy(&state->record);
		gpuprof_table_remove(&states, &state->entry);
	}
	raw_spin_unlock_irqrestore(&state_lock, flags);
}

void gpuprof_state_replay(void)
{
	struct state *state, *next;
	unsigned long flags;

	raw_spin_lock_irqsave(&state_lock, flags);
	gpuprof_table_for_each(state, next, &states)
		gpuprof_record_copy(&state->record);
	raw_spin_unlock_irqrestore(&state_lock, flags);
}
