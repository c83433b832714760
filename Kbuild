# SPDX-License-Identifier: GPL-2.0
ifeq ($(CONFIG_MODULES)$(CONFIG_KPROBES),y)
$(error gpuprof needs a kernel with CONFIG_KPROBES=y: merge gpuprof.config into yours, and build that again)
endif

gpuprof-top := $(patsubst %/Kbuild,%,$(lastword $(MAKEFILE_LIST)))
include $(gpuprof-top)/kmod/Kbuild.include

# Outside a kernel's tree, there is no such option.
obj-$(if $(KBUILD_EXTMOD),m,$(CONFIG_GPUPROF)) += gpuprof.o
gpuprof-y := $(addprefix kmod/,$(gpuprof-core))
gpuprof-y += $(addprefix kmod/sources/,$(gpuprof-sources))
