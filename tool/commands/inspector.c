// SPDX-License-Identifier: GPL-2.0
/* Runs a command with the inspector in it until a frame, and under apitrace for pictures. */
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/error.h"
#include "commands/child.h"
#include "commands/inspector.h"
#include "commands/layer.h"
#include "commands/vprofiler.h"
#include "views/text.h"

#define GRACE_MS 3000
#define LAST_WORDS_BYTES 1000

/* What makes each of Mesa's drivers compile anew, and print the result. */
static const char *const settings[][2] = {
	{ "MESA_SHADER_CACHE_DISABLE", "true" },
	{ "ETNA_MESA_DEBUG", "dump_shaders,shaderdb" },
	{ "IR3_SHADER_DEBUG", "disasm" },
	{ "MIDGARD_MESA_DEBUG", "shaders" },
	{ "BIFROST_MESA_DEBUG", "shaders" },
	{ "LIMA_DEBUG", "gp,pp" },
	{ "SOFTPIPE_DEBUG", "vs,fs" },
};

static void do_nothing(int signal)
{
}

/* The command inherits the second end, and is told of it. */
static int prepare(int ends[2], uint32_t frame)
{
	const struct sigaction interrupt = { .sa_handler = do_nothing };
	char request[32];

	if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) ||
	    fcntl(ends[0], F_SETFD, FD_CLOEXEC) ||
	    setsockopt(ends[0], SOL_SOCKET, SO_PASSCRED, &(int){ 1 },
		       sizeof(int)))
		return fail("cannot make a socket: %m");

	snprintf(request, sizeof(request), "%u,%d", frame, ends[1]);
	setenv("GPUPROF_INSPECT", request, true);
	for (size_t i = 0; i < ARRAY_SIZE(settings); i++)
		setenv(settings[i][0], settings[i][1], false);
	vprofiler_hide();
	sigaction(SIGINT, &interrupt, NULL);
	sigaction(SIGTERM, &interrupt, NULL);
	return layer_load_inspector();
}

/* The process that drew may be one that the command started. */
static void end(const struct child *child, pid_t drawer, int socket)
{
	if (drawer)
		kill(drawer, SIGTERM);
	close(socket);
	for (int ms = 0; drawer && drawer != child->pid && !kill(drawer, 0);
	     ms += 10) {
		if (ms == GRACE_MS) {
			kill(drawer, SIGKILL);
			break;
		}
		usleep(10000);
	}
	child_end(child);
}

/* Drivers and apitrace print a great deal, so all that goes to the @log. */
static int prepare_child(struct child *child, char **argv, FILE *log)
{
	int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0), err;

	dup2(fileno(log), STDERR_FILENO);
	err = child_prepare(child, argv, true);
	dup2(saved, STDERR_FILENO);
	close(saved);
	return err;
}

static void put_last_words(FILE *log)
{
	char line[LAST_WORDS_BYTES + 1];

	if (fseek(log, -LAST_WORDS_BYTES, SEEK_END) ||
	    !fgets(line, sizeof(line), log))
		rewind(log);
	while (fgets(line, sizeof(line), log)) {
		line[strcspn(line, "\n")] = '\0';
		text_put(stderr, line);
		fputc('\n', stderr);
	}
}

static int watch_logged(struct inspection *inspection, char **argv,
			const char *name, uint32_t frame, FILE *log)
{
	struct child child;
	pid_t drawer = 0;
	int ends[2], err;

	if (prepare(ends, frame) || prepare_child(&child, argv, log))
		return -1;
	close(ends[1]);
	unsetenv("GPUPROF_INSPECT");
	if (child_release(&child)) {
		child_cancel(&child);
		return -1;
	}

	child.name = name;
	err = inspection_receive(inspection, ends[0], &drawer);
	if (err || drawer) {
		end(&child, drawer, ends[0]);
		return err;
	}
	err = child_finish(&child, false) ?:
		      fail("'%s' ended before its frame %u: only swaps through EGL count",
			   name, frame);
	put_last_words(log);
	return err;
}

static int watch(struct inspection *inspection, char **argv, const char *name,
		 uint32_t frame)
{
	FILE *log = tmpfile();
	int err = log ? watch_logged(inspection, argv, name, frame, log) :
			fail("cannot make a temporary file: %m");

	if (log)
		fclose(log);
	return err;
}

static int remove_file(const char *path, const struct stat *status, int type,
		       struct FTW *place)
{
	return remove(path);
}

static int watch_and_replay(struct inspection *inspection, char **argv,
			    uint32_t frame, const char *folder)
{
	char *trace = xasprintf("%s/" REPLAY_TRACE, folder);
	char *const tracer[] = { "apitrace", "trace", "--api", "egl",
				 "-o",	     trace,   "--" };
	DECLARE_VEC(char *, traced) = {};
	int err;

	for (size_t i = 0; i < ARRAY_SIZE(tracer); i++)
		vec_push(&traced, tracer[i]);
	for (char **word = argv; *word; word++)
		vec_push(&traced, *word);
	vec_push(&traced, NULL);

	err = watch(inspection, traced.items, *argv, frame);
	if (!err && replay_add(inspection, folder))
		text_notice("pictures are missing: %s", error_text());
	free(traced.items);
	free(trace);
	return err;
}

int inspector_run(struct inspection *inspection, char **argv, uint32_t frame,
		  bool wants_pictures)
{
	char *folder;
	int err;

	if (wants_pictures && !replay_is_possible()) {
		text_notice(
			"there will be no pictures: they need apitrace, and a gpuprofctl with json-c");
		wants_pictures = false;
	}
	if (!wants_pictures)
		return watch(inspection, argv, *argv, frame);

	folder = xasprintf("%s/gpuprof-XXXXXX", getenv("TMPDIR") ?: "/tmp");
	if (mkdtemp(folder)) {
		err = watch_and_replay(inspection, argv, frame, folder);
		nftw(folder, remove_file, 1, FTW_DEPTH | FTW_PHYS);
	} else {
		err = fail("cannot make %s: %m", folder);
	}
	free(folder);
	return err;
}
