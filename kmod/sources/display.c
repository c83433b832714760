// SPDX-License-Identifier: GPL-2.0
/*
 * Flips: when a process gave a display a new picture, and when it was shown.
 *
 * Page flips, modesets and atomic commits all pass through the atomic helpers,
 * in the caller's task. The hook is where the new state is swapped in, and not
 * at the ioctls: a test-only commit never gets that far, and neither does a
 * flip that is refused. The commit's event is then awaited by its address.
 *
 * An fbdev pan counts when it returns with success. On DRM's fbdev emulation it
 * makes a commit, which counts in its place.
 */
#include <drm/drm_atomic.h>
#include <drm/drm_device.h>
#include <drm/drm_fb_helper.h>
#include <drm/drm_file.h>
#include <drm/drm_vblank.h>
#include <linux/fb.h>
#include <linux/sched/task_stack.h>

#include "frame.h"
#include "list.h"
#include "process.h"
#include "ring.h"
#include "session.h"
#include "state.h"
#include "window.h"

/* The helpers let one commit wait while another is being shown. */
#define MAX_AWAITED 4

#define FBDEV_KEY(node) (BIT(31) | (node))
#define CRTC_KEY(crtc) ((crtc)->dev->primary->index << 8 | (crtc)->index)

struct awaited {
	const struct drm_pending_event *event;
	u32 flip;
};

struct display {
	u32 key;
	u32 flips;
	struct awaited awaited[MAX_AWAITED];
};

/* A commit that has been set up. A blocking one then waits for its fences. */
struct submission {
	const struct drm_atomic_commit *state;
	u64 ns;
};

/* Protects all of these. */
static DEFINE_RAW_SPINLOCK(display_lock);
static struct display displays[GPUPROF_MAX_DISPLAYS];
static unsigned int display_count;
static struct submission submissions[GPUPROF_MAX_DISPLAYS];
static unsigned int next_submission;

/* The pan in progress, if a process asked for it. The console lock guards it. */
static struct {
	const struct task_struct *task;
	const struct fb_info *info;
	u64 ns;
	bool committed;
} pan;

/* Numbers a flip of the display that @record describes. */
static struct display *begin_flip(u32 key, struct gpuprof_display *record)
{
	struct display *display = displays;

	while (display < displays + display_count && display->key != key)
		display++;
	if (display == displays + GPUPROF_MAX_DISPLAYS) {
		gpuprof_session_lose(GPUPROF_LOSS_TABLE, 1);
		return NULL;
	}
	if (display == displays + display_count) {
		*display = (struct display){ .key = key };
		display_count++;
	}

	record->head.size = sizeof(*record);
	record->head.type = GPUPROF_REC_DISPLAY;
	record->head.unit = display - displays;
	gpuprof_state_set(&record->head);
	display->flips++;
	return display;
}

static void record_shown(const struct display *display, u32 flip, u64 shown_ns,
			 u32 flags)
{
	struct gpuprof_shown record = {
		.head = { .size = sizeof(record),
			  .type = GPUPROF_REC_SHOWN,
			  .unit = display - displays },
		.shown_ns = shown_ns,
		.flip = flip,
		.flags = flags,
	};

	gpuprof_record_copy(&record.head);
	gpuprof_window_release();
}

static u64 mode_refresh_ns(const struct drm_display_mode *mode)
{
	u64 pixels =
		(u64)mode->htotal * mode->vtotal * max_t(u16, mode->vscan, 1);

	if (mode->flags & DRM_MODE_FLAG_DBLSCAN)
		pixels *= 2;
	if (mode->flags & DRM_MODE_FLAG_INTERLACE)
		pixels /= 2;
	return mode->clock > 0 ? div_u64(pixels * NSEC_PER_MSEC, mode->clock) :
				 0;
}

