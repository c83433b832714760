# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash

# traced_draws TRACE: apitrace's count of the draws in each frame, as a JSON array.
traced_draws() {
	apitrace dump --multiline=false "$1" |
		awk '$2 ~ /^gl(Multi)?Draw(Range)?(Arrays|Elements)/ { n++ } $2 ~ /^eglSwapBuffers/ { print n + 0; n = 0 }' | jq -cs .
}
