// SPDX-License-Identifier: GPL-2.0
/* Each core's front end, which runs commands from memory, with its MMU. */
#include <linux/bitfield.h>
#include <linux/interrupt.h>
#include <linux/of_irq.h>

#include "chip.h"
#include "front_end.h"

#define STEP_NS (250 * NSEC_PER_USEC)
#define COMMANDS_PER_STEP 20000
#define START BIT(16)

#define IDLE_STOPPED 0x7fffffff
#define IDLE_WAITING 0x7ffffffe
#define IDLE_DRAWING 0x7fffff02

#define OPCODE GENMASK(31, 27)
enum opcode {
	LOAD_STATE = 1,
	END = 2,
	NOP = 3,
	DRAW = 5,
	WAIT = 7,
	LINK = 8,
	STALL = 9,
	SELECT_CORES = 13,
	SNAP_PAGES = 19,
};

#define STATE_COUNT GENMASK(25, 16)
#define STATE_INDEX GENMASK(15, 0)
#define STATE_MMU_ROOT 0x184
#define STATE_MMU_ROOT_NUMBER 0x1ac
#define STATE_EVENT 0x3804

#define ROOT_WIDE BIT(0) /* an entry covers 16 MiB, and not 4 */
#define ROOT_KEEP_MODE BIT(3)
#define ROOT_KEEP_ADDRESS BIT(8)
#define ROOT_ADDRESS GENMASK(31, 10)
#define ENTRY_PAGE_SIZE GENMASK(3, 2)
#define ENTRY_TABLE GENMASK(31, 6)
#define ENTRY_FRAME GENMASK(31, 12)

/* Under the chip's lock. All but @timer and @irq is lost with its generation. */
static struct front_end {
	struct chip *chip;
	struct hrtimer timer;
	int irq;
	unsigned int generation;
	enum {
		STOPPED,
		RUNNING,
		DRAWING,
		HUNG
	} state;
	u32 address;
	u32 root;
	u32 events;
	bool has_news;
} front_ends[CHIP_COUNT];

static u32 read_memory(u32 address)
{
	return pfn_is_map_memory(PHYS_PFN(address)) ?
		       READ_ONCE(*(u32 *)phys_to_virt(address)) :
		       0;
}

static u32 translate(const struct front_end *fe, u32 address)
{
	unsigned int table_bits = fe->root & ROOT_WIDE ? 24 : 22;
	u32 entry, index;
	unsigned int page_bits;

	if (!((chip_register(fe->chip, CHIP_MMU_ENABLE) |
	       chip_register(fe->chip, CHIP_SECURE_MMU_ENABLE)) &
	      1))
		return address;

	entry = read_memory((fe->root & ROOT_ADDRESS) +
			    (address >> table_bits) * sizeof(u32));
	page_bits = 12 + 4 * FIELD_GET(ENTRY_PAGE_SIZE, entry);
	index = (address & GENMASK(page_bits == 24 ? 27 : table_bits - 1, 0)) >>
		page_bits;
	entry = read_memory((entry & ENTRY_TABLE) + index * sizeof(u32));
	return (entry & ENTRY_FRAME) + (address & GENMASK(page_bits - 1, 0));
}

/* Word @index of the current command. */
static u32 word(const struct front_end *fe, unsigned int index)
{
	return read_memory(translate(fe, fe->address + index * sizeof(u32)));
}

static void set_root(struct front_end *fe, u32 value)
{
	u32 keep = (value & ROOT_KEEP_ADDRESS ? ROOT_ADDRESS : 0) |
		   (value & ROOT_KEEP_MODE ? ROOT_WIDE : 0);

	if (!(chip_register(fe->chip, CHIP_ROOT_TABLE_ENABLE) & 1))
		fe->root = (fe->root & keep) | (value & ~keep);
}

static void set_state(struct front_end *fe, u32 offset, u32 value)
{
	if (offset == STATE_EVENT) {
		fe->events |= BIT(value % 32);
		fe->has_news = true;
	} else if (offset == STATE_MMU_ROOT) {
		set_root(fe, value);
	} else if (offset == STATE_MMU_ROOT_NUMBER) {
		fe->root =
			read_memory(chip_register(fe->chip, CHIP_ROOT_TABLE) +
				    (u16)value * sizeof(u64));
	}
}

/* Returns the words that the command takes. */
static unsigned int load_states(struct front_end *fe, u32 command)
{
	unsigned int i, count = FIELD_GET(STATE_COUNT, command) ?: 1024;

	for (i = 0; i < count; i++)
		set_state(fe,
			  (FIELD_GET(STATE_INDEX, command) + i) * sizeof(u32),
			  word(fe, 1 + i));
	return round_up(1 + count, 2);
}

