// SPDX-License-Identifier: MIT
/*
 * Times render passes on the GPU, with a timestamp on each side. They are read when
 * the frame is presented, or sooner if their command buffer is used again. A frame
 * with a pass that could not be timed has no sum.
 */
#include "layer/tally.h"
#include "layer/vulkan/commands.h"

#define TIMED_MAX 64

static bool has_queries(struct commands *commands)
{
	static const VkQueryPoolCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
		.queryType = VK_QUERY_TYPE_TIMESTAMP,
		.queryCount = 2 * TIMED_MAX
	};
	const struct device *device = commands->device;

	if (!commands->queries &&
	    device->next.vkCreateQueryPool(device->handle, &info, NULL,
					   &commands->queries))
		commands->queries = VK_NULL_HANDLE;
	return commands->queries;
}

/* Nothing may come between the parts of a pass that is suspended. */
void passes_begin(struct commands *commands, VkRenderingFlags flags)
{
	const struct device *device = commands->device;

	commands->passes += !(flags & VK_RENDERING_RESUMING_BIT);
	commands->is_timing = device->times_passes && commands->is_primary &&
			      commands->timed < TIMED_MAX &&
			      !(flags & (VK_RENDERING_SUSPENDING_BIT |
					 VK_RENDERING_RESUMING_BIT)) &&
			      has_queries(commands);
	if (!commands->is_timing)
		return;

	device->next.vkCmdResetQueryPool(commands->handle, commands->queries,
					 2 * commands->timed, 2);
	device->next.vkCmdWriteTimestamp(commands->handle,
					 VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
					 commands->queries,
					 2 * commands->timed);
}

void passes_end(struct commands *commands)
{
	if (commands->is_timing)
		commands->device->next.vkCmdWriteTimestamp(
			commands->handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
			commands->queries, 2 * commands->timed++ + 1);
}

/* Under the device's lock. If it has not run yet, the last run's are still there. */
void passes_collect(struct commands *commands)
{
	struct device *device = commands->device;
	uint64_t ticks[TIMED_MAX][2];

	if (!commands->is_awaited)
		return;
	commands->is_awaited = false;
	TAILQ_REMOVE(&device->awaited, commands, awaited_link);

	if (device->next.vkGetQueryPoolResults(
		    device->handle, commands->queries, 0, 2 * commands->timed,
		    sizeof(ticks), ticks, sizeof(**ticks),
		    VK_QUERY_RESULT_64_BIT) ||
	    **ticks == commands->last_tick) {
		tally_doubt(SUM_BIT(PASS_NS));
		return;
	}
	commands->last_tick = **ticks;
	for (uint32_t i = 0; i < commands->timed; i++)
		tally_add_pass((uint64_t)((double)((ticks[i][1] - ticks[i][0]) &
						   device->tick_mask) *
					  device->tick_ns));
}

void passes_await(struct commands *commands)
{
	struct device *device = commands->device;

	if (commands->timed < commands->passes)
		tally_doubt(SUM_BIT(PASS_NS));
	if (!commands->timed)
		return;

	pthread_mutex_lock(&device->lock);
	passes_collect(commands);
	commands->is_awaited = true;
	TAILQ_INSERT_TAIL(&device->awaited, commands, awaited_link);
	pthread_mutex_unlock(&device->lock);
}

void passes_collect_all(struct device *device)
{
	pthread_mutex_lock(&device->lock);
	while (!TAILQ_EMPTY(&device->awaited))
		passes_collect(TAILQ_FIRST(&device->awaited));
	pthread_mutex_unlock(&device->lock);
}
