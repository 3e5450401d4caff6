#!/usr/bin/env bash
# Checks the format and lints every source and script. Needs a configured build/.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/install-packages.sh clang-format-19 clang-tidy-19 shellcheck jq git
git ls-files -z '*.cpp' '*.hpp' | xargs -0 clang-format-19 --dry-run --Werror
git ls-files -z '*.sh' '*.bash' .ci/run | xargs -0 shellcheck

tidy=(clang-tidy-19 --quiet --config-file .clang-tidy -p build --extra-arg=-Wno-error
  --extra-arg=-Wno-unknown-warning-option)
jq -r '.[].file' build/compile_commands.json | xargs -d '\n' -n 1 -P "$(nproc)" "${tidy[@]}"
