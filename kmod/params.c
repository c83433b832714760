// SPDX-License-Identifier: GPL-2.0
/*
 * Module parameters. Their names and the modes of gpuProfiler are those that
 * users of Vivante's profiler know.
 */
#include <linux/module.h>
#include <linux/slab.h>

#include "board.h"
#include "params.h"
#include "props.h"
#include "settings.h"

enum mode {
	MODE_WAIT,
	MODE_NOW,
	MODE_APP,
	MODE_RANGE
};

struct gpuprof_params gpuprof_params = {
	.sample_hz = 20,
	.main_gpu = "",
	.manages_power = true,
};

static unsigned int mode, frame_num, frame_start, frame_end, duration_ms;
static char *process_name = "";
static char *attach = "auto";
static bool show_args, lift_guard;

module_param_named(gpuProfiler, mode, uint, 0444);
MODULE_PARM_DESC(
	gpuProfiler,
	"At load: 0 wait for gpuprofctl (default), 1 record now, 2 let the application decide, 3 record a frame range");
module_param_named(frameNum, frame_num, uint, 0444);
MODULE_PARM_DESC(frameNum, "With gpuProfiler=1, stop after this many frames");
module_param_named(frameStart, frame_start, uint, 0444);
MODULE_PARM_DESC(frameStart, "With gpuProfiler=3, the first frame, from 1");
module_param_named(frameEnd, frame_end, uint, 0444);
MODULE_PARM_DESC(frameEnd, "With gpuProfiler=3, the last frame");
module_param_named(durationMs, duration_ms, uint, 0444);
MODULE_PARM_DESC(durationMs, "Close the window this long after it opens");
module_param_named(processName, process_name, charp, 0444);
MODULE_PARM_DESC(processName,
		 "Count this process's frames (default: the first to end one)");
module_param_named(liftGuard, lift_guard, bool, 0444);
MODULE_PARM_DESC(liftGuard,
		 "Lift the driver's guard on its counters while recording");
module_param_named(powerManagement, gpuprof_params.manages_power, bool, 0444);
MODULE_PARM_DESC(powerManagement,
		 "0: keep each GPU awake at a fixed clock while recording");
module_param_named(mainGpu, gpuprof_params.main_gpu, charp, 0444);
MODULE_PARM_DESC(mainGpu, "The device whose figures frames show, of several");
module_param_named(frameBudgetUs, gpuprof_params.budget_us, uint, 0444);
MODULE_PARM_DESC(frameBudgetUs,
		 "A frame's time (default: by its process's pace)");
module_param_named(peakMBs, gpuprof_params.peak_mb_s, uint, 0444);
MODULE_PARM_DESC(peakMBs, "The memory's peak bandwidth, in MB/s");
module_param_named(showArgs, show_args, bool, 0444);
MODULE_PARM_DESC(showArgs, "Print the settings in force");
module_param_named(bufferKB, gpuprof_params.buffer_kb, uint, 0444);
MODULE_PARM_DESC(bufferKB,
		 "Ring size for each CPU (default: 1024 if drained, else 8192)");
module_param_named(sampleHz, gpuprof_params.sample_hz, uint, 0444);
MODULE_PARM_DESC(sampleHz, "Timed counter samples a second (default: 20)");
module_param(attach, charp, 0444);
MODULE_PARM_DESC(
	attach,
	"auto: ftrace where the kernel has it (default); kprobe: only kprobes, except on x86");
module_param_named(maliReader, gpuprof_params.mali_reader, uint, 0444);
MODULE_PARM_DESC(
	maliReader,
	"kbase's counter reader: 0 the newest (default), 1 vinstr, 2 kinstr_prfcnt");

static const char *check(const char *process, const char *method)
{
	if (mode > MODE_RANGE)
		return "gpuProfiler must be 0, 1, 2 or 3";
	if (frame_num && mode != MODE_NOW)
		return "frameNum needs gpuProfiler=1";
	if ((frame_start || frame_end) && mode != MODE_RANGE)
		return "frameStart and frameEnd need gpuProfiler=3";
	if (mode == MODE_RANGE && !(frame_start && frame_end))
		return "gpuProfiler=3 needs frameStart and frameEnd, which count from 1";
	if (frame_end < frame_start)
		return "frameEnd comes before frameStart";
	if (mode == MODE_WAIT && (*process || duration_ms))
		return "processName and durationMs need gpuProfiler=1, 2 or 3";
	if (mode == MODE_WAIT && lift_guard)
		return "liftGuard needs gpuProfiler=1, 2 or 3";
	if (strlen(process) >= GPUPROF_NAME_MAX)
		return "processName is too long";
	if (!gpuprof_params.sample_hz)
		return "sampleHz must be at least 1";
	if (strcasecmp(method, "auto") && strcasecmp(method, "kprobe"))
		return "attach must be auto or kprobe";
	if (gpuprof_params.mali_reader > 2)
		return "maliReader must be 0, 1 or 2";
	return NULL;
}

static void show(const struct gpuprof_settings *settings)
{
	struct gpuprof_props props = {};
	const char *prop;

	pr_info("gpuProfiler=%u\n", mode);
	gpuprof_settings_describe(settings, &props);
	gpuprof_board_describe(&props);
	gpuprof_for_each_prop(prop, &props)
		pr_info("%s\n", prop);
}

/* Returns the session to start at load, NULL for none, or an error pointer. */
struct gpuprof_settings *gpuprof_params_parse(void)
{
	struct gpuprof_settings *settings =
		kzalloc(sizeof(*settings), GFP_KERNEL);
	char method[16];
	const char *process = *process_name ? strim(process_name) : "";
	const char *why;

	if (!settings)
		return ERR_PTR(-ENOMEM);

	gpuprof_board_read_defaults();
	strscpy(method, attach, sizeof(method));
	gpuprof_params.use_ftrace = !strcasecmp(strim(method), "auto");

	settings->at_load = true;
	settings->app_control = mode == MODE_APP;
	settings->lift_guard = lift_guard;
	settings->frame_first = frame_start;
	settings->frame_last = frame_num ?: frame_end;
	settings->duration_ns = (u64)duration_ms * NSEC_PER_MSEC;
	settings->sample_hz = gpuprof_params.sample_hz;
	settings->buffer_kb = gpuprof_params.buffer_kb;
	strscpy(settings->process, process, sizeof(settings->process));

	why = check(process, strim(method)) ?: gpuprof_settings_check(settings);
	if (why) {
		pr_err("not loaded: %s\n", why);
		kfree(settings);
		return ERR_PTR(-EINVAL);
	}

	gpuprof_settings_complete(settings, mode == MODE_WAIT);
	if (show_args)
		show(settings);
	if (mode != MODE_WAIT)
		return settings;
	kfree(settings);
	return NULL;
}
