# SPDX-License-Identifier: GPL-2.0

KDIR ?= $(or $(KERNEL_SRC),/lib/modules/$(shell uname -r)/build)
PREFIX ?= /usr/local
BUILD ?= build
PKG_CONFIG ?= pkg-config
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

install: all modules_install
	install -D -m 755 $(BUILD)/gpuprofctl '$(DESTDIR)$(PREFIX)/bin/gpuprofctl'
	install -D -m 644 tool/layer/gpuprof.h '$(DESTDIR)$(PREFIX)/include/gpuprof.h'

demo test bench:
	scripts/setup.sh $@
	tests/$@.sh

test-all:
	scripts/setup.sh test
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

.PHONY: all module modules_install install demo test test-all test-perfetto bench conformance clean distclean
