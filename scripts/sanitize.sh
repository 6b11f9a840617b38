#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UBSan, and those of the parallel paths under ThreadSanitizer.
set -euo pipefail
# shellcheck source=scripts/sanitizers.sh
source "$(dirname "$0")/sanitizers.sh"
