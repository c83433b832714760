# SPDX-License-Identifier: GPL-2.0
# Cleaning reads this too, with no configuration.
ifdef CONFIG_MODULES
gpuprof-least := $(if $(CONFIG_X86),6.1,4.14)
ifneq ($(shell printf '%s\n' $(gpuprof-least) $(VERSION).$(PATCHLEVEL) | sort -V | head -n 1),$(gpuprof-least))
$(error gpuprof needs Linux $(gpuprof-least) or newer, and this kernel is $(VERSION).$(PATCHLEVEL))
endif
ifneq ($(CONFIG_ARM)$(CONFIG_ARM64)$(CONFIG_X86_64)$(CONFIG_CPU_BIG_ENDIAN),y)
$(error gpuprof runs on little-endian ARM, arm64 and x86-64 kernels, and this is none of them)
endif
endif
ifeq ($(CONFIG_MODULES)$(CONFIG_KPROBES),y)
$(error gpuprof needs a kernel with CONFIG_KPROBES=y: merge gpuprof.config into yours, and build that again)
endif

gpuprof-top := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
include $(gpuprof-top)/kmod/Kbuild.include

ccflags-y += -DGPUPROF_VERSION=\"$(shell cat $(gpuprof-top)/VERSION)\"

# Outside a kernel's tree, there is no such option.
obj-$(if $(KBUILD_EXTMOD),m,$(CONFIG_GPUPROF)) += gpuprof.o
gpuprof-y := $(addprefix kmod/,$(gpuprof-core))
gpuprof-y += $(addprefix kmod/sources/,$(gpuprof-sources))
