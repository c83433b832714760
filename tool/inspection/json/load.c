// SPDX-License-Identifier: GPL-2.0
/* Reads an inspection that was saved: a JSON object on each line. */
#include <json-c/json.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/parse.h"
#include "inspection/inspection.h"

#define FILE_MAX_MIB (2 * INSPECTION_MAX_MIB)

static bool take_line(struct inspection *inspection, const char *line)
{
	struct json_object *object = json_tokener_parse(line);
	bool is_row = json_object_is_type(object, json_type_object);
	struct props row = {};

	if (is_row) {
		json_object_object_foreach(object, key, value)
		{
			if (value)
				row_add(&row, key, "%s",
					json_object_get_string(value));
		}
		vec_push(&inspection->rows, row);
	}
	json_object_put(object);
	return is_row && props_get(&row, "type");
}

static int read_rows(struct inspection *inspection, FILE *file)
{
	size_t room = 0, total = 0;
	unsigned int number = 0;
	char *line = NULL;
	ssize_t size;
	int err = 0;

	while (!err && (size = getline(&line, &room, file)) > 0) {
		char *text = parse_trim(
			line + (strncmp(line, BYTE_ORDER_MARK, 3) ? 0 : 3));

		number++;
		total += size;
		if (total >> 20 >= FILE_MAX_MIB)
			err = fail("it is over %d MiB", FILE_MAX_MIB);
		else if (*text && !take_line(inspection, text))
			err = fail(
				"line %u is no row of an inspection, as 'gpuprofctl inspect -o' writes in UTF-8",
				number);
	}
	free(line);
	return !err && ferror(file) ? fail("cannot be read: %m") : err;
}

static int check(const struct inspection *inspection)
{
	inspection_for_each(row, inspection, "frame") {
		const char *version = props_get(row, "inspection") ?: "none";

		return strcmp(version, INSPECTION_VERSION) ?
			       fail("its version is %s, and this gpuprofctl reads only " INSPECTION_VERSION,
				    version) :
			       0;
	}
	return fail("it is cut short, or is not an inspection");
}

int inspection_load(struct inspection *inspection, const char *path)
{
	FILE *file = strcmp(path, "-") ? fopen(path, "re") : stdin;
	int err = file ? read_rows(inspection, file) || check(inspection) :
			 fail("cannot be read: %m");

	if (file && file != stdin)
		fclose(file);
	return err ? fail("%s: %s", path, error_text()) : 0;
}
