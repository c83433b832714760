// SPDX-License-Identifier: GPL-2.0
/* Reads the catalogue's text. The syntax is in docs/architecture.md. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/parse.h"
#include "catalogue/catalogue.h"
#include "gpuprof_stream.h"

/* An entry may arrive more than once, through sections that share it. */
static int add_entry(struct gpu_model *model, const struct entry *entry)
{
	const struct entry *earlier = gpu_model_entry(model, entry->name);

	if (!earlier)
		vec_push(&model->entries, *entry);
	else if (earlier->name != entry->name)
		return fail("'%s' is defined twice", entry->name);
	return 0;
}

/* A counter's id holds its block's place, so the sections must agree on it. */
static int take_in(struct gpu_model *model, const struct gpu_model *used)
{
	if (used->family)
		model->family = used->family;

	for (size_t i = 0; i < used->blocks.count; i++) {
		const char *block = used->blocks.items[i];

		if (i == model->blocks.count)
			vec_push(&model->blocks, block);
		else if (strcasecmp(model->blocks.items[i], block) != 0)
			return fail("'%s' has other blocks than this section",
				    used->name);
	}
	vec_for_each(entry, &used->entries) {
		if (add_entry(model, entry))
			return -1;
	}
	return 0;
}

static int parse_use(struct catalogue *catalogue, struct gpu_model *model,
		     char *line)
{
	const char *name = parse_trim(line);

	vec_for_each(used, &catalogue->models) {
		if (used != model && !strcasecmp(used->name, name))
			return take_in(model, used);
	}
	return fail("no earlier section is called '%s'", name);
}

static int parse_product(struct gpu_model *model, char *line)
{
	uint64_t id = strtoull(line, &line, 0);
	uint64_t mask = strtoull(line, &line, 0);

	if (!model->family || !mask || *parse_trim(line))
		return fail("expected a family, then 'product ID MASK'");
	if (mask > UINT32_MAX || (id & ~mask))
		return fail("expected a mask of 32 bits, and an ID within it");
	vec_push(&model->products, ((struct product){ id, mask }));
	return 0;
}

static int parse_counter(const struct gpu_model *model, struct entry *entry,
			 char *line)
{
	const char *block = parse_next_item(&line);
	const char *index = parse_next_item(&line);
	uint32_t block_number, number;

	entry->unit = parse_next_item(&line);
	if (!entry->unit || parse_next_item(&line))
		return fail(
			"expected 'counter NAME BLOCK INDEX UNIT | DESCRIPTION'");
	if (parse_count(index, 0, UINT16_MAX, &number))
		return -1;
	if (!gpu_model_block(model, block, strchr(block, '\0'), &block_number))
		return fail("there is no block called '%s'", block);
	entry->id = GPUPROF_COUNTER_ID(block_number, number);
	return 0;
}

static int parse_metric(struct entry *entry, char *line)
{
	char *unit = strsep(&line, "=");

	entry->unit = parse_next_item(&unit);
	if (!line || !entry->unit || parse_next_item(&unit))
		return fail(
			"expected 'metric NAME UNIT = EQUATION | DESCRIPTION'");
	entry->equation = parse_trim(line);
	return 0;
}

static int parse_entry(struct gpu_model *model, const char *keyword, char *line)
{
	char *bar = strrchr(line, '|');
	struct entry entry = { .is_estimate =
				       !strcasecmp(keyword, "estimate") };
	bool is_metric = strcasecmp(keyword, "counter") != 0;

	if (!bar)
		return fail("expected '| DESCRIPTION' at the end");
	*bar = '\0';
	entry.description = parse_trim(bar + 1);
	entry.name = parse_next_item(&line);

	if (is_metric ? parse_metric(&entry, line) :
			parse_counter(model, &entry, line))
		return -1;
	return add_entry(model, &entry);
}

static int parse_line(struct catalogue *catalogue, char *line)
{
	struct gpu_model *model;
	const char *word;

	if (!*line || *line == '#')
		return 0;
	if (*line == '[' && line[strlen(line) - 1] == ']') {
		line[strlen(line) - 1] = '\0';
		vec_push(&catalogue->models,
			 ((struct gpu_model){ .name = parse_trim(line + 1) }));
		return 0;
	}

	word = parse_next_item(&line);
	if (!catalogue->models.count || !word || !line)
		return fail(
			"expected a [section], or in one a keyword and its values");
	model = &catalogue->models.items[catalogue->models.count - 1];

	if (!strcasecmp(word, "counter") || !strcasecmp(word, "metric") ||
	    !strcasecmp(word, "estimate"))
		return parse_entry(model, word, line);
	if (!strcasecmp(word, "use"))
		return parse_use(catalogue, model, line);
	if (!strcasecmp(word, "product"))
		return parse_product(model, line);
	if (!strcasecmp(word, "family")) {
		model->family = parse_trim(line);
		return 0;
	}
	if (!strcasecmp(word, "blocks")) {
		while ((word = parse_next_item(&line)))
			vec_push(&model->blocks, word);
		return 0;
	}
	return fail("'%s' is not a keyword", word);
}

/* Call catalogue_free() whether or not this succeeds. */
int catalogue_parse(struct catalogue *catalogue, const char *text)
{
	char *rest = xstrdup(text);

	*catalogue = (struct catalogue){ .text = rest };
	for (unsigned int number = 1; rest; number++) {
		if (parse_line(catalogue, parse_trim(strsep(&rest, "\n"))))
			return fail("line %u: %s", number, error_text());
	}
	return 0;
}

void catalogue_free(struct catalogue *catalogue)
{
	vec_for_each(model, &catalogue->models) {
		free(model->products.items);
		free(model->blocks.items);
		free(model->entries.items);
	}
	free(catalogue->models.items);
	free(catalogue->text);
}
