// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <string.h>

#include "views/explanation.h"
#include "views/text.h"

#define INDENT 2

/* For a late frame: its cause, the figures behind that, and what to try. */
void explanation_put_finding(FILE *out, const struct frame *frame)
{
	const struct finding *finding = &frame->finding;

	fprintf(out, "%*scause: %s", INDENT, "", cause_names[finding->cause]);
	if (finding->detail) {
		fputs(" (", out);
		text_put(out, finding->detail);
		fputc(')', out);
	}
	fputc('\n', out);
	text_put_wrapped(out, INDENT, "why:   ", finding->evidence);
	if (*finding->advice)
		text_put_wrapped(out, INDENT, "try:   ", finding->advice);
}

void explanation_put(struct explanation *view, const struct frame *frame)
{
	FILE *out = view->out;

	view->counts[frame->finding.cause]++;
	fprintf(out, "Frame %" PRIu32 " of ", frame->boundary.number);
	text_put(out, frame->process ? frame->process : "a process");
	fprintf(out,
		" (pid %" PRIu32
		"), at %.3f s: %.1f ms, for a budget of %.1f\n",
		frame->boundary.head.pid,
		(double)frame->boundary.end_ns / NS_PER_S,
		frame_taken_ns(frame) / NS_PER_MS,
		frame->budget_ns / NS_PER_MS);
	explanation_put_finding(out, frame);
	fputc('\n', out);
}

/* As "gpu 3, app 1", the commonest first. If there are any, @before leads. */
void explanation_put_causes(FILE *out, const char *before,
			    const size_t counts[CAUSES])
{
	size_t left[CAUSES];

	memcpy(left, counts, sizeof(left));
	for (;; before = ", ") {
		enum cause most = 0;

		for (enum cause cause = 0; cause < CAUSES; cause++)
			most = left[cause] > left[most] ? cause : most;
		if (!left[most])
			return;
		fprintf(out, "%s%s %zu", before, cause_names[most], left[most]);
		left[most] = 0;
	}
}
