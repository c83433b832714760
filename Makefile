# SPDX-License-Identifier: GPL-2.0

KDIR ?= $(or $(KERNEL_SRC),/lib/modules/$(shell uname -r)/build)
PREFIX ?= /usr/local
UNIT_DIR ?= $(PREFIX)/lib/systemd/system
UDEV_DIR ?= $(PREFIX)/lib/udev/rules.d
BUILD ?= build
PKG_CONFIG ?= $(if $(shell command -v $(CROSS_COMPILE)pkg-config),$(CROSS_COMPILE))pkg-config
ifeq ($(origin CC),default)
CC := $(CROSS_COMPILE)gcc
endif
CFLAGS ?= -O2 -g

all: module tool

module:
	@test -d '$(KDIR)' || { echo "There are no kernel headers at $(KDIR): install them, or set KDIR." >&2; exit 1; }
	$(MAKE) -C '$(KDIR)' M='$(CURDIR)' modules

modules_install:
	$(MAKE) -C '$(KDIR)' M='$(CURDIR)' INSTALL_MOD_PATH='$(or $(INSTALL_MOD_PATH),$(DESTDIR))' modules_install

include tool/build.mk
include tool/layer/build.mk
include tests/build.mk

ifeq ($(LAYER),y)
all: layer inspector
install: install-layer
endif

# Debian's headers have no System.map, and Kbuild then leaves out depmod.
install: all install-tool
	+$(MAKE) modules_install
	test -n '$(DESTDIR)$(INSTALL_MOD_PATH)' || depmod

# The units are left disabled.
install-tool: tool
	install -D -m 755 -t '$(DESTDIR)$(PREFIX)/bin' $(BUILD)/gpuprofctl
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/include' tool/layer/gpuprof.h
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/share/man/man4' docs/man/*.4
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/share/man/man8' docs/man/*.8
	install -D -m 644 scripts/packaging/gpuprofctl.bash '$(DESTDIR)$(PREFIX)/share/bash-completion/completions/gpuprofctl'
	install -D -m 644 -t '$(DESTDIR)$(UDEV_DIR)' scripts/packaging/60-gpuprof.rules
	install -D -m 644 -t '$(DESTDIR)$(UNIT_DIR)' scripts/boot/systemd/*.service

deb:
	scripts/setup.sh deb
	scripts/packaging/deb.sh $(BUILD)

docs: tool
	scripts/generate-docs.sh $(BUILD)/gpuprofctl docs

demo test bench soak:
	scripts/setup.sh $@
	tests/$@.sh

FUZZ_SECONDS ?= 1800
fuzz:
	scripts/setup.sh test
	$(MAKE) -s -j"$$(nproc)" fuzzers
	tests/fuzz/run.sh $(FUZZ_SECONDS)

test-packages: deb
	scripts/setup.sh packages
	tests/packages/run.sh

test-all:
	scripts/setup.sh soak
	tests/test.sh all

test-perfetto:
	scripts/setup.sh test
	tests/perfetto/run.sh

conformance:
	scripts/setup.sh test
	tests/conformance/run.sh '$(DRIVER)'

# What was downloaded stays, unless it is distclean.
clean:
	find kmod tool -type f \( -name '*.o' -o -name '.*.cmd' -o -name '.*.d' \) -delete
	rm -f gpuprof.ko gpuprof.o gpuprof.mod* Module.symvers modules.order .*.cmd .*.o
	test ! -d $(BUILD) || find $(BUILD) -mindepth 1 -maxdepth 1 ! -name debian -exec rm -rf {} +

distclean: clean
	rm -rf $(BUILD)

.PHONY: all module modules_install install install-tool deb docs demo test test-all test-perfetto test-packages \
	soak fuzz bench conformance clean distclean
