#!/usr/bin/env bash
# three_arms.sh EARLIER_CLHUNT CLHUNT OUT TIME SEED TARGET-OPTION...
# Fuzzes one target with an earlier clhunt, with --no-feedback and by default, one job each, and
# prints the blocks and findings of each arm. An arm that has ended is not run again.
set -euo pipefail
earlier=$1 clhunt=$2 out=$3 time=$4 seed=$5
shift 5
target=("$@")
mkdir -p "$out"

fuzz() {
  [[ -s $out/$1.json ]] ||
    "$2" fuzz --out "$out/$1" --time "$time" --seed "$seed" --jobs 1 --json "${target[@]}" "${@:3}" \
      > "$out/$1.json" || (($? == 1))
}

# The earlier one counts no blocks, so as many of its kernels as it has tested are measured afterwards.
blocks_of_earlier() {
  if [[ ! -s $out/earlier-blocks.json ]]; then
    "$earlier" generate --seed "$seed" --count "$(jq .tests "$out/earlier.json")" \
      --out "$out/earlier-cases" "${target[@]}"
    "$clhunt" coverage "$out/earlier-cases" --timeout 3s --json "${target[@]}" > "$out/earlier-blocks.json"
  fi
  tail -n 1 "$out/earlier-blocks.json" | jq .blocks
}

# One clhunt groups the stored failures of all arms.
row() {
  "$clhunt" report "$out/$1" --json | jq -r --arg arm "$1" --argjson blocks "${2:-null}" '
    [$arm, .tests, $blocks // .targets[0].blocks, (.findings | length),
     ([.findings[] | select(.severity == "serious")] | length)] | @tsv'
}

fuzz earlier "$earlier"
fuzz no-feedback "$clhunt" --no-feedback
fuzz default "$clhunt"
blocks=$(blocks_of_earlier)
printf 'arm\ttests\tblocks\tfindings\tserious\n'
row earlier "$blocks"
row no-feedback
row default
