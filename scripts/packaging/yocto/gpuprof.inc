# SPDX-License-Identifier: GPL-2.0
#
# The recipes build the tree that they are in.
LICENSE = "GPL-2.0-only & MIT"
LIC_FILES_CHKSUM = "file://COPYING;md5=b234ee4d69f5fce4486a80fdaf4a4263 \
                    file://tool/layer/LICENSE;md5=931ccc7177afd03a235dbca04adf544d"

GPUPROF_TOP := "${@os.path.realpath(d.getVar('THISDIR') + '/../../..')}"
PV = "${@open(d.getVar('GPUPROF_TOP') + '/VERSION').read().strip()}"
SRC_URI = "git://${GPUPROF_TOP};protocol=file;usehead=1;nobranch=1;destsuffix=gpuprof"
SRCREV = "${AUTOREV}"
S = "${@d.getVar('UNPACKDIR') or d.getVar('WORKDIR')}/gpuprof"

COMPATIBLE_HOST = "(aarch64|arm|x86_64).*-linux"
