// SPDX-License-Identifier: GPL-2.0
/* Streams are built here from the rules in uapi/gpuprof_stream.h. */
#include <sys/mman.h>
#include <unistd.h>

#include "capture/reader.h"
#include "capture/writer.h"
#include "model/frames.h"
#include "unit.h"
#include "views/records.h"

#define RINGS 5
#define PIECES 6
#define JOBS_IN_PIECE 40
#define JOBS (PIECES * JOBS_IN_PIECE)

struct bytes {
	DECLARE_VEC(char, all);
	uint32_t sequence;
};

struct seen {
	unsigned int jobs, gaps, others;
	uint32_t last_job;
	struct tally tally;
};

static void append(struct bytes *bytes, const void *data, size_t size)
{
	vec_reserve(&bytes->all, size);
	memcpy(bytes->all.items + bytes->all.count, data, size);
	bytes->all.count += size;
}

static void add_chunk(struct bytes *bytes, uint16_t ring, uint64_t watermark_ns,
		      const void *records, size_t size)
{
	struct gpuprof_chunk chunk = {
		GPUPROF_STREAM_MAGIC, GPUPROF_STREAM_VERSION, ring,
		sizeof(chunk) + size, bytes->sequence++,      0,
		watermark_ns,
	};

	append(bytes, &chunk, sizeof(chunk));
	append(bytes, records, size);
}

static void add_head(struct bytes *bytes, uint8_t type, uint64_t watermark_ns)
{
	struct {
		struct gpuprof_record head;
		char props[8];
	} record = { { sizeof(record), type, 0, 0, 1 }, "a=b" };

	add_chunk(bytes, GPUPROF_RING_HEAD, watermark_ns, &record,
		  sizeof(record));
}

/* Job N is at N seconds, on a random ring. Each piece begins with a head. */
static struct bytes make_stream(void)
{
	struct bytes bytes = {};

	for (uint32_t first = 1; first <= JOBS; first += JOBS_IN_PIECE) {
		struct gpuprof_job rings[RINGS][JOBS_IN_PIECE];
		size_t counts[RINGS] = {};

		for (uint32_t id = first; id < first + JOBS_IN_PIECE; id++) {
			unsigned int ring = pick(RINGS);

			rings[ring][counts[ring]++] = (struct gpuprof_job){
				{ sizeof(struct gpuprof_job),
				  GPUPROF_REC_JOB_QUEUED, 0, 7, id * NS_PER_S },
				id,
				0,
				0,
			};
		}
		add_head(&bytes, GPUPROF_REC_SYSTEM, first * NS_PER_S);
		for (int ring = 0; ring < RINGS; ring++)
			add_chunk(&bytes, ring,
				  (first +
				   (ring == RINGS - 1 ? JOBS_IN_PIECE : 0)) *
					  NS_PER_S,
				  rings[ring],
				  counts[ring] * sizeof(rings[0][0]));
	}
	add_head(&bytes, GPUPROF_REC_END, UINT64_MAX);
	return bytes;
}

static int as_file(const void *data, size_t size)
{
	int fd = memfd_create("stream", 0);

	ck_assert_int_eq(pwrite(fd, data, size, 0), size);
	return fd;
}

static struct bytes make_capture(void)
{
	struct bytes stream = make_stream(), capture = {};
	int fd = as_file(stream.all.items, stream.all.count);
	struct output output = { .file = open_memstream(&capture.all.items,
							&capture.all.count) };
	struct chunks *chunks = chunks_open(fd, "stream");
	struct writer *writer = writer_open(&output, false);
	const struct gpuprof_chunk *chunk;

	while (chunks_next(chunks, &chunk) == CHUNKS_ONE)
		ck_assert_int_eq(writer_put(writer, chunk), 0);
	ck_assert_int_eq(writer_close(writer, 0), 0);
	fclose(output.file);
	chunks_close(chunks);
	free(stream.all.items);
	return capture;
}