static void flip_crtc(const struct drm_crtc *crtc,
		      const struct drm_crtc_state *state, u64 submitted_ns,
		      u32 flags)
{
	struct gpuprof_display record = {
		.refresh_ns = mode_refresh_ns(&state->adjusted_mode),
		.width = state->mode.hdisplay,
		.height = state->mode.vdisplay,
	};
	struct display *display;
	struct awaited *awaited;

	snprintf(record.name, sizeof(record.name), "card%d/crtc-%u",
		 crtc->dev->primary->index, crtc->index);
	display = begin_flip(CRTC_KEY(crtc), &record);
	if (!display)
		return;

	awaited = &display->awaited[display->flips % MAX_AWAITED];
	if (awaited->event)
		gpuprof_window_release();
	awaited->event = NULL;
	if (state->event && gpuprof_window_hold())
		awaited->event = &state->event->base;
	awaited->flip = display->flips;

	if (drm_atomic_crtc_needs_modeset(state))
		flags |= GPUPROF_FRAME_MODESET;
	gpuprof_frame_flip(display - displays, display->flips, submitted_ns,
			   flags);
}

/* The console's picture counts only if a process has panned to it. */
static bool has_new_picture(struct drm_atomic_commit *state,
			    const struct drm_crtc *crtc, bool panning)
{
	const struct drm_fb_helper *console = compat_drm_console(state->dev);
	struct drm_plane_state *to;
	struct drm_plane *plane;
	int i;

	for_each_new_plane_in_state(state, plane, to, i) {
		if (to->crtc == crtc && to->fb &&
		    (panning || !console || to->fb != console->fb))
			return true;
	}
	return false;
}

static struct submission *find_submission(const struct drm_atomic_commit *state)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(submissions); i++) {
		if (submissions[i].state == state)
			return &submissions[i];
	}
	return NULL;
}

/* drm_atomic_helper_setup_commit(state, nonblock) */
static void on_setup_commit(struct pt_regs *regs)
{
	const struct drm_atomic_commit *state = gpuprof_arg(void *, regs, 0);
	struct submission *submission;

	raw_spin_lock(&display_lock);
	submission = find_submission(state) ?:
					      &submissions[next_submission++ %
					   ARRAY_SIZE(submissions)];
	submission->state = state;
	submission->ns = gpuprof_now();
	raw_spin_unlock(&display_lock);
}

/* drm_atomic_helper_swap_state(state, stall) */
static void on_swap_state(struct pt_regs *regs)
{
	struct drm_atomic_commit *state = gpuprof_arg(void *, regs, 0);
	bool panning = READ_ONCE(pan.task) == current;
	struct submission *submission;
	struct drm_crtc_state *to;
	struct drm_crtc *crtc;
	u64 submitted_ns;
	int i;

	if (!gpuprof_in_user_task() || (current->flags & PF_EXITING) ||
	    state->legacy_cursor_update)
		return;

	raw_spin_lock(&display_lock);
	submission = find_submission(state);
	submitted_ns = submission ? submission->ns : gpuprof_now();
	if (submission)
		submission->state = NULL;
	if (panning)
		pan.committed = true;

	for_each_new_crtc_in_state(state, crtc, to, i) {
		if (to->active && has_new_picture(state, crtc, panning))
			flip_crtc(crtc, to, submitted_ns,
				  panning ? GPUPROF_FRAME_PAN : 0);
	}
	raw_spin_unlock(&display_lock);
}

/* With no CLOCK_MONOTONIC time at which it was @shown, that is estimated. */
static void note_event(const struct drm_pending_event *event, ktime_t shown)
{
	struct display *display;
	struct awaited *awaited;

	raw_spin_lock(&display_lock);
	for (display = displays; display < displays + display_count;
	     display++) {
		for (awaited = display->awaited;
		     awaited < display->awaited + MAX_AWAITED; awaited++) {
			if (awaited->event != event)
				continue;
			awaited->event = NULL;
			record_shown(display, awaited->flip,
				     shown ? ktime_mono_to_any(shown,
							       TK_OFFS_BOOT) :
					     gpuprof_now(),
				     shown ? 0 : GPUPROF_SHOWN_ESTIMATE);
		}
	}
	raw_spin_unlock(&display_lock);
}

/* drm_send_event_timestamp_locked(dev, event, time) */
static void on_send_event(struct pt_regs *regs)
{
	note_event(gpuprof_arg(void *, regs, 1), gpuprof_arg64(regs, 2));
}

