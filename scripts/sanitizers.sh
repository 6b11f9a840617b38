# shellcheck shell=bash
# The sanitizer builds, which sanitize.sh and fuzz.sh share.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Clang 19 compiles these faster than GCC 12, and has libFuzzer. Unlike older runtimes, its own
# starts again without address randomisation when the kernel's leaves it no room.
need clang-19 libclang-rt-19-dev llvm-19

export ASAN_SYMBOLIZER_PATH=${ASAN_SYMBOLIZER_PATH:-$(command -v llvm-symbolizer-19)}
export ASAN_OPTIONS=${ASAN_OPTIONS:-handle_abort=1}
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
export TSAN_OPTIONS=${TSAN_OPTIONS:-halt_on_error=1}

# build_sanitized FOLDER TARGET SANITIZERS OPTIMISATION [CMAKE_OPTION...]
build_sanitized() {
    build "$1" "$2" -DMODFILE_SANITIZE="$3" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_CXX_FLAGS="$4 -gline-tables-only" "${@:5}"
}

# build_asan TARGET: one tree serves the tests and the fuzzer.
build_asan() {
    build_sanitized build-asan "$1" address,undefined,fuzzer-no-link -O1
}
