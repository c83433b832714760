# SPDX-License-Identifier: GPL-2.0
SUMMARY = "GPU profiler for embedded Linux: the tool"

require gpuprof.inc

DEPENDS = "libnl zstd"
RRECOMMENDS:${PN} = "kernel-module-gpuprof"

inherit bash-completion pkgconfig systemd

PACKAGECONFIG ??= "ncurses"
PACKAGECONFIG[ncurses] = "CURSES=y,CURSES=n,ncurses"

# The report and the export are for a workstation.
EXTRA_OEMAKE = "${PACKAGECONFIG_CONFARGS} REPORT=n PERFETTO=n JSON=n LAYER=n PREFIX=${prefix} \
                UNIT_DIR=${systemd_system_unitdir} UDEV_DIR=${nonarch_base_libdir}/udev/rules.d"

SYSTEMD_SERVICE:${PN} = "gpuprof-boot.service gpuprof-flight.service"
SYSTEMD_AUTO_ENABLE = "disable"

do_compile() {
	oe_runmake tool
}

do_install() {
	oe_runmake install-tool DESTDIR=${D}
}
