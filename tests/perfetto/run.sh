#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Holds exports to Perfetto's own trace processor.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tests/lib.sh
. tests/perfetto/engine.sh

make -s -j"$(nproc)" modules-arm64-6.12 programs-arm64 unit-tests
tests/vm/run.sh arm64-6.12 auto perfetto | count_results
