#!/usr/bin/env bash
# planted_campaign.sh BUILD OUT [FUZZ OPTION...]
# Fuzzes the planted driver with its ten miscompiles, and says which of them each finding shows.
# With CLHUNT_SWITCHES=tests/planted/switches.json, each miscompile has a switch.
set -euo pipefail
build=$(realpath "$1") out=$2
shift 2
target=(--icd "$build/tests-bin/libplanted.so")
mapfile -t planted < <(jq -r '.[0].switches[] | ltrimstr("PLANTED_NO_") | rtrimstr("=1") | ascii_downcase' \
  "$(dirname "$0")/../../tests/planted/switches.json")

# The real driver behind the planted one must be right, so most features stay out.
wanted=' vectors narrow-integers arithmetic bitwise integer-builtins assignments declarations switches loops helpers value-arguments '
without=()
while read -r feature; do
  [[ $wanted == *" $feature "* ]] || without+=("$feature")
done < <(sed -n 's/^FEATURE([A-Za-z0-9]*, "\([^"]*\)".*/\1/p' "$(dirname "$0")/../../generator/kernel/features.def")

"$build/bin/clhunt" fuzz "${target[@]}" --env PLANTED_MISCOMPILES=all --profile swarm \
  --without "$(IFS=,; echo "${without[*]}")" --out "$out" "$@" > /dev/null || (($? == 1))

"$build/bin/clhunt" report "$out" --json |
  jq -r '.findings[] | [.id, .case, .hits, .unsorted, .reduced] | @tsv' |
  while IFS=$'\t' read -r id file hits unsorted reduced; do
    shows=()
    for name in "${planted[@]}"; do
      "$build/bin/clhunt" run "$file" "${target[@]}" --env "PLANTED_MISCOMPILES=$name" > /dev/null ||
        shows+=("$name")
    done
    echo "$id hits=$hits unsorted=$unsorted reduced=$reduced: ${shows[*]}"
  done
