#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UBSan, and those of the parallel paths under ThreadSanitizer.
set -euo pipefail
# shellcheck source=scripts/sanitizers.sh
source "$(dirname "$0")/sanitizers.sh"

need "${test_packages[@]}"
build_asan formats-tests
say "running the tests under AddressSanitizer and UBSan"
ctest --test-dir "$root/build-asan" --output-on-failure --parallel "$jobs" --tests-regex '^unit/'

# File by file, which also shows an include that only a neighbour in the folder supplies.
build_sanitized build-tsan modfile thread -O0 -DMODFILE_UNITY=OFF
say "running the parallel paths under ThreadSanitizer"
python3 -B "$root/tests/executable/parallel_test.py" "$root/build-tsan/modfile"
