// SPDX-License-Identifier: GPL-2.0
/* BPF at its cheapest: reserve and submit, and wake nobody. */
#include <linux/bpf.h>
#include <linux/ptrace.h>
#include <bpf/bpf_helpers.h>
#include <bpf/bpf_tracing.h>

struct {
	__uint(type, BPF_MAP_TYPE_RINGBUF);
	__uint(max_entries, 1 << 22);
} ring SEC(".maps");

static __always_inline int store(__u64 a, __u64 b)
{
	__u64 *record = bpf_ringbuf_reserve(&ring, 3 * sizeof(*record), 0);

	if (record) {
		record[0] = bpf_ktime_get_ns();
		record[1] = a;
		record[2] = b;
		bpf_ringbuf_submit(record, BPF_RB_NO_WAKEUP);
	}
	return 0;
}

SEC("kprobe/lcm_not_zero")
int kprobe(struct pt_regs *regs)
{
	return store(PT_REGS_PARM1(regs), PT_REGS_PARM2(regs));
}

SEC("fentry/lcm_not_zero")
int fentry(const __u64 *args)
{
	return store(args[0], args[1]);
}

/* A job's three records, each with its number and its owner. */
struct job {
	__u32 id;
	__u32 pid;
};

struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(max_entries, 4096);
	__type(key, __u64);
	__type(value, struct job);
} jobs SEC(".maps");

static __u32 last_id;

static __always_inline int store_job(const struct job *job, __u64 what)
{
	return job ? store((__u64)job->id << 32 | job->pid, what) : 0;
}

static __always_inline int queue(__u64 key)
{
	struct job job = { __sync_fetch_and_add(&last_id, 1),
			   bpf_get_current_pid_tgid() >> 32 };

	return bpf_map_update_elem(&jobs, &key, &job, BPF_NOEXIST) ?
		       0 :
		       store_job(&job, 0);
}

SEC("fentry/kbasep_js_add_job")
int mali_queued(const __u64 *args)
{
	return queue(args[1]);
}

SEC("fentry/kbase_job_hw_submit")
int mali_started(const __u64 *args)
{
	__u64 key = args[1];

	return store_job(bpf_map_lookup_elem(&jobs, &key), 1);
}

SEC("fentry/kbase_jd_done")
int mali_ended(const __u64 *args)
{
	__u64 key = args[0];

	store_job(bpf_map_lookup_elem(&jobs, &key), 2);
	bpf_map_delete_elem(&jobs, &key);
	return 0;
}

/* galcore and kgsl work in order, so an array will do. */
#define LINE 64

static struct job line[LINE];
static __u32 started, ended, events[32];

static __always_inline int line_up(void)
{
	__u32 id = __sync_fetch_and_add(&last_id, 1);

	line[id % LINE] = (struct job){ id, bpf_get_current_pid_tgid() >> 32 };
	return store_job(&line[id % LINE], 0);
}

SEC("fentry/gckCOMMAND_Commit")
int galcore_queued(const __u64 *args)
{
	line_up();
	return store_job(&line[started++ % LINE], 1);
}

SEC("fentry/gckWLFE_Event")
int galcore_event(const __u64 *args)
{
	events[args[2] % 32] = last_id;
	return 0;
}

SEC("fentry/gckEVENT_Interrupt")
int galcore_ended(const __u64 *args)
{
	__u32 ids = args[1], last = 0;

	for (int id = 0; id < 32 && ids >> id; id++) {
		if (ids >> id & 1 && events[id] > last)
			last = events[id];
	}
	for (int i = 0; i < 8 && ended < last; i++)
		store_job(&line[ended++ % LINE], 2);
	return 0;
}

SEC("fentry/adreno_verify_cmdobj")
int kgsl_queued(const __u64 *args)
{
	return line_up();
}

SEC("fentry/log_kgsl_cmdbatch_submitted_event")
int kgsl_started(const __u64 *args)
{
	return store_job(&line[started++ % LINE], 1);
}

SEC("fentry/log_kgsl_cmdbatch_retired_event")
int kgsl_ended(const __u64 *args)
{
	return store_job(&line[ended++ % LINE], args[5] - args[4]);
}

char LICENSE[] SEC("license") = "GPL";
