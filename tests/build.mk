# SPDX-License-Identifier: GPL-2.0
# What the tests, the demo and the benchmarks need. The top Makefile includes
# this. Their scripts ask for targets such as modules-arm64-6.12, programs-arm64.

debian := $(BUILD)/debian

arch_of = $(firstword $(subst -, ,$1))
triplet_arm64 := aarch64-linux-gnu
triplet_amd64 := x86_64-linux-gnu
triplet_armhf := arm-linux-gnueabihf
kernel_arch_armhf := arm
kernel_arch_arm64 := arm64
kernel_arch_amd64 := x86_64

$(debian)/%/vmlinuz:
	scripts/get-kernel.sh $* $(@D)

# These are built here.
toolchain = ARCH=$(kernel_arch_$(call arch_of,$1)) \
	$(if $(findstring android,$1),LLVM=-16,CROSS_COMPILE=$(triplet_$(call arch_of,$1))-)

$(debian)/arm64-6.12-debug/vmlinuz $(debian)/arm64-6.12-android/vmlinuz: $(debian)/arm64-6.12-%/vmlinuz: \
		tests/kernels/base.config tests/kernels/%.config | $(debian)/source/complete
	scripts/build-kernel.sh $(debian)/source $(@D) '$(call toolchain,arm64-$*)' $^

$(debian)/source/complete:
	scripts/get-source.sh $(@D)

$(debian)/root-%/complete: scripts/get-root.sh
	scripts/get-root.sh $* $(@D)

$(debian)/peers-root-%/complete: scripts/get-root.sh
	scripts/get-root.sh $* $(@D) trace-cmd linux-perf lttng-tools

$(debian)/%/lttng/complete: $(debian)/%/vmlinuz
	scripts/get-lttng.sh $(debian)/$*/build $(@D)

.PRECIOUS: $(debian)/%/vmlinuz $(debian)/root-%/complete

# Kbuild writes beside the source, so each kernel gets a copy of it.
# $(call kbuild,KERNEL,DIRECTORY)
kbuild = $(MAKE) -C $(debian)/$1/build M=$(abspath $(BUILD)/modules/$1/$2) \
	$(call toolchain,$1) $(if $(findstring 5.10,$1),CC=$(triplet_arm64)-gcc) \
	KCFLAGS='-Werror -g0' CONFIG_DEBUG_INFO_BTF_MODULES= $(KBUILD_FLAGS) modules

# $(call copy_sources,PATHS,DIRECTORY). A header that is gone must not linger.
copy_sources = mkdir -p $2 && \
	(cd $2 && find $1 -name '*.h' 2>/dev/null) | while read -r header; do test -e $$header || rm $2/$$header; done && \
	find $1 \( -name VERSION -o -name 'Kbuild*' -o -name '*.[ch]' ! -name '*.mod.c' \) -exec cp --parents -t $2 -p -u {} +

sources-%: $(debian)/%/vmlinuz
	@$(call copy_sources,VERSION Kbuild kmod uapi tests/sim tests/bench,$(BUILD)/modules/$*)

modules-%: sources-%
	+$(call kbuild,$*,.)
	+$(call kbuild,$*,tests/sim)

# The module as for a kernel that lets it use neither ftrace nor tracepoints.
untraced-%: $(debian)/%/vmlinuz
	@$(call copy_sources,VERSION Kbuild kmod uapi,$(BUILD)/modules/$*/untraced)
	+$(call kbuild,$*,untraced) GPUPROF_TRACING=n
	@cp $(BUILD)/modules/$*/untraced/gpuprof.ko $(BUILD)/modules/$*/gpuprof-untraced.ko

bench-modules-%: sources-%
	+$(call kbuild,$*,tests/bench)

# The stand-ins with their types, which BPF's fentry needs.
typed-modules-%: $(debian)/%/vmlinuz
	@$(call copy_sources,kmod uapi tests/sim,$(BUILD)/modules/$*/typed)
	+$(call kbuild,$*,typed/tests/sim) KCFLAGS=-g

# The tool and the workloads, for the guest's architecture and libraries.
guest_root = $(abspath $(debian)/root-$*)
guest_libs = $(guest_root)/usr/lib/$(triplet_$*):$(guest_root)/lib/$(triplet_$*)

programs-% static-% bench-programs-%: export PKG_CONFIG_SYSROOT_DIR = $(guest_root)
programs-% static-% bench-programs-%: export PKG_CONFIG_LIBDIR = $(subst :,/pkgconfig:,$(guest_libs))/pkgconfig
guest_make = $(MAKE) BUILD=$(BUILD)/guest/$* CC=$(triplet_$*)-gcc REPORT=n VK_XML= CFLAGS='-O2 -g -Werror' \
	CPPFLAGS='-idirafter $(guest_root)/usr/include' \
	LDFLAGS='-L$(subst :, -L,$(guest_libs)) -Wl,-rpath-link,$(guest_libs)'

programs-%: $(debian)/root-%/complete
	+$(guest_make) tool workloads layer

static-%: $(debian)/root-%/complete
	+$(guest_make) static

bench-programs-%: $(debian)/root-%/complete
	+$(guest_make) tool layer workloads $(BUILD)/guest/$*/bpf-peer $(BUILD)/guest/$*/peer.bpf.o

