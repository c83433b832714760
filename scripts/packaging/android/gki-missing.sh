#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: gki-missing.sh gpuprof.ko LIST...
#
# Prints the symbols that the module imports and that none of the GKI symbol lists has, in the
# form of such a list. It exits with 1 if there are any. A kernel exports the union of its
# lists, android/abi_gki_aarch64*, so give them all. NM may name another nm.
set -euo pipefail
export LC_ALL=C

if (($# < 2)); then
	echo "Usage: $0 gpuprof.ko LIST..." >&2
	exit 2
fi
imports=$("${NM-nm}" --undefined-only "$1" | awk '{ print $NF }' | sort -u) || exit 2
listed=$(sed '1s/^\xef\xbb\xbf//; s/#.*//' -s "${@:2}" | awk '{ sub(/\r$/, ""); print $1 }' | sort -u) || exit 2
missing=$(comm -23 - <(echo "$listed") <<<"$imports")

[[ $missing ]] || exit 0
echo "# required by ${1##*/}"
echo "  ${missing//$'\n'/$'\n'  }"
exit 1
