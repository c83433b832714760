# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Completion for gpuprofctl. The commands and their options come from its own help.

_gpuprofctl() {
	local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices i

	for ((i = 2; i < COMP_CWORD; i++)); do
		if [[ ${COMP_WORDS[i]} == -- ]]; then
			((i + 1 < COMP_CWORD)) || mapfile -t COMPREPLY < <(compgen -c -- "$word")
			return
		fi
	done

	if ((COMP_CWORD == 1)) || [[ $before == help ]]; then
		choices=$("$1" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
	elif [[ $before == --format ]]; then
		choices='text json csv'
		[[ ${COMP_WORDS[1]} != dump ]] || choices+=' capture perfetto stream'
	elif [[ $before == --boundary ]]; then
		choices='flip app driver'
	elif [[ $word == -* ]]; then
		choices=$("$1" help "${COMP_WORDS[1]}" 2>/dev/null | sed -n 's/^  .\{4\}\(--[a-z-]*\).*/\1/p')
	elif [[ $before == freq ]]; then
		choices='lock floor auto'
	fi
	mapfile -t COMPREPLY < <(compgen -W "${choices-}" -- "$word")
}

complete -o default -F _gpuprofctl gpuprofctl