workload_dir := tests/sim/workloads
workloads := $(addprefix $(BUILD)/,mali-load mali-counts mali-scene galcore-load etnaviv-load kgsl-load flip-load dashboard drive netlink-client gl-load soak garble)
# libdrm-dev lacks etnaviv's header.
workload_cflags = $(tool_cflags) -Ikmod/sources -idirafter /usr/$(triplet_arm64)/include/drm \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags libdrm))

workloads: $(workloads)

$(BUILD)/mali-load $(BUILD)/mali-counts $(BUILD)/mali-scene $(BUILD)/dashboard $(BUILD)/drive: $(workload_dir)/mali.c
$(BUILD)/galcore-load $(BUILD)/etnaviv-load: $(workload_dir)/vivante.c
$(BUILD)/galcore-load $(BUILD)/etnaviv-load $(BUILD)/kgsl-load $(BUILD)/mali-scene: \
	$(addprefix $(workload_dir)/,load.c kms.c scene.c stage.c)
$(BUILD)/gl-load: tool/layer/gpuprof.h
$(BUILD)/flip-load $(BUILD)/dashboard: $(workload_dir)/kms.c
$(workloads): $(BUILD)/%: $(workload_dir)/%.c $(wildcard $(workload_dir)/*.h tests/sim/*/client_abi.h tests/sim/plant.h uapi/*.h)
	@mkdir -p $(@D)
	$(CC) $(workload_cflags) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.c,$^) \
		-Wl,--as-needed $(shell $(PKG_CONFIG) --libs libdrm libnl-genl-3.0) -lEGL -lGLESv2 -lm

$(BUILD)/bpf-peer: tests/bench/bpf-peer.c
	$(CC) $(workload_cflags) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $< -lbpf

$(BUILD)/peer.bpf.o: tests/bench/peer.bpf.c
	clang -O2 -g -Wall -Werror -target bpf -mcpu=v3 -D__TARGET_ARCH_arm64 $(CPPFLAGS) \
		-isystem /usr/$(triplet_arm64)/include -c -o $@ $<

synth: $(BUILD)/synth

$(BUILD)/synth: $(workload_dir)/synth.c $(wildcard uapi/*.h)
	$(CC) $(tool_cflags) $(CFLAGS) -o $@ $<

# What the layer's tests load beside it.
layer_aids := $(addprefix $(BUILD)/,device.so overlay.so properties.so finder finder-asan finder.so)
aid_flags = $(tool_cflags) $(filter-out -fsanitize=%,$(CFLAGS))

$(BUILD)/device.so $(BUILD)/overlay.so $(BUILD)/properties.so: $(BUILD)/%.so: tests/layer/%.c uapi/gpuprof_marks.h
	$(CC) $(aid_flags) -U_FILE_OFFSET_BITS -shared -fPIC -o $@ $<

$(BUILD)/finder $(BUILD)/finder-asan: tests/layer/finder.c
	$(CC) $(aid_flags) $(if $(findstring asan,$(@F)),-fsanitize=address) -o $@ $<

$(BUILD)/finder.so: tests/layer/finder.c
	$(CC) $(aid_flags) -DPLUGIN -shared -fPIC -o $@ $< -lEGL -lGLESv2

layer-aids: $(layer_aids) $(BUILD)/gl-load

# The unit tests, with the tool's code under the sanitizers.
unit-tests:
	+$(MAKE) BUILD=$(BUILD)/unit NPM_DIR=$(NPM_DIR) CFLAGS='-O1 -g -Werror -fsanitize=address,undefined -fno-sanitize-recover=all' \
		tool synth $(BUILD)/unit/run
	+$(MAKE) CFLAGS='-O2 -g -Werror' layer inspector layer-aids
	ln -sfn ../layer $(BUILD)/unit/layer

$(BUILD)/run: $(wildcard tests/unit/*.[ch]) $(filter-out $(BUILD)/tool/commands/%,$(tool_objects))
	$(CC) $(tool_cflags) $(CFLAGS) -o $@ $(filter %.c %.o,$^) $(tool_libs) $(shell $(PKG_CONFIG) --libs check)

fuzzers: tool synth
	+$(MAKE) BUILD=$(BUILD)/fuzz NPM_DIR=$(NPM_DIR) CC=clang \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all' \
		$(addprefix $(BUILD)/fuzz/,capture expression metrics)

$(addprefix $(BUILD)/,capture expression metrics): $(BUILD)/%: tests/fuzz/%.c tests/fuzz/fuzz.c tests/fuzz/fuzz.h \
		$(filter-out %/main.o,$(tool_objects))
	$(CC) $(tool_cflags) $(CFLAGS) -fsanitize=fuzzer -o $@ $(filter %.c %.o,$^) $(tool_libs)

node-modules: $(NPM_DIR)/tests/node_modules/.package-lock.json $(page_modules)/.package-lock.json

print-workload-cflags: $(generated)/gl_calls.h
	@echo '$(subst \,,$(workload_cflags))' -isystem $(generated)

.PHONY: fuzzers layer-aids workloads synth unit-tests node-modules print-workload-cflags
