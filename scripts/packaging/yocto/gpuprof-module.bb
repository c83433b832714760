# SPDX-License-Identifier: GPL-2.0
SUMMARY = "GPU profiler for embedded Linux: the kernel module"

require gpuprof.inc

inherit module

MAKE_TARGETS = "module"
