#!/usr/bin/env bash
# slurm.sh [SBATCH-OPTION...] TASKS DIR FUZZ-ARGUMENT...
# Submits a campaign as a Slurm job array, and a job that merges it into DIR/merged afterwards.
# The options, each one word such as --cpus-per-task=8, are those of the array.
set -euo pipefail

options=()
while [[ ${1-} == -* && $1 != -h && $1 != --help ]]; do
  options+=("$1")
  shift
done
if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ || $2 =~ ^[0-9]+$ && ${#options[@]} -gt 0 ]]; then
  echo "usage: $0 [SBATCH-OPTION...] TASKS DIR FUZZ-ARGUMENT..." >&2
  echo "Write each option as one word: $0 --cpus-per-task=4 --gres=gpu:1 8 hunt --device 0 --time 8h" >&2
  exit 2
fi
tasks=$1
out=$(realpath -m "$2")
clhunt=$(command -v "${CLHUNT:-clhunt}") || {
  echo "clhunt is not in PATH; set CLHUNT to it" >&2
  exit 2
}
clhunt=$(realpath "$clhunt")
mkdir -p "$out"
logs=${out//%/%%} # sbatch reads % as a pattern

# Slurm runs a requeued task's command again, and the same command resumes.
array=$(
  sbatch --parsable --job-name clhunt --array "0-$((tasks - 1))" --requeue --open-mode append \
    --output "$logs/shard-%a.log" "${options[@]}" /dev/stdin "$clhunt" "$out" "$tasks" "${@:3}" << 'TASK'
#!/bin/bash
"$1" fuzz --out "$2/shard-$SLURM_ARRAY_TASK_ID" --shard "$SLURM_ARRAY_TASK_ID/$3" "${@:4}" ||
  (($? == 1))
TASK
)

# The merge needs one CPU and no GPU. It shares only the options that say where a job may run and
# who pays for it.
shared=()
for option in "${options[@]}"; do
  case $option in
    --account=* | -A?* | --partition=* | -p?* | --qos=* | -q?* | --clusters=* | -M?* | \
      --reservation=* | --wckey=*) shared+=("$option") ;;
  esac
done
unset "${!SBATCH_GRES@}" "${!SBATCH_GPU@}" SBATCH_CPUS_PER_GPU SBATCH_MEM_PER_GPU \
  SBATCH_TRES_PER_TASK SBATCH_TRES_BIND SBATCH_CONSTRAINT SBATCH_EXCLUSIVE
read -ra own <<< "${CLHUNT_MERGE_OPTIONS-}"
sbatch --job-name clhunt-merge --dependency "afterany:${array%%;*}" --output "$logs/merge.log" \
  --open-mode append "${shared[@]}" "${own[@]}" /dev/stdin "$clhunt" "$out" << 'MERGE'
#!/bin/bash
exec "$1" merge "$2"/shard-*/ --out "$2/merged"
MERGE
