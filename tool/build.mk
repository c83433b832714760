# SPDX-License-Identifier: GPL-2.0
# gpuprofctl. The top Makefile includes this.

tool_packages := libnl-genl-3.0 libzstd
tool_cflags = -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Itool -Iuapi $(perfetto_cflags) \
	-Wall -Wextra -Wno-unused-parameter -Wshadow -Wmissing-prototypes \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(tool_packages)))
tool_libs = $(shell $(PKG_CONFIG) --libs $(tool_packages)) -lm

tool_sources := $(wildcard tool/*/*.c)
tool_objects := $(tool_sources:%.c=$(BUILD)/%.o) $(BUILD)/tool/catalogue/data.o

# The export to Perfetto is for a workstation, so a board's tool may do without it.
PERFETTO ?= $(shell $(PKG_CONFIG) --exists libprotobuf-c && command -v protoc-c >/dev/null && echo y)
ifeq ($(PERFETTO),y)
perfetto_dir := $(BUILD)/tool/views/perfetto
perfetto_objects := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tool/views/perfetto/*.c))
perfetto_cflags := -DHAVE_PROTOBUF_C -isystem $(perfetto_dir)
tool_packages += libprotobuf-c
tool_objects += $(perfetto_objects) $(perfetto_dir)/trace.pb-c.o
endif

tool: $(BUILD)/gpuprofctl

$(BUILD)/gpuprofctl: $(tool_objects)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(tool_libs)

$(BUILD)/tool/%.o: tool/%.c
	@mkdir -p $(@D)
	$(CC) $(tool_cflags) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/tool/catalogue/data.o: tool/catalogue/data.S $(sort $(wildcard tool/catalogue/*.txt))
	@mkdir -p $(@D)
	cat $(filter %.txt,$^) >$(@D)/catalogue.txt
	$(CC) $(CFLAGS) -Wa,-I$(@D) -c -o $@ $<

ifeq ($(PERFETTO),y)
$(perfetto_objects) $(BUILD)/tool/commands/dump.o: $(perfetto_dir)/trace.pb-c.c

$(perfetto_dir)/trace.pb-c.c: tool/views/perfetto/trace.proto
	@mkdir -p $(@D)
	protoc-c --proto_path=$(<D) --c_out=$(@D) $<

$(perfetto_dir)/trace.pb-c.o: $(perfetto_dir)/trace.pb-c.c
	$(CC) $(tool_cflags) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<
endif

-include $(tool_objects:.o=.d)

.PHONY: tool
