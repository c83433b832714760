/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GPUPROF_VIEWS_REPORT_H
#define GPUPROF_VIEWS_REPORT_H

#include "inspection/inspection.h"
#include "model/overview.h"
#include "views/comparison.h"

/* A report is this, the data of one run or two, an inspection, and the end. */
extern const char report_page[];
#define REPORT_END "<p id=end></template>\n"

/* One run's data. Give its watcher to the run, and finish it when that is read. */
struct report;

struct report *report_new(FILE *out, unsigned int run);
const struct watcher *report_watcher(const struct report *report);
void report_finish(struct report *report, const struct run *run,
		   const struct overview *overview);
void report_compare(struct report *report, const struct rows *rows,
		    const struct trial *trial, const char *warning);
void report_close(struct report *report);

void report_put_inspection(FILE *out, const struct inspection *inspection);

#endif
