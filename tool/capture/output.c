// SPDX-License-Identifier: GPL-2.0
/*
 * Output files. They are private to their owner, since counters tell what other
 * programs did, and no link is followed, since the tool runs as root.
 */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"
#include "capture/output.h"

#define DRAFT_SUFFIX ".XXXXXX"
#define CREATE (O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC)

/*
 * Whether another user may have planted @path: the kernel's own rule, which a board may
 * have off. It is so if anyone can write to its folder, unless it is ours or that folder's owner's.
 */
static bool is_planted(const char *path, const struct stat *info)
{
	char *copy = xstrdup(path);
	struct stat folder;
	bool is_known = !stat(dirname(copy), &folder);

	free(copy);
	return info->st_uid && info->st_uid != geteuid() &&
	       (!is_known ||
		(folder.st_mode & 0002 && folder.st_uid != info->st_uid));
}

/* Fails if any folder on the way to @path is a link that was planted. */
int output_check_way(const char *path)
{
	int err = 0;

	for (const char *end = path;
	     !err && *end && (end = strchr(end + 1, '/'));) {
		char *folder = xasprintf("%.*s", (int)(end - path), path);
		struct stat info;

		if (!lstat(folder, &info) && S_ISLNK(info.st_mode) &&
		    is_planted(folder, &info))
			err = fail(
				"'%s' is another user's link: choose another place with -o",
				folder);
		free(folder);
	}
	return err;
}

static int open_existing(struct output *output, const char *path,
			 const struct stat *info, bool replace)
{
	if (S_ISDIR(info->st_mode))
		return fail("'%s' is a directory: name a file", path);
	if (S_ISFIFO(info->st_mode) && is_planted(path, info))
		return fail("'%s' is another user's pipe: choose another name",
			    path);
	if (S_ISCHR(info->st_mode) || S_ISFIFO(info->st_mode)) {
		int fd = open(path, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);

		return fd < 0 ? fail("cannot write to '%s': %m", path) : fd;
	}
	if (!replace)
		return fail(
			"'%s' exists: choose another name, or replace it with --force",
			path);

	output->path = xstrdup(path);
	output->draft = xcalloc(strlen(path) + sizeof(DRAFT_SUFFIX), 1);
	stpcpy(stpcpy(output->draft, path), DRAFT_SUFFIX);
	return mkostemp(output->draft, O_CLOEXEC);
}

/* Fails if @path is one of @inputs, which end with NULL. */
int output_check_apart(const char *path, char *const *inputs)
{
	struct stat output, input;

	for (; !lstat(path, &output) && *inputs; inputs++) {
		if (!stat(*inputs, &input) && input.st_dev == output.st_dev &&
		    input.st_ino == output.st_ino)
			return fail(
				"'%s' is the capture itself: choose another name",
				path);
	}
	return 0;
}

/* A @path of "-" is standard output. */
int output_open(struct output *output, const char *path, bool replace)
{
	struct stat info;
	int fd;

	*output = (struct output){ .file = stdout, .name = "standard output" };
	if (!strcmp(path, "-"))
		return 0;

	if (output_check_way(path))
		return -1;
	if (lstat(path, &info)) {
		output->path = xstrdup(path);
		fd = open(path, CREATE, 0600);
	} else {
		fd = open_existing(output, path, &info, replace);
	}

	output->name = output->path ? output->path : path;
	output->file = fd < 0 ? NULL : fdopen(fd, "w");
	if (output->file)
		return 0;
	if (output->path)
		error_set(
			"cannot create '%s': %m; choose another place with -o",
			path);
	free(output->path);
	free(output->draft);
	return -1;
}

/* As output_open() with leave to replace, through a @draft of the caller's own. */
int output_open_as(struct output *output, const char *path, const char *draft)
{
	int fd;

	unlink(draft);
	fd = open(draft, CREATE, 0600);
	*output = (struct output){ .file = fd < 0 ? NULL : fdopen(fd, "w"),
				   .name = path };
	if (!output->file)
		return fail("cannot create '%s': %m", path);
	output->path = xstrdup(path);
	output->draft = xstrdup(draft);
	return 0;
}

/* With no @path, makes a name from the time of day. */
int output_open_capture(struct output *output, const char *path, bool replace)
{
	char stamp[32], name[64];
	time_t now = time(NULL);

	if (path && !strcmp(path, "-") && isatty(STDOUT_FILENO))
		return fail(
			"a capture is not text: send it to a file or a pipe");
	if (path)
		return output_open(output, path, replace);

	strftime(stamp, sizeof(stamp), "gpuprof-%Y%m%d-%H%M%S",
		 localtime(&now));
	snprintf(name, sizeof(name), "%s.gpc", stamp);
	for (unsigned int n = 2; !access(name, F_OK); n++)
		snprintf(name, sizeof(name), "%s-%u.gpc", stamp, n);
	return output_open(output, name, false);
}

/* Where the file is or will be, for the caller to free; NULL if it is no file. */
char *output_full_path(const struct output *output)
{
	char *path = output->path ? realpath(output->draft ? output->draft :
							     output->path,
					     NULL) :
				    NULL;

	if (path && output->draft)
		path[strlen(path) - strlen(DRAFT_SUFFIX)] = '\0';
	return path;
}

/* Makes its name outlast a power cut, where the file system can. */
static void sync_folder(const char *path)
{
	char *copy = xstrdup(path);
	int fd = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (fd >= 0) {
		fsync(fd);
		close(fd);
	}
	free(copy);
}

/* From here on the file stays, whatever happens. */
int output_keep(struct output *output)
{
	if (!output->kept && output->draft &&
	    rename(output->draft, output->path))
		return fail("cannot replace '%s': %m", output->path);
	if (!output->kept && output->path)
		sync_folder(output->path);
	output->kept = true;
	return 0;
}

int output_flush(struct output *output)
{
	if (fflush(output->file) || ferror(output->file))
		return fail("cannot write to %s: %m", output->name);
	return 0;
}

int output_sync(struct output *output)
{
	if (output_flush(output))
		return -1;
	if (output->path && fdatasync(fileno(output->file)) && errno != EINVAL)
		return fail("cannot write to %s: %m", output->name);
	return 0;
}

/* Keeps the file unless there is an @err, which it passes on. */
int output_close(struct output *output, int err)
{
	if (!err)
		err = output_sync(output);
	if (!err)
		err = output_keep(output);

	if (output->file != stdout)
		fclose(output->file);
	if (output->path && !output->kept)
		unlink(output->draft ? output->draft : output->path);
	free(output->path);
	free(output->draft);
	return err;
}
