/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What a job does on a model of a Vivante or an Adreno. It takes some
 * microseconds, and has a weight. When it ends, each counter has risen by that
 * weight times a factor of its own, so a workload knows every total.
 */
#ifndef SIM_PLANT_H
#define SIM_PLANT_H

/* A block is numbered as in the catalogue. Pixel pipe N counts N + 1 times this. */
#define SIM_FACTOR(block, index) (1 + 16 * (block) + (index))

/* With this in a job's time, the rest is thousands of cycles, so it follows the clock. */
#define SIM_KILOCYCLES (1U << 30)
#define SIM_IS_CYCLES(time) ((time) >> 30 == 1)
#define SIM_CYCLES_OF(time) (1000ULL * ((time) & ~SIM_KILOCYCLES))

/* With this, a job adds less than 2^32 to any counter. */
#define SIM_WEIGHT_MAX 4000000

/* Where counters stand at power-up, so that their low 32 bits soon wrap. */
#define SIM_FIRST_COUNT 0xfffffff0U

/* A Vivante draw command is this word, any word, the weight and the time. */
#define SIM_VIVANTE_DRAW (5U << 27)
#define SIM_VIVANTE_HANG (31U << 27)

/* An Adreno command buffer is this word, the weight and the time. */
#define SIM_ADRENO_NOP 0x70100002U

#endif
