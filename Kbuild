# SPDX-License-Identifier: GPL-2.0
include $(src)/kmod/Kbuild.include

obj-m += gpuprof.o
gpuprof-y := $(addprefix kmod/,$(gpuprof-core) $(gpuprof-sources))
