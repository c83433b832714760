# SPDX-License-Identifier: GPL-2.0
ifeq ($(CONFIG_MODULES)$(CONFIG_KPROBES),y)
$(error gpuprof needs a kernel with CONFIG_KPROBES=y: merge gpuprof.config into yours, and build that again)
endif

gpuprof-top := $(src)
include $(gpuprof-top)/kmod/Kbuild.include

obj-m += gpuprof.o
gpuprof-y := $(addprefix kmod/,$(gpuprof-core))
gpuprof-y += $(addprefix kmod/sources/,$(gpuprof-sources))
