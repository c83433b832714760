// SPDX-License-Identifier: GPL-2.0
/* status --selftest: records for a few seconds, into memory, and judges that. */
#include <sys/mman.h>

#include "commands/selftest.h"
#include "commands/session.h"
#include "views/selftest.h"
#include "views/status.h"
#include "views/text.h"

#define DURATION_MAX_S 60

const struct flag selftest_flags[] = {
	{ "duration", 0, "TIME", "how long it records (default: 3s)" },
	LIFT_GUARD_FLAG,
	DISCARD_FLAG,
	{},
};

struct memory_sink {
	struct sink sink;
	FILE *file;
};

static int keep_chunk(struct sink *sink, const struct gpuprof_chunk *chunk)
{
	FILE *file = ((struct memory_sink *)sink)->file;

	return fwrite(chunk, chunk->size, 1, file) && !fflush(file) ?
		       0 :
		       fail("cannot keep the session: %m");
}

static int rewind_memory(struct sink *sink, int err)
{
	rewind(((struct memory_sink *)sink)->file);
	return err;
}

static int record_and_read(struct selftest *selftest,
			   const struct arguments *arguments)
{
	struct memory_sink memory = {
		{ .put = keep_chunk, .close = rewind_memory },
		fdopen(memfd_create("selftest", MFD_CLOEXEC), "w+")
	};
	struct drain drain;
	int err;

	if (!memory.file)
		return fail("cannot keep the session: %m");

	err = session_start_watch(&drain, arguments, &memory.sink) ||
	      drain_run(&drain, 0);
	if (!err) {
		struct chunks *chunks =
			chunks_open(fileno(memory.file), "the session");

		err = selftest_read(selftest, chunks);
		chunks_close(chunks);
	}
	fclose(memory.file);
	return err ? -1 : 0;
}

static int show(const struct selftest *selftest, enum format format)
{
	struct status status = {};

	selftest_view(stdout, format, selftest);
	if (format == FORMAT_TEXT) {
		if (control_ask(&status))
			return -1;
		putchar('\n');
		status_view(stdout, format, &status);
		status_free(&status);
	}
	fflush(stdout);

	if (selftest_has_passed(selftest))
		return 0;
	text_notice(
		selftest->saw_work ?
			"the self-test fails: paste this report into a ticket" :
			"no GPU had work, so little was tested: run something that draws, and try again");
	return COMMAND_GATE_FAILED;
}

int selftest_run(const struct arguments *given, enum format format)
{
	struct arguments arguments = *given;
	struct selftest selftest = {};
	uint64_t ns;
	int result;

	argument_default(&arguments, "duration", "3s");
	if (parse_duration(argument(&arguments, "duration"), DURATION_MAX_S,
			   &ns))
		return argument_error("duration");

	result = record_and_read(&selftest, &arguments);
	if (!result)
		result = show(&selftest, format);
	selftest_free(&selftest);
	return result;
}
