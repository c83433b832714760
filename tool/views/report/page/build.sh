#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Usage: build.sh NODE_MODULES DIR
#
# Makes DIR/page.html: the report with its libraries, and no data.
set -eu
page=$(dirname "$0")

NODE_PATH=$1 "$1/.bin/esbuild" --log-level=warning --bundle --minify --format=esm --outdir="$2" \
	"$page/main.js" "$page/style.css"
{
	cat "$page/head.html"
	echo '<!-- This page holds uPlot and fzstd.'
	cat "$1/uplot/LICENSE" "$1/fzstd/LICENSE"
	echo '--><style>'
	cat "$2/style.css"
	echo '</style><script type="module">'
	cat "$2/main.js"
	echo '</script><template id=pieces>'
} >"$2/page.html"
