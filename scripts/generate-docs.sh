#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: generate-docs.sh GPUPROFCTL DIR
#
# Writes the pages that are made from the tool's help and its catalogue into DIR, which is docs/.
set -euo pipefail
tool=$1
catalogue=$(dirname "$0")/../tool/catalogue

troff() {
	sed 's/\\/\\e/g; s/-/\\-/g; s/^[.'\'']/\\\&&/'
}

man_command() {
	"$tool" "$1" --help | troff | sed -E '
		1s/^Usage: gpuprofctl (.*)/.SS \1/
		/^$/d
		s/^ +((\\-., )?\\-\\-[a-z\\-]+)( [A-Z][A-Z|\\-]*)? +/.TP\n\\fB\1\\fR\\fI\3\\fR\n/
		s/\\fI\\fR//'
}

man_page() {
	local command
	cat <<-'END'
		.\" SPDX-License-Identifier: GPL-2.0
		.\" Made by "make docs".
		.TH GPUPROFCTL 8 "" gpuprof
		.SH NAME
		gpuprofctl \- record a GPU's work, and say why each late frame was late
		.SH SYNOPSIS
		.B gpuprofctl
		.I COMMAND
		.RI [ OPTION ...]
		.SH DESCRIPTION
		Recording needs the module
		.BR gpuprof (4)
		and CAP_PERFMON. A capture is read on any machine, with neither.
		With no FILE, a command reads the last session. A FILE of \- is standard input or output.
		.SH COMMANDS
	END
	for command in $("$tool" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
		man_command "$command"
	done
	cat <<-'END'
		.SH EXIT STATUS
		0 when it is done; 1 if a gate or the self\-test fails; 2 after one line that names an error.
		.SH EXAMPLES
		.EX
		gpuprofctl record \-\-frames 20\-40 \-o run.gpc \-\- kmscube
		gpuprofctl explain run.gpc
		.EE
		.SH SEE ALSO
		.BR gpuprof (4),
		and the manual in docs/.
	END
}

# Sections that are only parts of models are not listed.
entries() {
	local section
	sed -n 's/^\[\(.*\)\]$/\1/p' "$catalogue"/*.txt | while read -r section; do
		"$tool" list --gpu "$section" --format json 2>/dev/null || true
	done
}

reference() {
	cat <<-'END'
		# Columns and metrics

		`make docs` makes this page from the catalogue. Any of these names can be used in `--columns`,
		`--where` and gates. `gpuprofctl list` shows those of your GPU, with its counters.
	END
	entries | jq -rs '
		def cell: . // "" | gsub("\\|"; "\\|");
		def in_order(f): to_entries | group_by(.value | f) | sort_by(.[0].key) | map(map(.value));
		def short: sub("^[A-Za-z]+-"; "");
		(map(select(.gpu == "any")) | in_order(.name) | map(first) |
		 "\n## Columns\n\n| Name | Unit | |\n|---|---|---|",
		 (.[] | "| `\(.name)` | \(.unit | cell) | \(.description | cell) |")),
		(map(select(.kind == "metric" and .gpu != "any" and (.gpu | startswith("Immortalis") | not))) |
		 in_order(.gpu | split("-")[0])[] | (in_order(.gpu) | map(first.gpu)) as $models |
		 "\n## \($models[0] | split("-")[0])\n\n| Metric | Unit | | Equation | Models |\n|---|---|---|---|---|",
		 (in_order(.name)[] | in_order([.equation, .unit, .description])[] |
		  (map(.gpu) as $has | if $has == $models then "All"
		   elif ($has | length) * 2 > ($models | length) then "Not " + ($models - $has | map(short) | join(", "))
		   else $has | map(short) | join(", ") end) as $which | first |
		  "| `\(.name)` | \(.unit | cell) | \(.description | cell) | `\(.equation | cell)` | \($which) |"))'
	printf '\nAn Immortalis has the metrics of the Mali of its generation.\n'
}

mkdir -p "$2/man"
man_page >"$2/man/gpuprofctl.8"
reference >"$2/reference.md"
