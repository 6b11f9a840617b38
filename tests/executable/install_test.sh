#!/usr/bin/env bash
# Installs a finished build, and uses the executable and the library from outside the checkout.
# With a git URL it also builds the example through FetchContent, which compiles the library again.
# Usage: install_test.sh BUILD_FOLDER [GIT_URL]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$1" --prefix "$work/prefix" >/dev/null
for file in man/man1/modfile.1 bash-completion/completions/modfile modfile/schemas/validate.schema.json; do
    test -s "$work/prefix/share/$file"
done
python3 -B "$root/tests/executable/commands_test.py" "$work/prefix/bin/modfile"

cp -r "$root/examples/list_records" "$work/example"
try_example() {
    rm -rf "$work/build"
    cmake -S "$work/example" -B "$work/build" "$@" >/dev/null
    cmake --build "$work/build" --parallel "$(getconf _NPROCESSORS_ONLN)" >/dev/null
    "$work/build/list_records" "$root/samples/ts-outpost/broken/rules.ini" >"$work/output"
    grep -F 'OUTPOST (BuildingType)' "$work/output"
    grep -F '[zero-divisor]' "$work/output"
}
try_example -DCMAKE_PREFIX_PATH="$work/prefix"
if (($# > 1)); then
    try_example -DMODFILE_REPOSITORY="$2"
fi
