# SPDX-License-Identifier: MIT
# The libraries that an application loads. The top Makefile includes this.

GL_XML ?= /usr/share/khronos-api/gl.xml
VK_XML ?= $(wildcard /usr/share/vulkan/registry/vk.xml)
VK_HEADERS ?= /usr/include

LAYER ?= $(shell test -f '$(GL_XML)' && command -v python3 >/dev/null && echo y)

layer_dir := $(BUILD)/layer
generated := $(BUILD)/tool/layer/generated

# dlsym() needs its tail calls, and an application's own sanitizers are the only ones allowed.
layer_cflags = -std=gnu11 -D_GNU_SOURCE -Itool -Iuapi -I$(generated) \
	-Wall -Wextra -Wno-unused-parameter -Wshadow -Wmissing-prototypes
layer_build_flags = $(filter-out -fsanitize=%,$(CFLAGS)) -O2 -fPIC -fvisibility=hidden -fno-plt -pthread
# A wrapper that calls out to add must first save all of its arguments.
layer_build_flags += $(if $(filter aarch64%,$(shell $(CC) -dumpmachine)),-mno-outline-atomics)

layer_objects := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tool/layer/*.c $(if $(VK_XML),tool/layer/vulkan/*.c)))
inspector_objects := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tool/layer/inspector/*.c) tool/layer/lookup.c tool/layer/sizes.c)

layer: $(layer_dir)/libgpuprof.so $(if $(VK_XML),$(layer_dir)/vulkan/implicit_layer.d/gpuprof.json)
inspector: $(layer_dir)/libgpuprof-inspect.so

$(layer_dir)/libgpuprof.so: $(layer_objects)
$(layer_dir)/libgpuprof-inspect.so: $(inspector_objects)
$(layer_dir)/%.so:
	@mkdir -p $(@D)
	$(CC) $(layer_build_flags) $(LDFLAGS) -shared -Wl,-Bsymbolic,-z,nodelete,-z,defs -o $@ $^ -Wl,--as-needed -ldl -lm

$(layer_dir)/vulkan/implicit_layer.d/gpuprof.json: tool/layer/vulkan/gpuprof.json
	install -D -m 644 $< $@

# Only Vulkan's headers are taken from there, since a cross build must not see the rest.
$(generated)/gl_calls.h: tool/layer/generate.py tool/layer/unregistered.txt $(GL_XML) $(VK_XML)
	@mkdir -p $(@D)
	@ln -sfn $(VK_HEADERS)/vulkan $(@D)/vulkan && ln -sfn $(VK_HEADERS)/vk_video $(@D)/vk_video
	python3 $< $(@D) $(GL_XML) $(VK_XML)

$(sort $(layer_objects) $(inspector_objects)): $(BUILD)/%.o: %.c $(generated)/gl_calls.h
	@mkdir -p $(@D)
	$(CC) $(layer_cflags) $(CPPFLAGS) $(layer_build_flags) -MMD -MP -c -o $@ $<

install-layer: layer inspector
	mkdir -p '$(DESTDIR)$(PREFIX)/lib/gpuprof'
	cp -r $(layer_dir)/. '$(DESTDIR)$(PREFIX)/lib/gpuprof'
	chmod -R a+rX '$(DESTDIR)$(PREFIX)/lib/gpuprof'

-include $(layer_objects:.o=.d) $(inspector_objects:.o=.d)

.PHONY: layer inspector install-layer