static int see(void *data, const struct gpuprof_record *record)
{
	struct seen *seen = data;

	if (record->type == GPUPROF_REC_JOB_QUEUED) {
		if (record_as(gpuprof_job, record)->id <= seen->last_job)
			ck_abort_msg("job %u is out of order",
				     record_as(gpuprof_job, record)->id);
		seen->last_job = record_as(gpuprof_job, record)->id;
		seen->jobs++;
	} else if (record->type == GPUPROF_REC_LOST) {
		seen->gaps++;
	} else {
		seen->others++;
	}
	return 0;
}

static int read_with(const void *data, size_t size, struct tally *tally,
		     int (*handler)(void *, const struct gpuprof_record *),
		     void *state)
{
	int fd = as_file(data, size);
	struct chunks *chunks = chunks_open(fd, "it");
	int err = reader_run(chunks, tally, handler, state);

	chunks_close(chunks);
	close(fd);
	return err;
}

static int read_bytes(const void *data, size_t size, struct seen *seen)
{
	*seen = (struct seen){};
	return read_with(data, size, &seen->tally, see, seen);
}

START_TEST(rings_merge_in_time_order_and_repeats_are_dropped)
{
	for (int round = 0; round < 40; round++) {
		struct bytes bytes = round % 2 ? make_capture() : make_stream();
		struct seen seen;

		ck_assert_int_eq(
			read_bytes(bytes.all.items, bytes.all.count, &seen), 0);
		ck_assert(seen.jobs == JOBS && seen.others == 2 && !seen.gaps &&
			  seen.tally.ended);
		free(bytes.all.items);
	}
}
END_TEST

START_TEST(a_capture_cut_anywhere_gives_its_whole_pieces)
{
	struct bytes bytes = make_capture();
	unsigned int before = 0;
	struct seen seen;

	for (size_t size = 0; size < bytes.all.count; size++) {
		if (read_bytes(bytes.all.items, size, &seen)) {
			ck_assert_uint_eq(before, 0);
			continue;
		}
		ck_assert(!seen.tally.ended && seen.gaps == 1);
		ck_assert(seen.jobs == before ||
			  seen.jobs == before + JOBS_IN_PIECE);
		before = seen.jobs;
	}
	ck_assert_uint_eq(before, JOBS);
	free(bytes.all.items);
}
END_TEST

START_TEST(a_damaged_byte_costs_at_most_its_piece)
{
	struct bytes bytes = make_capture();
	unsigned int noticed = 0;
	struct seen seen;

	for (size_t at = 0; at < bytes.all.count; at++) {
		char change = (char)(1 + pick(255));

		bytes.all.items[at] = (char)(bytes.all.items[at] ^ change);
		ck_assert_int_eq(
			read_bytes(bytes.all.items, bytes.all.count, &seen), 0);
		ck_assert(
			seen.jobs == JOBS ||
			(seen.jobs == JOBS - JOBS_IN_PIECE && seen.gaps == 1));
		noticed += seen.gaps;
		bytes.all.items[at] = (char)(bytes.all.items[at] ^ change);
	}
	ck_assert_uint_gt(noticed, bytes.all.count * 9 / 10);
	free(bytes.all.items);
}
END_TEST

START_TEST(a_newer_version_is_named)
{
	struct bytes bytes = make_stream();
	struct seen seen;

	((struct gpuprof_chunk *)bytes.all.items)->version = 9;
	assert_fails(read_bytes(bytes.all.items, bytes.all.count, &seen),
		     "format version 9");
	free(bytes.all.items);
}
END_TEST

START_TEST(unknown_types_and_longer_records_are_no_obstacle)
{
	struct {
		struct gpuprof_record unknown;
		struct gpuprof_job job;
		uint64_t new_field;
	} records = { { 16, 200, 99, 1, 5 },
		      { { 32, GPUPROF_REC_JOB_END, 0, 7, 6 }, 3, 1, 0x8000 },
		      1 };
	struct records_view view = { .line.format = FORMAT_JSON };
	struct bytes bytes = {};
	struct tally tally = {};
	size_t size;
	char *text;

	add_chunk(&bytes, 0, 0, &records, sizeof(records));
	add_head(&bytes, GPUPROF_REC_END, UINT64_MAX);
	view.line.out = open_memstream(&text, &size);
	ck_assert_int_eq(read_with(bytes.all.items, bytes.all.count, &tally,
				   records_view_take, &view),
			 0);
	line_flush(&view.line);
	fclose(view.line.out);

	ck_assert_str_eq(
		text,
		"{\"ts\":6,\"type\":\"job_end\",\"pid\":7,\"gpu\":0,\"job\":3,\"queue\":1}\n"
		"{\"ts\":1,\"type\":\"end\",\"values\":{\"a\":\"b\"}}\n");
	records_view_free(&view);
	free(text);
	free(bytes.all.items);
}
END_TEST

