// SPDX-License-Identifier: GPL-2.0
/* BPF at its cheapest: reserve and submit, and wake nobody. */
#include <linux/bpf.h>
#include <linux/ptrace.h>
#include <bpf/bpf_helpers.h>
#include <bpf/bpf_tracing.h>

struct {
	__uint(type, BPF_MAP_TYPE_RINGBUF);
	__uint(max_entries, 1 << 21);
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

char LICENSE[] SEC("license") = "GPL";
