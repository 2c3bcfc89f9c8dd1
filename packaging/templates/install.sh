#!/bin/sh
# Installs @TITLE@ @VERSION@ without root. An unpacker and the program follow this script.
set -eu

fail() {
    printf '%s\n' "$1" >&2
    exit 2
}

usage="Usage: sh $0 -- FOLDER
Installs or upgrades @TITLE@ @VERSION@ as FOLDER/@NAME@."
case "${1-}" in
    --) shift ;;
    -h | --help) printf '%s\n' "$usage" && exit 0 ;;
    -*) fail "$usage" ;;
esac
[ $# -eq 1 ] && [ -n "$1" ] || fail "$usage"
[ "$(uname -sm)" = "Linux x86_64" ] || fail "This installer is for Linux on x86-64."
case "$1" in
    /*) folder=$1 ;;
    *) folder=$PWD/$1 ;;
esac

if [ -e "$folder/@NAME@" ] || [ -e "$folder/@CONTENTS@" ]; then
    [ -d "$folder/@CONTENTS@/workbench" ] && [ ! -d "$folder/@NAME@" ] ||
        fail "$folder already holds something else called @NAME@. Choose another folder."
fi
mkdir -p "$folder" 2>/dev/null && new=$(mktemp -d "$folder/.installing-XXXXXX" 2>/dev/null) ||
    fail "Cannot write to $folder. Choose another folder."
trap 'rm -rf "$new"' EXIT
trap 'exit 130' HUP INT TERM

attached() { tail -n +$((@SCRIPT_LINES@ + 1)) <"$0"; }
unpack() { (cd "$new" && tar -x -f - --no-same-owner "$@"); }

# An earlier version stays until the new one is whole. A pipe's status is tar's, so xzdec notes its own.
attached | head -c @UNPACKER_BYTES@ | unpack &&
    attached | tail -c +$((@UNPACKER_BYTES@ + 1)) | { "$new/bin/xzdec" && : >"$new/whole"; } |
    unpack --ignore-zeros --strip-components=3 ./opt/@NAME@ && [ -e "$new/whole" ] ||
    fail "Nothing was installed: this file is damaged, the disk is full, or programs may not run from $folder."
[ ! -e "$folder/@CONTENTS@" ] || mv "$folder/@CONTENTS@" "$new/earlier"
mv -f "$new/@CONTENTS@" "$new/@NAME@" "$folder"

printf '%s\n' "Installed. Start it with: \"$folder/@NAME@\"" "To remove it, delete that file and $folder/@CONTENTS@."
exit 0
