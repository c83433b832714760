# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Debian packages of any architecture, unpacked without root and without
# touching the system's package state. Source this file.

# debian_open ARCH STATE_DIR [SUITE]: the calls below now work on ARCH's packages. They are those of
# the system's own release, or of another SUITE from the same mirror.
debian_open() {
	local state
	state=$(realpath -m "$2")
	mkdir -p "$state/lists/partial" "$state/cache/archives/partial"
	touch "$state/status"
	apt_options=(-q -q
		-o "APT::Architecture=$1" -o "APT::Architectures::=$1"
		-o "Dir::State::Lists=$state/lists"
		-o "Dir::State::Status=$state/status"
		-o "Dir::Cache=$state/cache"
		-o "APT::Sandbox::User=$(id -un)"
		-o Acquire::Languages=none -o Acquire::Retries=3)
	if [[ ${3-} ]]; then
		# shellcheck disable=SC2016
		apt-get indextargets --format '$(REPO_URI)' 'Identifier: Packages' 'Label: Debian' |
			sed -n "1s|.*|deb & $3 main|p" >"$state/sources.list"
		apt_options+=(-o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-)
	fi
	# Several of these run at once, and none may read lists that are changing.
	(
		flock 9
		if [[ ! $(find "$state" -maxdepth 1 -name updated -mmin -60) ]]; then
			apt-get "${apt_options[@]}" update && touch "$state/updated"
		fi
	) 9<"$state/status"
}

# debian_dependency PACKAGE REGEX: the first dependency of PACKAGE that matches.
debian_dependency() {
	apt-cache "${apt_options[@]}" depends "$1" |
		awk -v want="$2" '$1 ~ /Depends:/ && $2 ~ want && !n++ { print $2 }
			END { exit !n }'
}

# debian_unpack DIR PACKAGE...
debian_unpack() {
	local dir=$1 debs deb
	shift
	mkdir -p "$dir"
	debs=$(mktemp -d -p "$dir")
	(cd "$debs" && apt-get "${apt_options[@]}" download "$@")
	for deb in "$debs"/*.deb; do
		dpkg-deb --extract "$deb" "$dir"
	done
	rm -r "$debs"
}

# debian_closure PACKAGE...: they and all that they depend on, one a line.
debian_closure() {
	apt-get "${apt_options[@]}" --simulate --no-install-recommends install "$@" |
		awk '$1 == "Inst" { print $2 }'
}