/* Runs one command. Returns false if there is nothing more to do for now. */
static bool run_command(struct front_end *fe)
{
	u32 command = word(fe, 0);
	unsigned int words = 2;

	switch (FIELD_GET(OPCODE, command)) {
	case LOAD_STATE:
		words = load_states(fe, command);
		break;
	case DRAW:
		if (fe->state != DRAWING)
			sim_chip_begin_draw(fe->chip, word(fe, 3));
		fe->state = sim_chip_end_draw(fe->chip, word(fe, 2)) ? RUNNING :
								       DRAWING;
		if (fe->state == DRAWING)
			return false;
		words = 4;
		break;
	case WAIT:
		/* The driver links in new work by overwriting this very command. */
		if (FIELD_GET(OPCODE, word(fe, 2)) == LINK &&
		    word(fe, 3) == fe->address)
			return false;
		break;
	case LINK:
		fe->address = word(fe, 1);
		return true;
	case NOP:
	case STALL:
	case SELECT_CORES:
	case SNAP_PAGES:
		break;
	default:
		fe->state = FIELD_GET(OPCODE, command) == END ? STOPPED : HUNG;
		return false;
	}
	fe->address += words * sizeof(u32);
	return true;
}

static bool is_running(const struct front_end *fe)
{
	return fe->chip->is_clocked &&
	       (fe->state == RUNNING || fe->state == DRAWING);
}

static void advance(struct front_end *fe)
{
	unsigned int budget = COMMANDS_PER_STEP;

	if (fe->generation != fe->chip->generation) {
		memset_after(fe, 0, irq);
		fe->generation = fe->chip->generation;
	}
	while (is_running(fe) && budget-- && run_command(fe))
		;
}

static enum hrtimer_restart on_timer(struct hrtimer *timer)
{
	struct front_end *fe = container_of(timer, struct front_end, timer);
	bool has_news;

	raw_spin_lock(&fe->chip->lock);
	advance(fe);
	has_news = fe->has_news &&
		   fe->events & chip_register(fe->chip, CHIP_EVENT_ENABLE);
	fe->has_news = false;
	if (is_running(fe))
		hrtimer_start(timer, STEP_NS, HRTIMER_MODE_REL_HARD);
	raw_spin_unlock(&fe->chip->lock);

	if (has_news)
		irq_set_irqchip_state(fe->irq, IRQCHIP_STATE_PENDING, true);
	return HRTIMER_NORESTART;
}

/* A driver that polls for the front end to stop does not wait for the timer. */
static u32 read_register(struct front_end *fe, u32 offset)
{
	u32 value = sim_chip_read(fe->chip, offset);

	switch (offset) {
	case CHIP_IDLE:
		advance(fe);
		return fe->state == STOPPED ? IDLE_STOPPED :
		       fe->state == RUNNING ? IDLE_WAITING :
					      IDLE_DRAWING;
	case CHIP_EVENTS:
		return xchg(&fe->events, 0);
	case CHIP_COMMAND_ADDRESS:
		return fe->address;
	case CHIP_COMMAND:
		return word(fe, 0);
	default:
		return value;
	}
}

static void write_register(struct front_end *fe, u32 offset, u32 value)
{
	sim_chip_write(fe->chip, offset, value);
	if (fe->generation != fe->chip->generation)
		advance(fe);

	if (offset == STATE_MMU_ROOT) {
		set_root(fe, value);
	} else if ((offset == CHIP_START || offset == CHIP_SECURE_START) &&
		   value & START) {
		fe->address =
			round_up(chip_register(fe->chip, CHIP_START_ADDRESS),
				 sizeof(u64));
		fe->state = RUNNING;
		hrtimer_start(&fe->timer, STEP_NS, HRTIMER_MODE_REL_HARD);
	}
}

u32 front_end_access(unsigned int core, u32 offset, bool is_write, u32 value)
{
	struct front_end *fe = &front_ends[core];
	unsigned long flags;

	raw_spin_lock_irqsave(&fe->chip->lock, flags);
	if (is_write)
		write_register(fe, offset, value);
	else
		value = read_register(fe, offset);
	raw_spin_unlock_irqrestore(&fe->chip->lock, flags);
	return value;
}

int front_ends_init(void)
{
	unsigned int i;

	for (i = 0; i < CHIP_COUNT; i++) {
		struct front_end *fe = &front_ends[i];

		fe->chip = &sim_chips[i];
		fe->irq = of_irq_get(fe->chip->node, 0);
		if (fe->irq <= 0)
			return -ENODEV;
		hrtimer_setup(&fe->timer, on_timer, CLOCK_MONOTONIC,
			      HRTIMER_MODE_REL_HARD);
	}
	return 0;
}

void front_ends_uninit(void)
{
	unsigned int i;

	for (i = 0; i < CHIP_COUNT; i++)
		hrtimer_cancel(&front_ends[i].timer);
}
