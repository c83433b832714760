# SPDX-License-Identifier: GPL-2.0
gpuprof-top := $(src)
include $(gpuprof-top)/kmod/Kbuild.include

obj-m += gpuprof.o
gpuprof-y := $(addprefix kmod/,$(gpuprof-core))
gpuprof-y += $(addprefix kmod/sources/,$(gpuprof-sources))
