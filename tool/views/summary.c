// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "views/explanation.h"
#include "views/summary.h"
#include "views/table.h"
#include "views/text.h"

#define LABEL_WIDTH 9
/* To keep to one screen. The rows have all. */
#define LISTED_MAX 4

struct page {
	FILE *out;
	const struct overview *overview;
	const struct run *run;
	const struct series *series;
};

static void begin(const struct page *page, const char *label)
{
	fprintf(page->out, "%-*s", LABEL_WIDTH, label);
}

static double value(const struct page *page, enum key key)
{
	return measure_value(&page->overview->measures[key], page->series);
}

struct cell summary_cell(const struct measure *measure,
			 const struct series *series)
{
	struct cell cell =
		cell_real(measure_value(measure, series), measure->decimals);

	cell.is_estimate = measure_is_estimate(measure, series);
	return cell;
}

void summary_put_series_name(FILE *out, const struct series *series)
{
	const struct gpuprof_record *head = &series->first.head;

	text_put(out, series->process ? series->process : "a process");
	fprintf(out, " (pid %" PRIu32, head->pid);
	if (series->first.flags & FRAME_COMPOSITED)
		fputs(", through a compositor", out);
	else if (head->unit != GPUPROF_NO_DISPLAY)
		fprintf(out, ", display %u", head->unit);
	fputc(')', out);
}

static void put_prop(const struct page *page, const char *before,
		     const struct props *props, const char *key)
{
	if (props_get(props, key)) {
		fputs(before, page->out);
		text_put(page->out, props_get(props, key));
	}
}

static void put_system(const struct page *page)
{
	const struct system *system = run_system(page->run);

	begin(page, "system");
	put_prop(page, "Linux ", &system->board, "kernel");
	put_prop(page, " on ", &system->board, "board");
	put_prop(page, ", CPUs: ", &system->board, "cpus");
	fputc('\n', page->out);
}

static void put_frames(const struct page *page)
{
	const struct series *series = page->series;
	const struct display *display = &series->display;
	FILE *out = page->out;

	begin(page, "process");
	summary_put_series_name(out, series);
	if (display->width)
		fprintf(out, ", %" PRIu32 "x%" PRIu32, display->width,
			display->height);
	if (display->refresh_ns)
		fprintf(out, " at %.4g Hz",
			(double)NS_PER_S / (double)display->refresh_ns);
	fputc('\n', out);

	begin(page, "frames");
	fprintf(out, "%zu", series->count);
	if (!isnan(value(page, KEY_DURATION)))
		fprintf(out, " in %.2f s", value(page, KEY_DURATION));
	if (!isnan(value(page, KEY_FPS)))
		fprintf(out, ": %.1f fps", value(page, KEY_FPS));
	if (series->idle_frames)
		fprintf(out, ", apart from %.2f s of a still screen",
			series->idle_ns / NS_PER_S);
	fputc('\n', out);
}

static void put_late(const struct page *page)
{
	size_t unjudged = measure_missing(
		&page->overview->measures[KEY_LATE_FRAMES], page->series);
	size_t size, counts[CAUSES];
	char *text;
	FILE *line = xopen_memstream(&text, &size);

	overview_causes(page->overview, page->series, counts);
	if (unjudged < page->series->count)
		fprintf(line, "%.0f (%.2f%%), for a budget of %.1f ms",
			value(page, KEY_LATE_FRAMES),
			value(page, KEY_LATE_RATE), value(page, KEY_BUDGET));
	else if (isnan(value(page, KEY_BUDGET)))
		fputs("the display's refresh is not known: give a --budget",
		      line);
	else
		fputs("not known", line);
	explanation_put_causes(line, ": ", counts);
	/* The first never is. */
	if (unjudged > 1)
		fprintf(line, "; %zu not judged", unjudged);
	fclose(line);
	text_put_wrapped(page->out, 0, "late     ", text);
	free(text);
}

