// SPDX-License-Identifier: GPL-2.0
/*
 * Numbered captures in a folder, under a cap on their size:
 *
 *	drive-0007-20270102-143015.gpc			a piece of a log
 *	drive-0008-20270102-151202-late-93ms.gpc	a flight recorder's
 *
 * The names are the only index. So it survives a power cut, and users may take
 * files away. No file with any other name is ever touched.
 */
#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "capture/output.h"
#include "recorder/shelf.h"

#define ENDING ".gpc"
#define STAMP "%Y%m%d-%H%M%S"

const char *const reason_names[REASON_SNAPSHOT + 1] = { "log",	   "late",
							"trigger", "freeze",
							"reset",   "snapshot" };

struct item {
	struct label label;
	uint64_t bytes;
	char *name;
};

struct items {
	DECLARE_VEC(struct item, list);
};

static bool has_frame(enum reason reason)
{
	return reason == REASON_LATE || reason == REASON_TRIGGER;
}

/* Above zero if @a is the graver. */
int label_compare(const struct label *a, const struct label *b)
{
	if (has_frame(a->reason) && has_frame(b->reason))
		return (a->ms > b->ms) - (a->ms < b->ms);
	return (int)a->reason - (int)b->reason;
}

/* What follows the time in a name. */
static void format_tail(char *tail, size_t size, const struct label *label)
{
	if (has_frame(label->reason))
		snprintf(tail, size, "-%s-%ums" ENDING,
			 reason_names[label->reason], label->ms);
	else if (label->reason != REASON_LOG)
		snprintf(tail, size, "-%s" ENDING, reason_names[label->reason]);
	else
		snprintf(tail, size, ENDING);
}

/* For the caller to free. */
char *shelf_path(const struct shelf *shelf, const struct label *label)
{
	char stamp[32], tail[40];

	strftime(stamp, sizeof(stamp), STAMP, localtime(&label->time));
	format_tail(tail, sizeof(tail), label);
	return xasprintf("%s/%s-%04u-%s%s", shelf->folder, shelf->stem,
			 label->number, stamp, tail);
}

static bool parse_name(const struct shelf *shelf, const char *name,
		       struct label *label)
{
	size_t len = strlen(shelf->stem);
	struct tm time = {};
	char tail[40], *rest;

	if (strncmp(name, shelf->stem, len) != 0 || name[len] != '-' ||
	    strspn(name + len + 1, "0123456789") < 4)
		return false;
	*label = (struct label){ .number = strtoul(name + len + 1, &rest, 10) };
	rest = strptime(rest, "-" STAMP, &time);
	if (!rest)
		return false;

	if (strrchr(rest, '-'))
		label->ms = strtoul(strrchr(rest, '-') + 1, NULL, 10);
	for (; label->reason <= REASON_SNAPSHOT; label->reason++) {
		format_tail(tail, sizeof(tail), label);
		if (!strcmp(rest, tail))
			return true;
	}
	return false;
}

/* The least grave first, and of equals the oldest. */
static int compare_items(const void *first, const void *second)
{
	const struct label *a = first, *b = second;
	int order = label_compare(a, b);

	return order ? order :
		       (a->number > b->number) - (a->number < b->number);
}

static int list_items(const struct shelf *shelf, struct items *items)
{
	DIR *folder = opendir(shelf->folder);
	const struct dirent *entry;
	struct label label;
	struct stat info;

	if (!folder)
		return fail("cannot list '%s': %m", shelf->folder);

	while ((entry = readdir(folder))) {
		if (parse_name(shelf, entry->d_name, &label) &&
		    shelf->is_log == (label.reason == REASON_LOG) &&
		    !fstatat(dirfd(folder), entry->d_name, &info,
			     AT_SYMLINK_NOFOLLOW) &&
		    S_ISREG(info.st_mode))
			vec_push(&items->list,
				 ((struct item){ label, info.st_size,
						 xasprintf("%s/%s",
							   shelf->folder,
							   entry->d_name) }));
	}
	closedir(folder);
	if (items->list.count)
		qsort(items->list.items, items->list.count, sizeof(struct item),
		      compare_items);
	return 0;
}

static void free_items(struct items *items)
{
	vec_for_each(item, &items->list)
		free(item->name);
	free(items->list.items);
}

/* Unless this fails, call shelf_close(). */
int shelf_open(struct shelf *shelf, const char *path, uint64_t cap_bytes,
	       bool is_log)
{
	const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
	size_t len = strlen(name);
	struct items items = {};
	struct stat info;
	char *copy;
	int err;

	if (!strcmp(path, "-") || !len ||
	    (!stat(path, &info) && !S_ISREG(info.st_mode)))
		return fail(
			"'%s' is not a file's name, which numbered captures are named after",
			path);
	if (output_check_way(path))
		return -1;
	if (len > strlen(ENDING) &&
	    !strcasecmp(name + len - strlen(ENDING), ENDING))
		len -= strlen(ENDING);

	copy = xstrdup(path);
	*shelf = (struct shelf){ realpath(dirname(copy), NULL),
				 xasprintf("%.*s", (int)len, name),
				 NULL,
				 cap_bytes,
				 is_log,
				 0 };
	free(copy);
	if (!shelf->folder || access(shelf->folder, W_OK))
		err = fail(
			"cannot create files beside '%s': %m; choose another place with -o",
			path);
	else
		err = list_items(shelf, &items);
	if (err) {
		shelf_close(shelf);
		return -1;
	}

	shelf->pattern =
		xasprintf("%s/%s-*" ENDING, shelf->folder, shelf->stem);
	vec_for_each(item, &items.list)
		shelf->last_number =
			MAX(shelf->last_number, item->label.number);
	free_items(&items);
	return 0;
}

/*
 * Deletes captures that are no graver than @label, until it fits with @bytes. One
 * with the same number is about to be replaced. If it cannot fit, nothing goes.
 */
int shelf_make_room(const struct shelf *shelf, const struct label *label,
		    uint64_t bytes)
{
	uint64_t total = bytes, graver = bytes;
	struct items items = {};
	int err = 0;

	if (!shelf->cap_bytes)
		return 0;
	if (list_items(shelf, &items))
		return -1;

	vec_for_each(item, &items.list) {
		if (item->label.number == label->number)
			item->bytes = 0;
		total += item->bytes;
		graver += label_compare(&item->label, label) > 0 ? item->bytes :
								   0;
	}
	if (graver > shelf->cap_bytes)
		err = fail(
			"a capture of %" PRIu64
			" bytes was not kept: --max-disk has no room for it%s",
			bytes,
			bytes > shelf->cap_bytes ? "" : " beside graver ones");

	vec_for_each(item, &items.list) {
		if (!err && total > shelf->cap_bytes && item->bytes &&
		    unlink(item->name))
			err = fail("cannot delete '%s' to make room: %m",
				   item->name);
		total -= item->bytes;
	}
	free_items(&items);
	return err;
}

/* Makes @path whole or not at all. A power cut leaves at most one hidden draft. */
int shelf_store(const struct shelf *shelf, const char *path, const void *bytes,
		size_t size)
{
	char *draft = xasprintf("%s/.%s.draft", shelf->folder, shelf->stem);
	struct output output;
	int err = output_open_as(&output, path, draft);

	free(draft);
	if (err)
		return -1;
	fwrite(bytes, 1, size, output.file);
	return output_close(&output, 0);
}

void shelf_close(struct shelf *shelf)
{
	free(shelf->folder);
	free(shelf->stem);
	free(shelf->pattern);
}
