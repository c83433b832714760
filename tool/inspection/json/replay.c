// SPDX-License-Identifier: GPL-2.0
/* Has apitrace replay the run that was inspected, for pictures of its draws and textures. */
#include <fcntl.h>
#include <json-c/json.h>
#include <resolv.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/map.h"
#include "inspection/inspection.h"

#define PICTURES_MAX_BYTES (96 << 20)
/* Each takes a replay of all frames until this one. */
#define DUMPS_MAX 32

/**
 * struct replay - one in progress
 * @inspection: that it adds to
 * @folder: for its files
 * @trace: in that
 * @calls: for each draw, its number in the trace
 * @bytes: of the pictures so far
 * @is_short: a limit has left some out
 */
struct replay {
	struct inspection *inspection;
	const char *folder;
	char *trace;
	DECLARE_VEC(unsigned long, calls);
	size_t bytes;
	bool is_short;
};

/* Returns what it printed, or NULL. */
static FILE *output_of(const char *const *argv)
{
	posix_spawn_file_actions_t actions;
	FILE *out = tmpfile();
	int status = -1;
	pid_t pid;

	if (!out) {
		error_set("cannot make a temporary file: %m");
		return NULL;
	}
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
	posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null",
					 O_WRONLY, 0);
	if (!posix_spawnp(&pid, argv[0], &actions, NULL, (char **)argv,
			  environ))
		waitpid(pid, &status, 0);
	posix_spawn_file_actions_destroy(&actions);

	rewind(out);
	if (!status)
		return out;
	fclose(out);
	error_set("%s failed", argv[0]);
	return NULL;
}

bool replay_is_possible(void)
{
	FILE *out = output_of((const char *[]){ "eglretrace", "--help", NULL });

	return out && !fclose(out);
}

/* Reads on to the call of this @name. It is not there if the frame ends first. */
static bool find_call(FILE *dump, const char *name, unsigned long *number)
{
	char line[256], found[64];

	while (fgets(line, sizeof(line), dump)) {
		if (sscanf(line, "%lu %63[A-Za-z0-9]", number, found) != 2)
			continue;
		if (!strncmp(found, "eglSwapBuffers", strlen("eglSwapBuffers")))
			return !name;
		if (name && !strcmp(found, name))
			return true;
	}
	return false;
}

static int find_calls(struct replay *replay)
{
	FILE *dump = output_of((const char *[]){
		"apitrace", "dump", "--color=never", "--arg-names=no",
		"--grep=^(eglSwapBuffers|gl(Multi)?Draw)", replay->trace,
		NULL });
	unsigned long number;
	bool is_found = true;

	if (!dump)
		return -1;
	inspection_for_each(row, replay->inspection, "frame") {
		for (uint32_t frame = 1;
		     is_found && frame < row_id(row, "frame"); frame++)
			is_found = find_call(dump, NULL, &number);
	}
	inspection_for_each(row, replay->inspection, "draw") {
		is_found = is_found &&
			   find_call(dump, props_get(row, "function") ?: "",
				     &number);
		if (is_found)
			vec_push(&replay->calls, number);
	}
	fclose(dump);
	return is_found ?
		       0 :
		       fail("apitrace's file lacks some of the frame's draws");
}

/* NULL if there is no room for it. */
static struct props *add_picture(struct replay *replay, const char *type,
				 uint32_t draw, const char *base64)
{
	struct props *row;

	if (replay->bytes + strlen(base64) > PICTURES_MAX_BYTES) {
		replay->is_short = true;
		return NULL;
	}
	replay->bytes += strlen(base64);
	row = inspection_add(replay->inspection, type);
	row_add(row, "draw", "%u", draw);
	row_add(row, "png", "%s", base64);
	return row;
}

static void add_snapshot(struct replay *replay, uint32_t draw, FILE *file)
{
	size_t size = fseek(file, 0, SEEK_END) ? 0 : MAX(ftell(file), 0);
	size_t room = 4 * howmany(size, 3) + 1;
	unsigned char *png = xcalloc(1, size + 1);
	char *base64 = xcalloc(1, room);

	rewind(file);
	if (b64_ntop(png, fread(png, 1, size, file), base64, room) > 0)
		add_picture(replay, "picture", draw, base64);
	free(base64);
	free(png);
}

