#!/usr/bin/env bash
# Reduces real failures with clhunt and with C-Vise, one job each, and compares them.
#
#   versus_cvise.sh OUT [clhunt|cvise] [NAME...]
#
# Results are kept in OUT and reused, so the two tools can run at different times. An input whose
# driver is missing is skipped: POCL7_ICD, INTEL_ICD and OCLGRIND_ICD name the libraries.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
clhunt=$(realpath "${CLHUNT:-$here/../../build/bin/clhunt}")
cvise_limit=${CVISE_LIMIT:-20m}
out=$(realpath -m "${1:?usage: versus_cvise.sh OUT [clhunt|cvise] [NAME...]}")
read -ra tools <<< "${2:-clhunt cvise}"
names=("${@:3}")
if ((${#names[@]} == 0)); then
  names=(rusticl_segv pocl7_abort intel_wrong stencil_app triple_loop_sum vector_saturating_sub)
fi

choose_target() {
  case $1 in
    rusticl_segv | stencil_app) target=(--icd libRusticlOpenCL.so.1) ;;
    pocl7_abort) target=(--icd "${POCL7_ICD:-POCL7_ICD}") ;;
    intel_wrong) target=(--icd "${INTEL_ICD:-INTEL_ICD}") ;;
    triple_loop_sum) target=(--icd "${OCLGRIND_ICD:-/usr/lib/oclgrind/liboclgrind-rt-icd.so}") ;;
    vector_saturating_sub) target=(--compiler 'ocloc compile -file {} -device skl') ;;
    *) echo "no input is called $1" >&2 && exit 2 ;;
  esac
}

timed() {
  local TIMEFORMAT='{"wall": %R, "user": %U, "system": %S}'
  { time "$@" > log 2> errors || true; } 2> time.json
}

reduce_with_clhunt() {
  timed "$clhunt" reduce "$input" "${target[@]}" --jobs 1 --out reduced.cl --json
  jq '{runs: .queries, stopped: false}' log > runs.json
}

# C-Vise drops comments and renames parameters, so the header stays outside and binds by position.
# A crash needs no oracle; for a wrong result C-Vise borrows ours, having none.
reduce_with_cvise() {
  awk '/^\/\/ @expect/ { exit } /^\/\/ @arg/ { $3 = "#" n++ } /^\/\/ @/' "$input" > header
  grep -v '^// @' "$input" > kernel.cl
  local run=("$clhunt" run case.cl "${target[@]}" --timeout 5s --exit-mode interesting
    --signature "$(jq -r .signature <<< "$failure")")
  [[ $(jq -r .outcome <<< "$failure") == wrong-result ]] || run+=(--no-oracle)
  printf '#!/bin/bash\necho >> %q\ncat %q kernel.cl > case.cl\n%s\n' \
    "$PWD/tally" "$PWD/header" "${run[*]@Q}" > test.sh
  chmod +x test.sh
  : > tally
  timed timeout --signal INT --kill-after 20s "$cvise_limit" \
    cvise --n 1 --pass-group opencl-120 --skip-key-off --tidy ./test.sh kernel.cl
  cat header kernel.cl > reduced.cl
  local stopped=true
  grep -q '= done =' log errors && stopped=false
  echo "{\"runs\": $(wc -l < tally), \"stopped\": $stopped}" > runs.json
}

for name in "${names[@]}"; do
  input=$here/reduction/$name.cl
  choose_target "$name"
  for tool in "${tools[@]}"; do
    [[ -e $out/$name/$tool/runs.json ]] && continue
    failure=$("$clhunt" run "$input" "${target[@]}" --json || true)
    if [[ -z $(jq -r '.signature // empty' <<< "$failure") ]]; then
      echo "$name does not fail here; skipped" >&2
      break
    fi
    mkdir -p "$out/$name/$tool"
    (cd "$out/$name/$tool" && "reduce_with_$tool")
  done
done

# Where C-Vise has dropped parameters, the header no longer fits and the launch is inferred.
row() {
  local verdict
  verdict=$("$clhunt" check "$1/reduced.cl" --json 2> /dev/null || true)
  [[ -n $verdict ]] || verdict=$("$clhunt" check "$1/kernel.cl" --json 2> /dev/null || true)
  jq -s add - "$1/runs.json" "$1/time.json" <<< "$verdict"
}
for name in "${names[@]}"; do
  [[ -e $out/$name/clhunt/runs.json && -e $out/$name/cvise/runs.json ]] || continue
  jq -n --arg name "$name" --argjson ours "$(row "$out/$name/clhunt")" \
    --argjson theirs "$(row "$out/$name/cvise")" '{$name, $ours, $theirs}'
done | jq -rs '
  def cpu: .user + .system;
  def cells: "\(.runs) runs, \(cpu | round) CPU s, \(.wall | round) s, \(.tokens) tokens, \(.verdict)"
    + (if .stopped then ", stopped" else "" end);
  def ratio(f): map((.theirs | f) / (.ours | f) | log) | add / length | exp * 10 | round / 10;
  select(length > 0)
  | (.[] | "\(.name)\n  clhunt  \(.ours | cells)\n  C-Vise  \(.theirs | cells)"),
    "C-Vise / clhunt, geometric mean: runs \(ratio(.runs)), CPU time \(ratio(cpu)), time \(ratio(.wall)), tokens \(ratio(.tokens))"'
