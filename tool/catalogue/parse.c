// SPDX-License-Identifier: GPL-2.0
/* Reads the catalogue's text. The syntax is in docs/metrics.md. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/parse.h"
#include "catalogue/catalogue.h"
#include "gpuprof_stream.h"

/* Far more than any GPU has. It keeps the search for a name short. */
#define ENTRIES_MAX 2048
#define SECTIONS_MAX 256

/**
 * struct parser - where a text is being read
 * @catalogue: that it adds to
 * @section: its place among the models; -1 before the first
 * @line: its number in a user's text; 0 in the built-in one
 */
struct parser {
	struct catalogue *catalogue;
	long section;
	unsigned int line;
};

/* An entry may arrive more than once, through sections that share it. */
static int add_entry(struct gpu_model *model, const struct entry *entry)
{
	const struct entry *earlier = gpu_model_entry(model, entry->name);

	if (model->entries.count == ENTRIES_MAX)
		return fail("there are over %d counters and metrics",
			    ENTRIES_MAX);
	if (!earlier)
		vec_push(&model->entries, *entry);
	else if (earlier->name != entry->name)
		return fail("'%s' is defined twice", entry->name);
	return 0;
}

static bool uses(const struct gpu_model *model, const char *name)
{
	vec_for_each(used, &model->used) {
		if (*used == name)
			return true;
	}
	return false;
}

