// SPDX-License-Identifier: GPL-2.0
/* A user's own metrics and rules. All are checked before any frame needs them. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/parse.h"
#include "model/advice.h"
#include "model/definitions.h"
#include "model/query.h"

static bool is_column(const char *name)
{
	for (enum column_id id = 0; id < COLUMN_METRIC; id++) {
		if (!strcasecmp(name, column_entries[id].name))
			return true;
	}
	return false;
}

static int check_formula(const struct entry *entry)
{
	const struct entry *other;
	struct query *query;

	if (metric_is_anywhere(entry->name, &other))
		return fail("'%s' is defined twice", entry->name);
	query = query_new_formula(entry->equation);
	query_free(query);
	return query ? 0 : -1;
}

/* In a family's section, it may use counters that only some of the family have. */
static int check_metric(const struct entry *entry)
{
	const struct counter_ids no_counters = {};
	const struct props no_props = {};

	vec_for_each(model, &catalogue_get()->models) {
		const struct entry *its = gpu_model_entry(model, entry->name);
		struct expr expr = {};

		if (its && its->name == entry->name &&
		    !metric_compile(&expr, entry->name, model, &no_props,
				    &no_counters)) {
			expr_free(&expr);
			return 0;
		}
	}
	return -1;
}

/* Checks those of the entries that are the user's, and that it has not met. */
static int check_entries(const struct gpu_model *model,
			 int (*check)(const struct entry *entry),
			 struct map *met)
{
	vec_for_each(entry, &model->entries) {
		if (!entry->line || map_put(met, entry->line, (void *)entry))
			continue;
		if (is_column(entry->name))
			return fail("line %u: '%s' is a column already",
				    entry->line, entry->name);
		if (check(entry))
			return fail("line %u: %s", entry->line, error_text());
	}
	return 0;
}

static int check_all(void)
{
	struct map met = {};
	int err = check_entries(&catalogue_get()->common, check_formula, &met);

	vec_for_each(model, &catalogue_get()->models)
		err = err ? err : check_entries(model, check_metric, &met);
	map_free(&met, NULL);
	return err ? err : advice_prepare();
}

static int read_text(const char *path, char *text)
{
	FILE *file = fopen(path, "re");
	size_t size = file ? fread(text, 1, DEFINITIONS_MAX_BYTES + 1, file) :
			     0;
	int err = !file || ferror(file) ? fail("cannot be read: %m") : 0;

	if (file)
		fclose(file);
	if (!err && size > DEFINITIONS_MAX_BYTES)
		return fail("it is over %d KiB", DEFINITIONS_MAX_BYTES >> 10);
	if (!err && strlen(text) != size)
		return fail(
			"it is not text in UTF-8: save it so, and not as UTF-16");
	return err;
}

int definitions_load(const char *path)
{
	char *text = xcalloc(1, DEFINITIONS_MAX_BYTES + 2);
	int err = read_text(path, text);

	parse_mend_spaces(text);
	err = err ||
	      catalogue_extend(text +
			       (strncmp(text, BYTE_ORDER_MARK, 3) ? 0 : 3)) ||
	      check_all();
	free(text);
	return err ? fail("%s: %s", path, error_text()) : 0;
}

void definitions_unload(void)
{
	advice_forget();
	figure_forget_formulas();
	catalogue_forget();
}
