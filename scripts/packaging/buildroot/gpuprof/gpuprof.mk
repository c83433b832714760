################################################################################
#
# gpuprof
#
################################################################################

GPUPROF_SITE = $(realpath $(BR2_EXTERNAL_GPUPROF_PATH)/../../..)
GPUPROF_SITE_METHOD = local
GPUPROF_OVERRIDE_SRCDIR_RSYNC_EXCLUSIONS = --exclude /build --exclude '*.o'
GPUPROF_LICENSE = GPL-2.0
GPUPROF_LICENSE_FILES = COPYING
GPUPROF_DEPENDENCIES = host-pkgconf libnl zstd

# The report and the export are for a workstation.
GPUPROF_MAKE_OPTS = $(TARGET_CONFIGURE_OPTS) REPORT=n PERFETTO=n JSON=n LAYER=n

ifeq ($(BR2_PACKAGE_NCURSES_WCHAR),y)
GPUPROF_DEPENDENCIES += ncurses
GPUPROF_MAKE_OPTS += CURSES=y
else
GPUPROF_MAKE_OPTS += CURSES=n
endif

define GPUPROF_LINUX_CONFIG_FIXUPS
	$(call KCONFIG_ENABLE_OPT,CONFIG_NET)
	$(call KCONFIG_ENABLE_OPT,CONFIG_KPROBES)
	$(call KCONFIG_ENABLE_OPT,CONFIG_FTRACE)
	$(call KCONFIG_ENABLE_OPT,CONFIG_FUNCTION_TRACER)
	$(call KCONFIG_ENABLE_OPT,CONFIG_DYNAMIC_FTRACE)
endef

define GPUPROF_BUILD_CMDS
	$(TARGET_MAKE_ENV) $(MAKE) -C $(@D) $(GPUPROF_MAKE_OPTS) tool
endef

define GPUPROF_INSTALL_TARGET_CMDS
	$(INSTALL) -D -m 755 $(@D)/build/gpuprofctl $(TARGET_DIR)/usr/bin/gpuprofctl
endef

define GPUPROF_INSTALL_INIT_SYSV
	$(INSTALL) -D -m 755 $(@D)/scripts/boot/busybox/S02gpuprof.sh $(TARGET_DIR)/etc/init.d/S02gpuprof
endef

$(eval $(kernel-module))
$(eval $(generic-package))