/* A counter's id holds its block's place, so the sections must agree on it. */
static int take_in(struct gpu_model *model, const struct gpu_model *used)
{
	if (uses(model, used->name))
		return 0;
	vec_for_each(name, &used->used) {
		if (!uses(model, *name))
			vec_push(&model->used, *name);
	}
	vec_push(&model->used, used->name);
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

/* Cuts off what follows the first bar that is not half of "||"; or gives NULL. */
static char *cut_description(char *line)
{
	for (char *bar = strchr(line, '|'); bar; bar = strchr(bar + 2, '|')) {
		if (bar[1] != '|') {
			*bar = '\0';
			return parse_trim(bar + 1);
		}
	}
	return NULL;
}

static int check_name(const char *name)
{
	const char *end = name;

	while (isalnum((unsigned char)*end) || *end == '_')
		end++;
	if (*end || !isalpha((unsigned char)*name) ||
	    end - name >= COUNTER_NAME_MAX)
		return fail(
			"'%s' is not a name: a letter, then under %d letters, digits and underscores",
			name, COUNTER_NAME_MAX - 1);
	return 0;
}

/* What a user adds to a section reaches those that have used it. */
static int spread(struct catalogue *catalogue, struct gpu_model *section,
		  const struct entry *entry)
{
	vec_for_each(model, &catalogue->models) {
		if (entry->line && uses(model, section->name) &&
		    add_entry(model, entry))
			return -1;
	}
	return add_entry(section, entry);
}

static int parse_entry(struct parser *parser, struct gpu_model *model,
		       const char *keyword, char *line)
{
	struct entry entry = {
		.description = cut_description(line),
		.is_estimate = !strcasecmp(keyword, "estimate"),
		.line = parser->line,
	};
	bool is_metric = strcasecmp(keyword, "counter") != 0;

	entry.name = parse_next_item(&line);
	if (is_metric ? parse_metric(&entry, line) :
			parse_counter(model, &entry, line))
		return -1;
	return check_name(entry.name) ?
		       -1 :
		       spread(parser->catalogue, model, &entry);
}

static bool is_same(const char *a, const char *b)
{
	return a && b ? !strcasecmp(a, b) : a == b;
}

/* One with the cause and the name of a built-in one replaces it. */
static int parse_rule(struct parser *parser, bool has_condition, char *line)
{
	struct rule rule = { .text = cut_description(line),
			     .line = parser->line };
	char *words = strsep(&line, "=");

	rule.cause = parse_next_item(&words);
	rule.name = parse_next_item(&words);
	rule.condition = line;
	if (!rule.text || !rule.cause || parse_next_item(&words) ||
	    (has_condition ? !line || !rule.name : !!line))
		return fail(
			has_condition ?
				"expected 'rule CAUSE NAME = CONDITION | ADVICE'" :
				"expected 'advice CAUSE [DETAIL] | ADVICE'");

	vec_for_each(earlier, &parser->catalogue->rules) {
		if (is_same(earlier->cause, rule.cause) &&
		    is_same(earlier->name, rule.name)) {
			if (earlier->line)
				return fail("it repeats line %u",
					    earlier->line);
			*earlier = rule;
			return 0;
		}
	}
	if (parser->catalogue->rules.count == ENTRIES_MAX)
		return fail("there are over %d rules", ENTRIES_MAX);
	vec_push(&parser->catalogue->rules, rule);
	return 0;
}

/* A user may open a section again, to add to it. */
static int open_section(struct parser *parser, const char *name)
{
	struct catalogue *catalogue = parser->catalogue;

	parser->section = 0;
	vec_for_each(model, &catalogue->models) {
		if (!strcasecmp(model->name, name))
			return 0;
		parser->section++;
	}
	if (catalogue->models.count == SECTIONS_MAX)
		return fail("there are over %d sections", SECTIONS_MAX);
	vec_push(
		&catalogue->models,
		((struct gpu_model){ .name = name, .is_users = parser->line }));
	return 0;
}

static int parse_in_section(struct parser *parser, const char *word, char *line)
{
	struct gpu_model *model =
		&parser->catalogue->models.items[parser->section];

	if (!strcasecmp(word, "counter") || !strcasecmp(word, "metric") ||
	    !strcasecmp(word, "estimate"))
		return parse_entry(parser, model, word, line);
	if (!strcasecmp(word, "use"))
		return parse_use(parser->catalogue, model, line);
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

static int parse_line(struct parser *parser, char *line)
{
	const char *word;

	if (!*line || *line == '#')
		return 0;
	if (*line == '[' && line[strlen(line) - 1] == ']') {
		line[strlen(line) - 1] = '\0';
		return open_section(parser, parse_trim(line + 1));
	}

	word = parse_next_item(&line);
	if (!word || !line)
		return fail(
			"expected a [section], or a keyword and its values");
	if (!strcasecmp(word, "rule") || !strcasecmp(word, "advice"))
		return parse_rule(parser, !strcasecmp(word, "rule"), line);
	if (parser->section >= 0)
		return parse_in_section(parser, word, line);
	if (!strcasecmp(word, "metric") || !strcasecmp(word, "estimate"))
		return parse_entry(parser, &parser->catalogue->common, word,
				   line);
	return fail(
		"expected a [section] first, or metric, estimate, rule or advice");
}

static bool is_used(const struct catalogue *catalogue,
		    const struct gpu_model *section)
{
	vec_for_each(model, &catalogue->models) {
		if (uses(model, section->name))
			return true;
	}
	return false;
}

/* Cuts off the next line, whichever way it ends. */
static char *next_line(char **rest)
{
	char *end = *rest + strcspn(*rest, "\r\n");

	if (end[0] == '\r' && end[1] == '\n')
		*end = ' ';
	return parse_trim(strsep(rest, "\r\n"));
}

/*
 * @catalogue starts as zeros. A second text is a user's. Call catalogue_free()
 * whether or not this succeeds.
 */
int catalogue_parse(struct catalogue *catalogue, const char *text)
{
	struct parser parser = { catalogue, -1, 0 };
	bool is_users = catalogue->texts[0];
	char *rest = xstrdup(text);

	catalogue->texts[is_users] = rest;
	for (unsigned int number = 1; rest; number++) {
		parser.line = is_users ? number : 0;
		if (parse_line(&parser, next_line(&rest)))
			return fail("line %u: %s", number, error_text());
	}
	vec_for_each(model, &catalogue->models) {
		if (model->is_users && !model->products.count &&
		    !is_used(catalogue, model))
			return fail(
				"[%s] is no section of the catalogue's, and has no product",
				model->name);
	}
	return 0;
}

void catalogue_free(struct catalogue *catalogue)
{
	vec_for_each(model, &catalogue->models) {
		free(model->products.items);
		free(model->blocks.items);
		free(model->entries.items);
		free(model->used.items);
	}
	free(catalogue->models.items);
	free(catalogue->common.entries.items);
	free(catalogue->rules.items);
	free(catalogue->texts[0]);
	free(catalogue->texts[1]);
}
