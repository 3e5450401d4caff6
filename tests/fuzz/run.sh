#!/bin/bash
# Builds one libFuzzer entry point with Clang and runs it under the sanitizers.
# usage: tests/fuzz/run.sh case_reader|wire [SECONDS] [SEED_FOLDER...]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
name=${1:?name the entry point: case_reader or wire}
seconds=${2:-30}
work=$root/build/fuzz/$name
mkdir -p "$work/inputs"

sources=("$root/tests/fuzz/${name}_fuzzer.cpp")
[ "$name" = wire ] || sources+=("$root"/testcase/*.cpp "$root"/testcase/formats/*.cpp)
printf '#include "%s"\n' "${sources[@]}" > "$work/all.cpp"
"${CLANGXX:-clang++-19}" -std=c++20 -gline-tables-only -I "$root" -D_GLIBCXX_ASSERTIONS \
  -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  "$work/all.cpp" -lfmt -o "$work/fuzzer"
"$work/fuzzer" -max_total_time="$seconds" -max_len=1024 -artifact_prefix="$work/" \
  "$work/inputs" "${@:3}"
