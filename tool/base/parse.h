/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_BASE_PARSE_H
#define GPUPROF_BASE_PARSE_H

#include "base/util.h"

/* As Windows puts it before UTF-8. */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* What users type. Letter case and spacing never matter. */

bool parse_is_word(const char *text, const char *word);
void parse_mend_spaces(char *text);
char *parse_trim(char *text);
char *parse_next_item(char **list);
int parse_count(const char *text, uint32_t least, uint32_t most,
		uint32_t *count);
int parse_frames(const char *text, uint32_t *first, uint32_t *last);
int parse_duration(const char *text, uint64_t most_s, uint64_t *ns);
int parse_period(const char *text, uint64_t most_s, uint64_t *ns);
int parse_rate(const char *text, uint32_t most, uint32_t *hz);
int parse_clock(const char *text, double *hz);
int parse_size(const char *text, uint64_t least, uint64_t *bytes);
int parse_choice(const char *text, const char *const *choices, size_t count);

#endif
