#!/usr/bin/env bash
# fuzz.sh [SECONDS [TARGET...]]: gives each fuzz target that much CPU time, one after another.
# What a run has learnt stays in build-asan/fuzz/inputs, and the next run goes on from there.
set -euo pipefail
# shellcheck source=scripts/sanitizers.sh
source "$(dirname "$0")/sanitizers.sh"

seconds=${1:-300}
shift || true
work=$root/build-asan/fuzz

# cpu_seconds PID: fails once the process has ended.
cpu_seconds() {
    local fields
    read -ra fields 2>/dev/null <"/proc/$1/stat" || return 1
    echo $(((fields[13] + fields[14]) / $(getconf CLK_TCK)))
}

# libFuzzer's own time limit is by the clock, which says little on a busy machine.
fuzz() {
    local target=$1 log=$work/$1.log scratch used
    scratch=$(mktemp -d)
    env -C "$scratch" "$root/build-asan/formats-fuzz" "$work/inputs/$target" -max_len=16384 -timeout=60 \
        -rss_limit_mb=2560 -entropic_scale_per_exec_time=1 -artifact_prefix="$work/$target-" \
        -print_funcs=0 -print_final_stats=1 2>"$log" &
    while used=$(cpu_seconds $!) && ((used < seconds)); do
        sleep 1
    done
    kill -USR1 $! 2>/dev/null || true
    local status=0
    wait $! || status=$?
    rm -r "$scratch"
    if ((status != 0)); then
        grep -v '^#[0-9]' "$log" | tail -n 80 >&2
        say "$target failed; build-asan/formats-fuzz FILE runs the input above again"
        return 1
    fi
    awk -v target="$target" -v used="$used" '
        $3 == "cov:" { edges = $4 }
        /number_of_executed_units/ { inputs = $2 }
        END { printf "%s: %d inputs in %d CPU seconds reached %d edges\n", target, inputs, used, edges }' "$log"
}

need python3
build_asan formats-fuzz
build build modfile
python3 "$root/tests/fuzz/seeds.py" "$root/build/modfile" "$work/inputs"
(($#)) || set -- "$work"/inputs/*
failed=0
for target in "$@"; do
    fuzz "${target##*/}" || failed=1
done
exit $failed
