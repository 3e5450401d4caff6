#!/usr/bin/env bash
# Runs generated host-API programs on PoCL with the worker under ThreadSanitizer, then under
# AddressSanitizer. Needs a built build/bin/clhunt. The argument is the number of programs.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$PWD/build/sanitize
rm -rf "$work/cases"
build/bin/clhunt generate --mode api --device pocl --seed 1 --count "${1:-40}" --out "$work/cases"

for sanitizer in thread address; do
  tree=$work/$sanitizer
  cmake -S . -B "$tree" -G Ninja -DCLHUNT_WITH_CLANG=OFF -DCMAKE_CXX_FLAGS="-fsanitize=$sanitizer -g"
  cmake --build "$tree" --target clhunt-worker
  # clhunt finds its helpers beside itself.
  install -D build/bin/clhunt "$tree/bin/clhunt"
  install build/libexec/clhunt/clhunt-supervisor "$tree/libexec/clhunt/"
  # An empty LD_PRELOAD turns glibc's debugging allocator off. The driver's own races are not ours.
  LD_PRELOAD='' "$tree/bin/clhunt" run "$work"/cases/*.clapi --device pocl --timeout 60s \
    --env TSAN_OPTIONS=halt_on_error=1:ignore_noninstrumented_modules=1 \
    --env ASAN_OPTIONS=detect_leaks=0
done
