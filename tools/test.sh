#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests. Arguments go to cmake.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/install-packages.sh oclgrind chromium git patch
tools/build.sh all "$@"
ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error
