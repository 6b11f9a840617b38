#!/usr/bin/env bash
# The steps of action.yml, which passes its inputs in the environment so that they stay text.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

cached=$RUNNER_TEMP/modfile/modfile

case $1 in
identify)
    cd "$root"
    hash=$(find /etc/os-release CMakeLists.txt cmake libformats schemas tools -xtype f -print0 | sort -z |
        xargs -0 cat | sha256sum)
    echo "hash=${hash%% *}" >>"$GITHUB_OUTPUT"
    ;;
prepare)
    # A cached executable needs the shared libraries too.
    need "${build_packages[@]}"
    if [[ ! -x $cached ]]; then
        build build modfile
        install -D "$root/build/modfile" "$cached"
    fi
    ;;
validate)
    modfile=${MODFILE:-$cached}
    mapfile -t paths < <(tr -d '\r' <<<"$MODFILE_PATHS" | sed '/^ *$/d')
    if [[ -n $MODFILE_SARIF ]]; then
        mkdir -p "$(dirname "$MODFILE_SARIF")"
        : >"$MODFILE_SARIF"
        # The run below gives the exit status.
        "$modfile" validate --format sarif -- "${paths[@]}" >"$MODFILE_SARIF" 2>/dev/null || true
    fi
    "$modfile" validate --format github --fail-on "$MODFILE_FAIL_ON" -- "${paths[@]}"
    ;;
esac
