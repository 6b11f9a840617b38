#!/usr/bin/env bash
# Lints everything. With a word, such as gothic, clang-tidy takes only the folders whose path holds it.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# Version 19, because 14 misreads the ranges library of libstdc++ 12.
need clang-format-19 clang-tidy-19 shellcheck flake8 mypy jq
# One source includes the embedded tables.
build build formats_tables
cd "$root"

say "linting the scripts"
shellcheck --external-sources dev .ci/run completions/modfile.bash
sources sh | xargs -0 shellcheck --external-sources
sources py | xargs -0 /usr/bin/flake8 --max-line-length 110
sources py | xargs -0 /usr/bin/mypy --strict --cache-dir build/mypy

say "running clang-format"
sources cpp hpp | xargs -0 clang-format-19 --dry-run --Werror

say "running clang-tidy"
tidy=(clang-tidy-19 --quiet --extra-arg=-Wno-error --extra-arg=-Wno-unknown-warning-option
    --extra-arg=-fno-caret-diagnostics)
jq -r --arg word "${1:-}" '[.[].file | select(contains($word))] | unique[]' build/compile_commands.json |
    xargs -r -d '\n' -n 1 -P "$jobs" "${tidy[@]}" -p build
"${tidy[@]}" examples/*/*.cpp -- -std=c++20 -Ilibformats/include
