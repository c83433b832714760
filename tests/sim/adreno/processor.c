// SPDX-License-Identifier: GPL-2.0
/* The command processor: it runs the packets of one ring, and switches rings. */
#include <linux/bitfield.h>
#include <linux/interrupt.h>
#include <linux/of_irq.h>
#include <linux/sizes.h>

#include "../plant.h"
#include "bus.h"
#include "chip.h"

#define STEP_NS (500 * NSEC_PER_USEC)
#define RING_WORDS 8192
#define MAX_RINGS 4

enum chip_register {
	HALT_ACK = 0x17,
	CLEAR_INTERRUPTS = 0x37,
	INTERRUPTS = 0x201,
	STATUS = 0x210,
	RING_ADDRESS = 0x800,
	READ_POINTER_ADDRESS = 0x804,
	READ_POINTER = 0x806,
	WRITE_POINTER = 0x807,
	RUN = 0x808,
	SWITCH = 0x8a0,
	NEXT_RECORD = 0x8a3,
	ALWAYS_ON = 0x980,
	ALWAYS_ON_CONTEXT = 0x982,
	BUS_HALT_ACK = 0x3c46,
};

#define STATUS_BUSY 0x800000
#define INTERRUPT_SWITCHED BIT(8)
#define INTERRUPT_RETIRED BIT(20)

#define PACKET_TYPE GENMASK(31, 28)
#define WRITE_FIRST GENMASK(25, 8)
#define WRITE_COUNT GENMASK(6, 0)
#define COMMAND_OPCODE GENMASK(22, 16)
#define COMMAND_COUNT GENMASK(13, 0)
#define TYPE_WRITE 4

enum opcode {
	STORE = 0x3d,
	STORE_REGISTER = 0x3e,
	CALL = 0x3f,
	EVENT = 0x46,
	SET_RECORDS = 0x56
};

#define EVENT_INTERRUPTS BIT(31)
#define KIND_RING_RECORD 1

/* Of a ring's record, which holds its state while another runs. */
enum record_offset {
	RECORD_READ_POINTER = 20,
	RECORD_WRITE_POINTER = 24,
	RECORD_READ_POINTER_ADDRESS = 32,
	RECORD_RING_ADDRESS = 40,
};

/* A job that has begun. One that is preempted stays at its ring's read pointer. */
struct job {
	u64 record;
	s64 left;
};

static struct hrtimer timer;
static int irq;

/* Only the timer uses these, and the power's notifier while that is stopped. */
static struct {
	u32 read_pointer;
	u64 record;
	u64 stepped_ns;
	u32 raised;
	struct job jobs[MAX_RINGS];
} state;

static u32 ring_word(unsigned int index)
{
	return gpu_read(adreno_get_pair(RING_ADDRESS) +
			(state.read_pointer + index) % RING_WORDS *
				sizeof(u32));
}

static u64 ring_pair(unsigned int index)
{
	return (u64)ring_word(index + 1) << 32 | ring_word(index);
}

static void set_pair(u32 number, u64 value)
{
	writeq(value, sim_adreno_registers + number);
}

static void tell_time(void)
{
	set_pair(ALWAYS_ON, adreno_ticks());
	set_pair(ALWAYS_ON_CONTEXT, adreno_ticks());
}

static struct job *find_job(u64 record)
{
	unsigned int i;

	for (i = 0; i < MAX_RINGS; i++) {
		if (state.jobs[i].record == record)
			return &state.jobs[i];
	}
	return NULL;
}

/* Returns false while the client's buffer at @address is still running. */
static bool run_job(u64 address, u64 elapsed_ns)
{
	u64 key = state.record ?: U64_MAX;
	u32 time = gpu_read(address + 2 * sizeof(u32));
	struct job *job = find_job(key);

	if (job) {
		job->left -= sim_adreno_job_done(time, elapsed_ns);
	} else {
		job = find_job(0);
		*job = (struct job){ key, sim_adreno_job_size(time) };
	}
	if (job->left > 0)
		return false;

	job->record = 0;
	sim_adreno_count(gpu_read(address + sizeof(u32)));
	return true;
}

static bool run_command(enum opcode opcode, unsigned int count, u64 elapsed_ns)
{
	unsigned int i;

	switch (opcode) {
	case STORE:
		for (i = 3; i <= count; i++)
			gpu_write(ring_pair(1) + (i - 3) * sizeof(u32),
				  ring_word(i));
		break;
	case STORE_REGISTER:
		tell_time();
		for (i = 0; i < 2; i++)
			gpu_write(ring_pair(2) + i * sizeof(u32),
				  adreno_get((ring_word(1) & GENMASK(17, 0)) +
					     i));
		break;
	case CALL:
		/* The driver calls buffers of its own too. */
		return gpu_read(ring_pair(1)) != SIM_ADRENO_NOP ||
		       run_job(ring_pair(1), elapsed_ns);
	case EVENT:
		if (count == 4)
			gpu_write(ring_pair(2), ring_word(4));
		if (count == 4 && ring_word(1) & EVENT_INTERRUPTS)
			state.raised |= INTERRUPT_RETIRED;
		break;
	case SET_RECORDS:
		for (i = 1; i + 2 <= count; i += 3) {
			if (ring_word(i) == KIND_RING_RECORD && !state.record)
				state.record = ring_pair(i + 1);
		}
		break;
	}
	return true;
}

