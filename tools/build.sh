#!/usr/bin/env bash
# build.sh TARGET [CMAKE-OPTION...] configures build/ and builds the target.
set -euo pipefail
cd "$(dirname "$0")/.."

generator=()
[[ -e build/CMakeCache.txt ]] || generator=(-G Ninja)
cmake -S . -B build "${generator[@]}" "${@:2}"
cmake --build build --parallel "$(nproc)" --target "$1"