static int add_snapshots(struct replay *replay)
{
	char *list = xasprintf("@%s/calls", replay->folder);
	char *prefix = xasprintf("%s/", replay->folder);
	FILE *file = fopen(list + 1, "we"), *out = NULL;

	vec_for_each(call, &replay->calls) {
		if (file)
			fprintf(file, "%lu\n", *call);
	}
	if (!file || fclose(file))
		error_set("cannot write %s: %m", list + 1);
	else
		out = output_of((const char *[]){
			"eglretrace", "--headless", "-b", "-S", list, "-s",
			prefix, replay->trace, NULL });

	for (size_t i = 0; out && i < replay->calls.count; i++) {
		char *path = xasprintf("%s%010lu.png", prefix,
				       replay->calls.items[i]);

		file = fopen(path, "re");
		if (file) {
			add_snapshot(replay, i + 1, file);
			fclose(file);
		}
		free(path);
	}
	free(prefix);
	free(list);
	return out ? fclose(out) : -1;
}

/* The textures in the state after a draw, or NULL. Put *@state afterwards. */
static struct json_object *dump_textures(const struct replay *replay,
					 uint32_t draw,
					 struct json_object **state)
{
	char *call = xasprintf("%lu", replay->calls.items[draw - 1]);
	FILE *out =
		output_of((const char *[]){ "eglretrace", "--headless", "-b",
					    "-D", call, replay->trace, NULL });

	*state = out && !lseek(fileno(out), 0, SEEK_SET) ?
			 json_object_from_fd(fileno(out)) :
			 NULL;
	if (out)
		fclose(out);
	free(call);
	return json_object_object_get(*state, "textures");
}

/* They have names such as "GL_TEXTURE2, GL_TEXTURE_2D, level = 0". Of a cube, the first face. */
static void add_content(struct replay *replay, const struct props *texture,
			struct json_object *textures)
{
	char *prefix = xasprintf("GL_TEXTURE%u, %s", row_id(texture, "unit"),
				 props_get(texture, "target") ?: "");
	uint32_t id = row_id(texture, "texture"),
		 draw = row_id(texture, "draw");
	const char *base64 = NULL;
	struct props *row;

	json_object_object_foreach(textures, name, image)
	{
		if (!base64 && !strncmp(name, prefix, strlen(prefix)))
			base64 = json_object_get_string(
				json_object_object_get(image, "__data__"));
	}
	row = base64 ? add_picture(replay, "content", draw, base64) : NULL;
	if (row)
		row_add(row, "texture", "%u", id);
	free(prefix);
}

/* Each as the first draw to read it finds it. */
static void add_contents(struct replay *replay)
{
	struct json_object *state = NULL, *textures = NULL;
	uint32_t dumped = 0, dumps = 0;
	struct map seen = {};

	for (size_t i = 0; i < replay->inspection->rows.count; i++) {
		const struct props *row = &replay->inspection->rows.items[i];
		uint32_t draw = row_id(row, "draw");

		if (!row_is(row, "texture") || !draw ||
		    draw > replay->calls.count ||
		    map_put(&seen, row_id(row, "texture"), replay))
			continue;
		if (draw != dumped) {
			if (dumps++ == DUMPS_MAX) {
				replay->is_short = true;
				break;
			}
			json_object_put(state);
			textures = dump_textures(replay, draw, &state);
			dumped = draw;
		}
		if (json_object_is_type(textures, json_type_object))
			add_content(replay, row, textures);
	}
	json_object_put(state);
	map_free(&seen, NULL);
}

/* @folder has the REPLAY_TRACE. If this fails, what it has added stays. */
int replay_add(struct inspection *inspection, const char *folder)
{
	struct replay replay = { inspection, folder,
				 .trace = xasprintf("%s/" REPLAY_TRACE,
						    folder) };
	int err = find_calls(&replay);

	if (!getenv("DISPLAY"))
		setenv("WAFFLE_PLATFORM", "surfaceless_egl", false);
	if (!err && replay.calls.count) {
		add_contents(&replay);
		err = add_snapshots(&replay);
	}
	if (!err && replay.is_short)
		err = fail(
			"the limit is %d MiB of them, and the textures of %d draws",
			PICTURES_MAX_BYTES >> 20, DUMPS_MAX);
	free(replay.calls.items);
	free(replay.trace);
	return err;
}
