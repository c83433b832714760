# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016
#
# What is installed and generated. tests/packages/ has the packages themselves.
MODULE=$BUILD/modules/arm64-6.12/gpuprof.ko

test_installs_the_tool_with_its_manual_completion_rule_and_disabled_units() {
	make -s -C "$TOP" install-tool install-layer DESTDIR="$PWD/root" PREFIX=/usr
	same "$(cd root/usr && find . ! -type d -printf '%P %m\n' | LC_ALL=C sort)" 'bin/gpuprofctl 755
include/gpuprof.h 644
lib/gpuprof/libgpuprof-inspect.so 755
lib/gpuprof/libgpuprof.so 755
lib/gpuprof/vulkan/implicit_layer.d/gpuprof.json 644
lib/systemd/system/gpuprof-boot.service 644
lib/systemd/system/gpuprof-flight.service 644
lib/udev/rules.d/60-gpuprof.rules 644
share/bash-completion/completions/gpuprofctl 644
share/man/man4/gpuprof.4 644
share/man/man8/gpuprofctl.8 644'
	has "$(root/usr/bin/gpuprofctl --version)" "^gpuprofctl $(<"$TOP/VERSION"),"
}

test_has_static_tools_under_2_mib_for_both_arms() {
	local tool
	for tool in "$BUILD"/guest/{arm64,armhf}/static/gpuprofctl; do
		(($(wc -c <"$tool") < 2 << 20))
		same "$(readelf -d "$tool" | grep -c NEEDED || true)" 0
	done
}

test_has_generated_pages_that_are_up_to_date() {
	"$TOP/scripts/generate-docs.sh" "$BUILD/gpuprofctl" .
	diff reference.md "$TOP/docs/reference.md"
	diff man/gpuprofctl.8 "$TOP/docs/man/gpuprofctl.8"
}

test_has_man_pages_that_are_sound_and_name_every_parameter() {
	local parameter
	same "$(mandoc -T lint -W warning "$TOP"/docs/man/* | grep -v 'missing date' || true)" ''
	for parameter in $(PATH=$PATH:/sbin modinfo -p "$MODULE" | cut -d: -f1); do
		has "$(<"$TOP/docs/man/gpuprof.4")" "^\\.BR? .*\\b$parameter\\b"
	done
}

# completed WORD...
completed() {
	local COMP_WORDS=(gpuprofctl "$@") COMP_CWORD=$# COMPREPLY=()
	_gpuprofctl gpuprofctl || true
	echo "${COMPREPLY[*]}"
}

test_completes_commands_options_and_values() {
	. "$TOP/scripts/packaging/gpuprofctl.bash"
	same "$(completed s)" 'status start stop save snapshot summary'
	same "$(completed record --f)" '--force --flight --frames --finish'
	same "$(completed dump --format c)" 'csv capture'
	same "$(completed frames '')" ''
	has "$(completed record -- gpuprofc)" '^gpuprofctl'
}

# Prints the value of each of the family's names, as HEADER has it.
values_in() {
	grep -Eo '\bGPUPROF_(A|CMD|STATE)_\w+' "$1" | grep -Ev '_(MAX|UNSPEC)$' | sort -u |
		{ echo "#include \"$1\"" && echo '#include <stdio.h>' && echo 'int main(void) {' &&
			sed 's/.*/printf("& %d\\n", &);/' && echo '}'; } | gcc -x c -o values -
	./values
}

# The kernel's own generator checks the spec against its schema, and makes a header.
test_has_a_netlink_spec_that_agrees_with_the_header() {
	local source=$BUILD/debian/source header=$TOP/uapi/gpuprof_netlink.h generate
	generate=(/usr/bin/python3 -B "$source/tools/net/ynl/ynl-gen-c.py" --spec "$PWD/specs/gpuprof.yaml")
	mkdir specs
	cp "$TOP/uapi/gpuprof.yaml" specs
	cp "$source"/{MAINTAINERS,Documentation/netlink/genetlink-legacy.yaml} .
	"${generate[@]}" --mode uapi --header >generated.h
	same "$(values_in "$PWD/generated.h")" "$(values_in "$header")"

	same "$(sed -En 's/^ +- \{ name: ([a-z-]+), type: ([a-z0-9]+).*/\2/p' specs/gpuprof.yaml | grep -v pad | xargs)" \
		"$(sed -En 's/^\tGPUPROF_A_\w+, \/\* //; T; s/^u[0-9]+ array/binary/; s/[^a-z0-9].*//p' "$header" | xargs)"
}

test_lists_the_symbols_that_gki_lists_lack() {
	local script=$TOP/scripts/packaging/android/gki-missing.sh status=0
	nm -u "$MODULE" | awk '$2 !~ /^(register_kprobe|kfree)$/ { print "  " $2 }' >most
	printf '\xef\xbb\xbf[abi_symbol_list]\r\n# register_kprobe\r\n  kfree\r\n' >some
	"$script" "$MODULE" most some >missing || status=$?
	same "$status $(xargs <missing)" '1 # required by gpuprof.ko register_kprobe'
	same "$("$script" "$MODULE" most some missing)" ''
}
