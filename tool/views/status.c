// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <string.h>

#include "catalogue/catalogue.h"
#include "views/line.h"
#include "views/status.h"
#include "views/text.h"

static const char *state_name(const struct status *status)
{
	static const char *const names[] = { "idle", "armed", "open", "closing",
					     "ended" };

	return status->state < ARRAY_SIZE(names) ? names[status->state] :
						   "other";
}

static const char *model_name(const struct status_item *gpu)
{
	const struct gpu_model *model = catalogue_model_for(&gpu->props);

	return gpu_model_is_known(model) ? model->name : NULL;
}

static const char *source_state(const struct status *status,
				const struct status_item *source)
{
	if (props_get(&source->props, "no_gpu"))
		return "off";
	return status_is_running(status) ? "on" : "ready";
}

static void put_detail(FILE *out, const char *prefix, const char *key,
		       const char *value)
{
	fprintf(out, "  %s", prefix);
	for (; *key; key++)
		fputc(*key == '_' ? ' ' : *key, out);
	fputs(": ", out);
	text_put(out, value);
	fputc('\n', out);
}

static void put_details(FILE *out, const struct props *props)
{
	props_for_each(prop, props) {
		const char *feature = props_missing_feature(prop);

		if (strcmp(prop->key, "name") != 0)
			put_detail(out, feature ? "no " : "",
				   feature ? feature : prop->key, prop->value);
	}
}

static void put_session_text(FILE *out, const struct status *status)
{
	if (status->state == GPUPROF_STATE_IDLE) {
		fputs("session: none\n", out);
		return;
	}

	fprintf(out, "session %" PRIu32 ": %s\n", status->session_id,
		state_name(status));
	if (status->end_reason)
		put_detail(out, "", "closed by", status->end_reason);
	if (status->output)
		put_detail(out, "", "output", status->output);
	if (status->trouble)
		put_detail(out, "", "trouble", status->trouble);
	if (!status->saved && !props_get(&status->settings, "flight_ns"))
		put_detail(
			out, "", "saved",
			status->draining ?
				"as it runs" :
				"no; 'gpuprofctl dump --format capture -o FILE' saves it");
	fprintf(out, "  recorded: %.1f KiB\n  lost: %" PRIu64 "\n",
		(double)status->recorded_bytes / 1024, status->lost);
	put_details(out, &status->settings);
}

static void put_text(FILE *out, const struct status *status)
{
	put_session_text(out, status);

	if (status->board.props.list.count)
		fputs("\nsystem\n", out);
	put_details(out, &status->board.props);

	if (!status->gpus.count)
		fputs("\ngpu: none\n", out);
	vec_for_each(gpu, &status->gpus) {
		const char *name = model_name(gpu);

		if (!name)
			name = props_get(&gpu->props, "counters") ?
				       "not in the catalogue, so its counters have raw names and no metrics" :
				       "model not known";
		fprintf(out, "\ngpu %" PRIu32 ": %s\n", gpu->index, name);
		put_details(out, &gpu->props);
	}

	vec_for_each(source, &status->sources) {
		fprintf(out, "\nsource %s: %s\n",
			props_get(&source->props, "name"),
			source_state(status, source));
		vec_for_each(hook, &source->hooks)
			fprintf(out, "  %-38s %-10s %10" PRIu64 " hits\n",
				hook->name, hook->method, hook->hits);
		put_details(out, &source->props);
	}
}

static void put_session_line(struct line *line, const struct status *status)
{
	line_set(line, FIELD_TYPE, cell_text("session"));
	line_put_value(line, "state", cell_text(state_name(status)));
	if (status->state != GPUPROF_STATE_IDLE) {
		line_put_value(line, "id", cell_count(status->session_id));
		line_put_value(line, "reason", cell_text(status->end_reason));
		line_put_value(line, "output", cell_text(status->output));
		line_put_value(line, "trouble", cell_text(status->trouble));
		line_put_value(line, "draining", cell_bool(status->draining));
		line_put_value(line, "saved", cell_bool(status->saved));
		line_put_value(line, "recorded_bytes",
			       cell_count(status->recorded_bytes));
		line_put_value(line, "lost", cell_count(status->lost));
		line_put_props(line, &status->settings);
	}
	line_end(line);
}

static void put_lines(struct line *line, const struct status *status)
{
	put_session_line(line, status);
	line_set(line, FIELD_TYPE, cell_text("system"));
	line_put_props(line, &status->board.props);
	line_end(line);

	vec_for_each(gpu, &status->gpus) {
		line_set(line, FIELD_TYPE, cell_text("gpu"));
		line_set(line, FIELD_GPU, cell_count(gpu->index));
		line_put_value(line, "model", cell_text(model_name(gpu)));
		line_put_props(line, &gpu->props);
		line_end(line);
	}

	vec_for_each(source, &status->sources) {
		line_set(line, FIELD_TYPE, cell_text("source"));
		line_put_props(line, &source->props);
		line_end(line);

		vec_for_each(hook, &source->hooks) {
			line_set(line, FIELD_TYPE, cell_text("hook"));
			line_set(line, FIELD_KIND, cell_text(hook->method));
			line_set(line, FIELD_COUNT, cell_count(hook->hits));
			line_set(line, FIELD_TEXT, cell_text(hook->name));
			line_put_value(
				line, "source",
				cell_text(props_get(&source->props, "name")));
			line_end(line);
		}
	}
	line_flush(line);
}

void status_view(FILE *out, enum format format, const struct status *status)
{
	struct line line = { .out = out, .format = format };

	if (format == FORMAT_TEXT)
		put_text(out, status);
	else
		put_lines(&line, status);
}
