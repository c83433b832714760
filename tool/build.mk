# SPDX-License-Identifier: GPL-2.0
# gpuprofctl. The top Makefile includes this.

tool_packages := libnl-genl-3.0 libzstd
tool_cflags = -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Itool -Iuapi \
	-Wall -Wextra -Wno-unused-parameter -Wshadow -Wmissing-prototypes \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(tool_packages)))
tool_libs = $(shell $(PKG_CONFIG) --libs $(tool_packages)) -lm

tool_sources := $(wildcard tool/*/*.c)
tool_objects := $(tool_sources:%.c=$(BUILD)/%.o) $(BUILD)/tool/catalogue/data.o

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

-include $(tool_objects:.o=.d)

.PHONY: tool
