// SPDX-License-Identifier: GPL-2.0
/* Makes up the records of an application that makes one frame while the GPU draws the last. */
#include <math.h>

#include "script.h"

struct script script;
struct frame *rows[FRAMES_MAX];
struct frames *frames;
double now, gpu_free, shown, submitted, usual_cpu, usual_gpu;
uint32_t frame_count, job_count;
bool has_only_spans;

/* It is placed among the others by its time. */
union any_record *add(uint8_t type, size_t size, uint32_t pid, double ms)
{
	size_t at = script.list.count;

	vec_reserve(&script.list, 1);
	for (script.list.count++;
	     at && script.list.items[at - 1].head.ts > NS(ms); at--)
		script.list.items[at] = script.list.items[at - 1];
	memset(&script.list.items[at], 0, sizeof(script.list.items[at]));
	script.list.items[at].head =
		(struct gpuprof_record){ size, type, 0, pid, NS(ms) };
	return &script.list.items[at];
}

void begin(const char *family, const char *product, double cpu_ms,
	   double gpu_ms)
{
	char *props =
		(char *)(&add(GPUPROF_REC_GPU, sizeof(union any_record), 0, 0)
				  ->head +
			 1);
	struct gpuprof_display *display;

	sprintf(props, "family=%s%cproduct=%s%ccores=1%cbus_bytes=16", family,
		0, product, 0, 0);
	display = ADD(DISPLAY, display, 0, 0);
	display->refresh_ns = (uint64_t)(REFRESH_MS * 1e6);
	display->width = 100;
	display->height = 10;
	ADD(WINDOW, value, 0, 0)->value = NS(0);
	usual_cpu = cpu_ms;
	usual_gpu = gpu_ms;
}

static void pause_until(enum gpuprof_pause why, double ms)
{
	struct gpuprof_thread *thread;

	if (ms <= now)
		return;
	thread = ADD(THREAD_OFF, thread, APP, now);
	thread->tid = APP;
	thread->value = why;
	thread = ADD(THREAD_ON, thread, APP, ms);
	thread->tid = APP;
	thread->value = why == GPUPROF_PAUSE_PREEMPTED ? NS(ms) - NS(now) : 0;
	now = ms;
}

static void submit(uint32_t pid, double wait_ms, double ms)
{
	double start = fmax(now + wait_ms, gpu_free);
	struct gpuprof_span *span;

	gpu_free = start + ms;
	if (has_only_spans) {
		ADD(KICK, head, pid, now)->unit = 0;
		span = ADD(BUSY, span, pid, gpu_free + 100);
		span->begin_ns = NS(start);
		span->end_ns = NS(gpu_free);
		return;
	}
	ADD(JOB_QUEUED, job, pid, now)->id = ++job_count;
	ADD(JOB_START, job, pid, start)->id = job_count;
	ADD(JOB_END, job, pid, gpu_free)->id = job_count;
}

static void tell_calls(const struct fault *fault)
{
	struct gpuprof_mark_calls *calls =
		(void *)(&add(GPUPROF_REC_CALLS, sizeof(union any_record), APP,
			      now)
				  ->head +
			 1);

	calls->known = ~0U;
	calls->given = 1U << GPUPROF_SUM_UPLOAD_NS | 1U << GPUPROF_SUM_LINK_NS;
	calls->sums[0] = NS(fault->uploading) - NS(0);
	calls->sums[1] = NS(fault->compiling) - NS(0);
}

static double jittered(double ms)
{
	return ms * (0.95 + 0.1 * drand48());
}

/* As with KMS, a flip waits until the last was shown. Returns whether it was late. */
bool draw(struct fault fault)
{
	double cpu = jittered(usual_cpu) + fault.cpu,
	       gpu = jittered(usual_gpu) + fault.gpu, last = shown;
	struct gpuprof_frame *frame;
	struct gpuprof_shown *flip;

	now += cpu / 2;
	pause_until(GPUPROF_PAUSE_IO, now + fault.io);
	pause_until(GPUPROF_PAUSE_PREEMPTED, now + fault.preempted);
	if (fault.finishes) {
		submit(APP, 0, gpu / 2);
		pause_until(GPUPROF_PAUSE_DRIVER, gpu_free);
	}
	now += cpu / 2;
	if (fault.other > 0)
		submit(OTHER, 0, fault.other);
	submit(APP, fault.fence, fault.finishes ? gpu / 2 : gpu);
	pause_until(GPUPROF_PAUSE_DRIVER, fault.finishes ? gpu_free : 0);
	pause_until(GPUPROF_PAUSE_EVENT, shown + 0.01);

	now += 0.01;
	tell_calls(&fault);
	frame = ADD(FRAME, frame, APP, now);
	frame->begin_ns = frame_count ? NS(submitted) : 0;
	frame->end_ns = NS(now);
	frame->number = ++frame_count;
	frame->flip = frame_count;
	submitted = now;

	shown = REFRESH_MS * ceil(fmax(now, gpu_free) / REFRESH_MS) +
		fault.display;
	flip = ADD(SHOWN, shown, 0, shown);
	flip->shown_ns = NS(shown);
	flip->flip = frame_count;
	return shown - last > 1.5 * REFRESH_MS;
}

void draw_soundly(unsigned int count)
{
	while (count--)
		draw((struct fault){});
}

int keep(void *data, const struct system *system, const struct frame *frame)
{
	if (frame->boundary.head.pid == APP)
		rows[frame->boundary.number] = frame_get(frame);
	return 0;
}

void play(uint64_t budget_ns)
{
	frames = frames_new(&(struct frames_options){
		.handler = keep, .gpu = -1, .budget_ns = budget_ns });
	vec_for_each(record, &script.list)
		ck_assert(!frames_take(frames, &record->head));
	ck_assert(!frames_advance(frames, UINT64_MAX));
}

const char *cause_of(uint32_t number)
{
	return rows[number]->verdict == VERDICT_LATE ?
		       cause_names[rows[number]->finding.cause] :
		       "nothing";
}

void expect(uint32_t number, const char *cause, const char *detail)
{
	const char *found = rows[number]->finding.detail;

	ck_assert_msg(!strcmp(cause_of(number), cause) &&
			      !strcmp(found ? found : "", detail),
		      "frame %u: %s %s, not %s %s: %s", number,
		      cause_of(number), found, cause, detail,
		      rows[number]->finding.evidence);
}
