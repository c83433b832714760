# SPDX-License-Identifier: GPL-2.0
# gpuprofctl. The top Makefile includes this.

version := $(shell cat VERSION)
tool_packages := libnl-genl-3.0 libzstd
tool_cflags = -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DVERSION=\"$(version)\" -Itool -Iuapi $(optional_cflags) \
	-Wall -Wextra -Wno-unused-parameter -Wshadow -Wmissing-prototypes \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(tool_packages)))
tool_libs = $(shell $(PKG_CONFIG) --libs $(tool_packages)) $(optional_libs) -lm

tool_sources := $(filter-out tool/layer/%,$(wildcard tool/*/*.c))
tool_objects := $(tool_sources:%.c=$(BUILD)/%.o) $(BUILD)/tool/catalogue/data.o

# The export to Perfetto is for a workstation, so a board's tool may do without it.
PERFETTO ?= $(shell $(PKG_CONFIG) --exists libprotobuf-c && command -v protoc-c >/dev/null && echo y)
ifeq ($(PERFETTO),y)
perfetto_dir := $(BUILD)/tool/views/perfetto
perfetto_objects := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tool/views/perfetto/*.c))
optional_cflags += -DHAVE_PROTOBUF_C -isystem $(perfetto_dir)
tool_packages += libprotobuf-c
tool_objects += $(perfetto_objects) $(perfetto_dir)/trace.pb-c.o
endif

has_base64 = $(CC) -E -dM -include resolv.h - </dev/null | grep -q b64_ntop

# So is reading an inspection back, and adding apitrace's pictures to one.
JSON ?= $(shell $(PKG_CONFIG) --exists json-c && $(has_base64) && echo y)
ifeq ($(JSON),y)
optional_cflags += -DHAVE_JSON_C
optional_libs += -lresolv
tool_packages += json-c
tool_objects += $(patsubst %.c,$(BUILD)/%.o,$(wildcard tool/inspection/json/*.c))
endif

# So is the report, whose page needs npm to build, and glibc's base64.
REPORT ?= $(shell command -v npm >/dev/null && $(has_base64) && echo y)
NPM_DIR ?= $(BUILD)/npm
page_dir := tool/views/report/page
ifeq ($(REPORT),y)
optional_cflags += -DHAVE_REPORT
optional_libs += -lresolv
tool_objects += $(patsubst %.c,$(BUILD)/%.o,$(wildcard tool/views/report/*.c)) $(BUILD)/$(page_dir).o
endif

# Without ncurses, top prints plain lines.
CURSES ?= $(shell $(PKG_CONFIG) --exists ncursesw && echo y)
ifeq ($(CURSES),y)
optional_cflags += -DHAVE_CURSES
tool_packages += ncursesw
tool_objects += $(patsubst %.c,$(BUILD)/%.o,$(wildcard tool/views/screen/*.c))
endif

tool: $(BUILD)/gpuprofctl

# libnl's archive refers to these, which glibc warns of in a static link. They are never reached.
unreached := getaddrinfo getnameinfo getprotobyname getprotobynumber

# For a board: one small file that needs no library there.
static:
	+$(MAKE) BUILD=$(BUILD)/static REPORT=n PERFETTO=n JSON=n CURSES=n PKG_CONFIG='$(PKG_CONFIG) --static' \
		CFLAGS='$(CFLAGS) -ffunction-sections -fdata-sections' \
		LDFLAGS='$(LDFLAGS) -static -s -Wl,--gc-sections $(unreached:%=-Wl,--defsym=%=abort)' tool

$(BUILD)/tool/commands/main.o $(BUILD)/tool/views/selftest.o: VERSION

# It changes when the optional parts do.
$(shell mkdir -p $(BUILD) && echo '$(optional_cflags)' | cmp -s - $(BUILD)/options || echo '$(optional_cflags)' >$(BUILD)/options)
$(addprefix $(BUILD)/tool/,commands/dump.o commands/report.o commands/inspect.o commands/top.o inspection/no_json.o): $(BUILD)/options

$(BUILD)/gpuprofctl: $(tool_objects)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(tool_libs)

$(BUILD)/tool/%.o: tool/%.c
	@mkdir -p $(@D)
	$(CC) $(tool_cflags) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/tool/catalogue/data.o: tool/catalogue/data.S $(sort $(wildcard tool/catalogue/*.txt))
	@mkdir -p $(@D)
	cat $(filter %.txt,$^) >$(@D)/catalogue.txt
	$(CC) $(CFLAGS) -Wa,-I$(@D) -c -o $@ $<

# The libraries that the package.json of a folder names.
$(NPM_DIR)/%/node_modules/.package-lock.json: %/package.json %/package-lock.json
	@mkdir -p $(NPM_DIR)/$*
	cp $^ $(NPM_DIR)/$*
	npm ci --prefix $(NPM_DIR)/$* --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null || \
		{ echo "npm cannot get the libraries of $*. To build the tool without the report, set REPORT=n." >&2; exit 1; }

page_modules := $(NPM_DIR)/$(page_dir)/node_modules

$(BUILD)/$(page_dir).o: $(page_dir).S $(wildcard $(page_dir)/*) $(page_modules)/.package-lock.json
	$(page_dir)/build.sh $(abspath $(page_modules)) $(@D)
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

.PHONY: tool static
