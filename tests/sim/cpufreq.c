// SPDX-License-Identifier: GPL-2.0
/* A clock for the CPUs. It slows nothing: a workload must act as if it did. */
#include <linux/cpufreq.h>
#include <linux/module.h>

static struct cpufreq_frequency_table table[] = {
	{ .frequency = 125000 },
	{ .frequency = 1000000 },
	{ .frequency = CPUFREQ_TABLE_END },
};

static unsigned int level = 1;

static int init_policy(struct cpufreq_policy *policy)
{
	cpufreq_generic_init(policy, table, NSEC_PER_USEC);
	return 0;
}

static int set_level(struct cpufreq_policy *policy, unsigned int index)
{
	level = index;
	return 0;
}

static unsigned int get_khz(unsigned int cpu)
{
	return table[level].frequency;
}

static struct cpufreq_driver sim_driver = {
	.name = "sim",
	.init = init_policy,
	.verify = cpufreq_generic_frequency_table_verify,
	.target_index = set_level,
	.get = get_khz,
};

module_driver(sim_driver, cpufreq_register_driver, cpufreq_unregister_driver);
MODULE_DESCRIPTION("gpuprof's test CPU clock");
MODULE_LICENSE("GPL");