/* Returns false if it is not finished. */
static bool run_packet(u64 elapsed_ns)
{
	u32 header = ring_word(0);
	unsigned int i, count = FIELD_GET(COMMAND_COUNT, header);

	if (FIELD_GET(PACKET_TYPE, header) == TYPE_WRITE) {
		count = FIELD_GET(WRITE_COUNT, header);
		for (i = 0;
		     i < count && FIELD_GET(WRITE_FIRST, header) + i < SZ_128K;
		     i++)
			adreno_set(FIELD_GET(WRITE_FIRST, header) + i,
				   ring_word(1 + i));
	} else if (!run_command(FIELD_GET(COMMAND_OPCODE, header), count,
				elapsed_ns)) {
		return false;
	}

	state.read_pointer = (state.read_pointer + 1 + count) % RING_WORDS;
	adreno_set(READ_POINTER, state.read_pointer);
	gpu_write(adreno_get_pair(READ_POINTER_ADDRESS), state.read_pointer);
	return true;
}

static void switch_ring(void)
{
	gpu_write(state.record + RECORD_READ_POINTER, state.read_pointer);
	state.record = adreno_get_pair(NEXT_RECORD);
	state.read_pointer = gpu_read(state.record + RECORD_READ_POINTER);
	adreno_set(WRITE_POINTER,
		   gpu_read(state.record + RECORD_WRITE_POINTER));
	set_pair(READ_POINTER_ADDRESS,
		 gpu_read_pair(state.record + RECORD_READ_POINTER_ADDRESS));
	set_pair(RING_ADDRESS,
		 gpu_read_pair(state.record + RECORD_RING_ADDRESS));
	adreno_set(SWITCH, 0);
	state.raised |= INTERRUPT_SWITCHED;
}

static bool has_packets(void)
{
	return adreno_get(RUN) &&
	       state.read_pointer != adreno_get(WRITE_POINTER);
}

/* A bit that is raised again stays up only once the driver has cleared it. */
static void interrupt(void)
{
	u32 cleared =
		xchg((u32 __force *)sim_adreno_registers + CLEAR_INTERRUPTS, 0);
	u32 pending = adreno_get(INTERRUPTS) & ~cleared;

	if (!pending && state.raised) {
		adreno_set(INTERRUPTS, xchg(&state.raised, 0));
		irq_set_irqchip_state(irq, IRQCHIP_STATE_PENDING, true);
	} else {
		adreno_set(INTERRUPTS, pending);
	}
}

static enum hrtimer_restart on_timer(struct hrtimer *unused)
{
	u64 now = ktime_get_ns();
	u64 elapsed_ns = now - xchg(&state.stepped_ns, now);

	tell_time();
	while (has_packets() && run_packet(elapsed_ns))
		elapsed_ns = 0;
	if (adreno_get(RUN) && adreno_get(SWITCH) & 1)
		switch_ring();
	adreno_set(STATUS, has_packets() ? STATUS_BUSY : 0);
	interrupt();

	hrtimer_forward_now(&timer, STEP_NS);
	return HRTIMER_RESTART;
}

static int on_power(struct notifier_block *block, unsigned long is_on,
		    void *unused)
{
	static const u16 forgotten[] = { RUN,		READ_POINTER,
					 WRITE_POINTER, INTERRUPTS,
					 SWITCH,	STATUS };
	unsigned int i;

	hrtimer_cancel(&timer);
	memset(&state, 0, sizeof(state));
	for (i = 0; i < ARRAY_SIZE(forgotten); i++)
		adreno_set(forgotten[i], 0);
	adreno_set(HALT_ACK, 1);
	adreno_set(BUS_HALT_ACK, 3);
	tell_time();
	if (is_on)
		hrtimer_start(&timer, STEP_NS, HRTIMER_MODE_REL_HARD);
	return NOTIFY_OK;
}

static struct notifier_block power_block = { .notifier_call = on_power };

int processor_init(void)
{
	irq = of_irq_get(sim_adreno_node, 0);
	if (irq <= 0)
		return -ENODEV;
	hrtimer_setup(&timer, on_timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_HARD);
	return blocking_notifier_chain_register(&sim_adreno_power,
						&power_block);
}

void processor_uninit(void)
{
	blocking_notifier_chain_unregister(&sim_adreno_power, &power_block);
	hrtimer_cancel(&timer);
}