/* drm_send_event_locked(dev, event), which flips go through in kernels that lack that */
static void on_send_untimed(struct pt_regs *regs)
{
	const struct drm_pending_event *event = gpuprof_arg(void *, regs, 1);
	const struct drm_event_vblank *sent = (void *)event->event;

	note_event(event, sent && sent->base.type == DRM_EVENT_FLIP_COMPLETE ?
				  ktime_set(sent->tv_sec,
					    sent->tv_usec * NSEC_PER_USEC) :
				  0);
}

/*
 * fb_pan_display(info, var)
 *
 * The console pans too, in any task that prints. Only the ioctls hold the
 * device's lock, and they pass either their own copy or the device's settings.
 */
static void on_pan(struct pt_regs *regs)
{
	struct fb_info *info = gpuprof_arg(void *, regs, 0);
	struct fb_var_screeninfo *var = gpuprof_arg(void *, regs, 1);
	bool asked = gpuprof_in_user_task() && mutex_is_locked(&info->lock) &&
		     (var == &info->var || object_is_on_stack(var));

	WRITE_ONCE(pan.task, asked ? current : NULL);
	pan.info = info;
	pan.ns = gpuprof_now();
	pan.committed = false;
}

static u64 var_refresh_ns(const struct fb_var_screeninfo *var)
{
	u64 columns = var->xres + var->left_margin + var->right_margin +
		      var->hsync_len;
	u64 rows = var->yres + var->upper_margin + var->lower_margin +
		   var->vsync_len;

	return div_u64(columns * rows * var->pixclock,
		       1000); /* from picoseconds */
}

/* fbdev has no event, but most drivers return when the pan has taken effect. */
static void flip_fbdev(const struct fb_info *info)
{
	struct gpuprof_display record = {
		.refresh_ns = var_refresh_ns(&info->var),
		.width = info->var.xres,
		.height = info->var.yres,
	};
	struct display *display;

	snprintf(record.name, sizeof(record.name), "fb%d", info->node);
	raw_spin_lock(&display_lock);
	display = begin_flip(FBDEV_KEY(info->node), &record);
	if (display) {
		bool held = gpuprof_window_hold();

		gpuprof_frame_flip(display - displays, display->flips, pan.ns,
				   GPUPROF_FRAME_PAN);
		if (held)
			record_shown(display, display->flips, gpuprof_now(),
				     GPUPROF_SHOWN_ESTIMATE);
	}
	raw_spin_unlock(&display_lock);
}

static void on_pan_return(struct pt_regs *regs)
{
	if (READ_ONCE(pan.task) != current)
		return;

	WRITE_ONCE(pan.task, NULL);
	if (!(int)regs_return_value(regs) && !pan.committed)
		flip_fbdev(pan.info);
}

static struct gpuprof_hook setup_commit = {
	.name = "drm_atomic_helper_setup_commit",
	.enter = on_setup_commit
};
static struct gpuprof_hook swap_state = { .name = "drm_atomic_helper_swap_state",
					  .enter = on_swap_state };
static struct gpuprof_hook send_event = {
	.name = "drm_send_event_timestamp_locked",
	.enter = on_send_event
};
static struct gpuprof_hook send_untimed = { .name = "drm_send_event_locked",
					    .enter = on_send_untimed };
static struct gpuprof_hook pan_return = { .name = "fb_pan_display",
					  .leave = on_pan_return };
static struct gpuprof_hook pan_entry = { .name = "fb_pan_display",
					 .enter = on_pan,
					 .needs = &pan_return };

static struct gpuprof_hook *const hooks[] = {
	__is_defined(COMPAT_HAS_TIMED_DRM_EVENTS) ? &send_event : &send_untimed,
	&setup_commit,
	&swap_state,
	&pan_return,
	&pan_entry,
	NULL,
};

static int display_start(void)
{
	display_count = 0;
	memset(submissions, 0, sizeof(submissions));
	pan.task = NULL;
	return 0;
}

static void display_explain(struct gpuprof_props *props)
{
	if (!gpuprof_source_explain_hook(props, "drm_flips", &swap_state))
		gpuprof_source_explain_hook(props, "shown_times", hooks[0]);
	if (IS_ENABLED(CONFIG_FB))
		gpuprof_source_explain_hook(props, "fbdev_pans", &pan_entry);
}

const struct gpuprof_source gpuprof_display_source = {
	.name = "display",
	.hooks = hooks,
	.start = display_start,
	.explain = display_explain,
};