static void put_pacing(const struct page *page)
{
	static const char *const names[SERIES_PACES] = { "1 refresh", "2", "3",
							 "more" };
	const size_t *paces = page->series->paces;
	size_t total = 0;

	if (isnan(value(page, KEY_JITTER)))
		return;

	begin(page, "pacing");
	for (size_t i = 0; i < SERIES_PACES; i++)
		total += paces[i];
	for (size_t i = 0; total && i < SERIES_PACES; i++)
		fprintf(page->out, "%s: %.1f%%%s", names[i],
			100.0 * (double)paces[i] / (double)total,
			i + 1 < SERIES_PACES ? ", " : "; ");
	fprintf(page->out, "jitter %.2f ms\n", value(page, KEY_JITTER));
}

static void put_spreads(const struct page *page)
{
	struct column columns[OVERVIEW_STATISTICS + 2] = {
		{ "", NULL, LABEL_WIDTH + 4, true }
	};
	struct table table = { page->out, FORMAT_TEXT, columns,
			       ARRAY_SIZE(columns), false };
	const struct measure *measure = &page->overview->measures[KEY_SPREAD];

	for (size_t i = 0; i < OVERVIEW_STATISTICS; i++)
		columns[i + 1] = (struct column){ overview_statistics[i], NULL,
						  9, false };
	columns[OVERVIEW_STATISTICS + 1] = (struct column){ "", NULL, 0, true };

	fputc('\n', page->out);
	for (size_t figure = 0; figure < OVERVIEW_FIGURES; figure++) {
		struct cell cells[ARRAY_SIZE(columns)] = { cell_text(
			overview_figures[figure]) };

		cells[OVERVIEW_STATISTICS + 1] = cell_text(measure->unit);
		for (size_t i = 1; i <= OVERVIEW_STATISTICS; i++) {
			cells[i] = summary_cell(measure++, page->series);
			cells[i].decimals = 2;
		}
		if (figure < OVERVIEW_KERNEL_FIGURES ||
		    cells[1].kind != CELL_MISSING)
			table_put_row(&table, cells);
	}
	fputc('\n', page->out);
}

static void put_users(const struct page *page, const struct gpu_usage *its)
{
	double whole_ns = page->run->usage.ns;

	begin(page, "  busy");
	fprintf(page->out, "%s%.1f%%", its->has_estimate ? "~" : "",
		100 * its->all.ns / whole_ns);
	for (size_t i = 0; i < MIN(its->users.count, LISTED_MAX); i++) {
		const struct user *user = its->users.items[i];

		fputs(i ? ", " : ": ", page->out);
		text_put(page->out, user->name ? user->name : "unknown");
		fprintf(page->out, " %.1f%%", 100 * user->ns / whole_ns);
	}
	if (its->users.count > LISTED_MAX)
		fprintf(page->out, ", and %zu more",
			its->users.count - LISTED_MAX);
	fputc('\n', page->out);
}

static void put_clocks(const struct page *page, const struct gpu_usage *its)
{
	begin(page, "  clock");
	for (size_t i = 0; i < MIN(its->residences.count, LISTED_MAX); i++) {
		const struct residence *residence = &its->residences.items[i];

		fputs(i ? ", " : "", page->out);
		fprintf(page->out, residence->hz ? "%.0f MHz" : "off",
			(double)residence->hz / 1e6);
		fprintf(page->out, " %.1f%%",
			100 * residence->ns / page->run->usage.ns);
	}
	if (its->residences.count > LISTED_MAX)
		fprintf(page->out, ", and %zu more",
			its->residences.count - LISTED_MAX);
	fputc('\n', page->out);
}

static void put_gpus(const struct page *page)
{
	for (size_t i = 0; i < GPUPROF_MAX_GPUS; i++) {
		const struct gpu *gpu = &run_system(page->run)->gpus[i];
		const struct gpu_usage *its = &page->run->usage.gpus[i];
		char *name = gpu->model ? gpu_describe(gpu) : NULL;

		if (!name)
			continue;
		fprintf(page->out, "gpu %-*zu", LABEL_WIDTH - 4, i);
		text_put(page->out, name);
		put_prop(page, ", on ", &gpu->props, "driver");
		put_prop(page, " ", &gpu->props, "release");
		fputs(its->users.count || !its->residences.count ?
			      "\n" :
			      "; no work was seen\n",
		      page->out);
		free(name);
		if (its->users.count)
			put_users(page, its);
		if (its->residences.count &&
		    (its->users.count || (page->series && !i)))
			put_clocks(page, its);
	}
}