START_TEST(samples_decode_as_the_header_says)
{
	union {
		struct gpuprof_sample sample;
		uint8_t bytes[48];
	} in = { .sample.head.size = sizeof(in) };
	static const uint8_t encoded[] = { 0xe5, 0x8e, 0x26, 0,	   2,	 1,
					   0xff, 0xff, 0xff, 0xff, 0xff, 0xff,
					   0xff, 0xff, 0xff, 1 };
	const uint64_t expected[] = { 624485, 0, 0, 0, 1, UINT64_MAX };
	uint64_t values[7];

	memcpy(in.bytes + sizeof(in.sample), encoded, sizeof(encoded));
	ck_assert(record_sample_values(&in.sample, values, 6));
	ck_assert_mem_eq(values, expected, sizeof(expected));
	ck_assert(!record_sample_values(&in.sample, values, 7));
	ck_assert(!record_sample_values(&in.sample, values, 3));
}
END_TEST

static int check_frame(void *count, const struct system *system,
		       const struct frame *frame)
{
	frame_metric(frame, "bandwidth");
	++*(unsigned int *)count;
	return 0;
}

/* Records of every type, with small random fields, under the sanitizers. */
START_TEST(nonsense_records_give_each_boundary_once)
{
	static const uint8_t firsts[] = { GPUPROF_REC_SYSTEM,
					  GPUPROF_REC_WINDOW, GPUPROF_REC_LOST,
					  GPUPROF_REC_LOST };
	struct records_view view = { .line.out = fopen("/dev/null", "w") };
	unsigned int boundaries = 0, given = 0;
	struct frames *frames = frames_new(&(struct frames_options){
		.handler = check_frame, .data = &given, .gpu = -1 });

	for (uint64_t step = 0; step < 200000; step++) {
		union {
			struct gpuprof_record head;
			uint32_t words[20];
		} record = {};

		for (size_t i = 4; i < ARRAY_SIZE(record.words); i++)
			record.words[i] = pick(30) ? pick(3) :
						     (uint32_t)mrand48();
		record.head = (struct gpuprof_record){
			8 * (2 + pick(9)),
			firsts[pick(4)] + pick(10),
			pick(20) ? pick(2) : pick(256),
			pick(3),
			step * pick(20000),
		};
		if (!record_is_sound(&record.head, sizeof(record)))
			continue;

		boundaries += record.head.type == GPUPROF_REC_FRAME &&
			      (!record_as(gpuprof_frame, &record)->boundary ||
			       record_as(gpuprof_frame, &record)->flags &
				       GPUPROF_FRAME_CLIENT);
		view.line.format = pick(3);
		if (frames_take(frames, &record.head) ||
		    records_view_take(&view, &record.head))
			ck_abort_msg("%s", error_text());
	}
	frames_advance(frames, UINT64_MAX);
	ck_assert_uint_gt(boundaries, 1000);
	ck_assert_uint_eq(given, boundaries);
	frames_free(frames);
	records_view_free(&view);
	fclose(view.line.out);
}
END_TEST

void add_reader_tests(Suite *suite)
{
	ADD_TESTS(suite, "reader",
		  rings_merge_in_time_order_and_repeats_are_dropped,
		  a_capture_cut_anywhere_gives_its_whole_pieces,
		  a_damaged_byte_costs_at_most_its_piece,
		  a_newer_version_is_named,
		  unknown_types_and_longer_records_are_no_obstacle,
		  samples_decode_as_the_header_says,
		  nonsense_records_give_each_boundary_once);
}
