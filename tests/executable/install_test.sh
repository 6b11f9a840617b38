#!/usr/bin/env bash
# Installs a finished build, and uses the executable and the library from outside the checkout.
# With a git URL it also builds the examples through FetchContent, which compiles the library again.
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

cp -r "$root/examples" "$work/example"
# Each piece of the manual's tour becomes a program too.
awk -v folder="$work/example" '
    /^```cpp/ { system("mkdir " folder "/tour" ++count); file = folder "/tour" count "/main.cpp"; is_open = 0; next }
    /^```/ && file { print "}" > file; file = "" }
    file && !is_open && /^$/ { print "int main() {" > file; is_open = 1 }
    file { print > file }' "$root/docs/library.md"

# field FILE ID EXPRESSION
field() {
    "$work/prefix/bin/modfile" query "$1" --id "$2" --format json | jq -e ".records[0].fields.$3"
}

frames() {
    "$work/prefix/bin/modfile" convert "$1" - | jq -e '.sections[0].frames | length'
}

try_example() {
    rm -rf "$work/build"
    cmake -S "$work/example" -B "$work/build" "$@" >/dev/null
    cmake --build "$work/build" --parallel "$(getconf _NPROCESSORS_ONLN)" >/dev/null
    "$work/build/list_records" "$root/samples/ts-outpost/broken/rules.ini" >"$work/output"
    grep -F 'OUTPOST (BuildingType)' "$work/output"
    grep -F '[zero-divisor]' "$work/output"

    rm -rf "$work/MyMod"
    cp -r "$root/samples/ts-outpost/clean" "$work/MyMod"
    cp "$root/samples/gothic-gate/clean/worlds/GATE.ZEN" "$work"
    cd "$work"
    build/faster_movers | grep -F 'LIFT ends at height'
    test "$(field FAST.ZEN LIFT moveSpeed)" = "$(field GATE.ZEN LIFT 'moveSpeed * 2')"
    build/stronger_tower | grep -Fx OUTPBARL
    test "$(field MyMod/rules.ini OUTPOST Strength)" = "$(field "$root/samples/ts-outpost/clean/rules.ini" OUTPOST 'Strength + 100')"
    (cd MyMod && ../build/recolour_turret)
    test "$(frames MyMod/NEWTUR.HVA)" = "$(($(frames MyMod/SCOUTTUR.HVA) + 1))"
    for program in build/tour?; do
        "$program"
    done
    "$work/prefix/bin/modfile" validate OPEN.ZEN POST.VXL MyMod/rules.ini
    grep -F 'Primary=Popgun' MyMod/rules.ini
}
try_example -DCMAKE_PREFIX_PATH="$work/prefix"
if (($# > 1)); then
    try_example -DMODFILE_REPOSITORY="$2"
fi