static void put_memory(const struct page *page)
{
	double growth = value(page, KEY_MEMORY_GROWTH);

	if (isnan(growth))
		return;
	begin(page, "memory");
	fprintf(page->out,
		"at most %.1f MiB; %+.1f MiB from the first frame to the last\n",
		value(page, KEY_MOST_MEMORY), growth);
}

static void put_boot(const struct page *page)
{
	const struct run *run = page->run;

	if (!run_system(run)->began_at_boot || !run->first_frame_ns)
		return;

	begin(page, "boot");
	fprintf(page->out, "first frame %.3f s after the kernel started, by ",
		(double)run->first_frame_ns / NS_PER_S);
	text_put(page->out,
		 run->first_process ? run->first_process : "a process");
	if (page->series && page->series->began_at_boot &&
	    page->series->first.end_ns != run->first_frame_ns)
		fprintf(page->out, "; this one's at %.3f s",
			value(page, KEY_FIRST_FRAME));
	fputc('\n', page->out);
}

static void put_others(struct page page)
{
	size_t count = page.run->series.count;

	for (size_t i = 1; i < MIN(count, LISTED_MAX); i++) {
		page.series = page.run->series.items[i];
		begin(&page, i == 1 ? "others" : "");
		summary_put_series_name(page.out, page.series);
		fprintf(page.out, ": %zu frames", page.series->count);
		if (!isnan(value(&page, KEY_FPS)))
			fprintf(page.out, ", %.1f fps", value(&page, KEY_FPS));
		if (!isnan(value(&page, KEY_LATE_FRAMES)))
			fprintf(page.out, ", %.0f late",
				value(&page, KEY_LATE_FRAMES));
		fputc('\n', page.out);
	}
	if (count > LISTED_MAX)
		fprintf(page.out,
			"%*sand %zu more: choose one with --process or --pid\n",
			LABEL_WIDTH, "", count - LISTED_MAX);
}

static void put_lack(void *out, const char *feature, const char *why)
{
	char *text = xasprintf("%s: %s", feature, why);

	text_put_wrapped(out, 0, "missing  ", text);
	free(text);
}

static void put_cost(const struct page *page)
{
	const struct cost *cost = &page->run->cost;

	if (cost->ns <= 0)
		return;
	begin(page, "cost");
	fprintf(page->out,
		"%.0f hits and %.0f samples a second; sampling %.2f%% of the time\n",
		cost->hits * NS_PER_S / cost->ns,
		cost->samples * NS_PER_S / cost->ns,
		100 * cost->sampling_ns / cost->ns);
}

static void put_losses(const struct page *page)
{
	const struct tally *tally = &page->run->tally;
	bool is_cut = !tally->ended && !tally->is_excerpt;

	begin(page, "lost");
	if (!tally->lost && !tally->gaps && !is_cut)
		fputs("nothing\n", page->out);
	else
		fprintf(page->out,
			"%" PRIu64 " records and %" PRIu64
			" parts of the file%s\n",
			tally->lost, tally->gaps,
			is_cut ? ", and its end" : "");
	overview_lacks(page->run, put_lack, page->out);
}

void summary_put_text(FILE *out, const struct overview *overview,
		      const struct run *run)
{
	const struct page page = { out, overview, run,
				   run->series.count ? run->series.items[0] :
						       NULL };

	put_system(&page);
	if (page.series) {
		put_frames(&page);
		put_late(&page);
		put_pacing(&page);
		put_memory(&page);
	}
	put_boot(&page);
	if (page.series)
		put_spreads(&page);
	put_gpus(&page);
	put_others(page);
	put_cost(&page);
	put_losses(&page);
}
