#!/usr/bin/env bash
# slurm.sh TASKS DIR FUZZ-ARGUMENT...
# Submits a campaign as a Slurm job array, and a job that merges it into DIR/merged afterwards.
# sbatch's own SBATCH_* variables choose the partition, GPUs and time limit.
set -euo pipefail

if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 TASKS DIR FUZZ-ARGUMENT...   such as: $0 8 hunt --device 0 --time 8h" >&2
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

# Slurm runs a requeued task's command again, and the same command resumes.
array=$(
  sbatch --parsable --job-name clhunt --array "0-$((tasks - 1))" --requeue --open-mode append \
    --output "$out/shard-%a.log" /dev/stdin "$clhunt" "$out" "$tasks" "${@:3}" << 'TASK'
#!/bin/bash
"$1" fuzz --out "$2/shard-$SLURM_ARRAY_TASK_ID" --shard "$SLURM_ARRAY_TASK_ID/$3" "${@:4}" ||
  (($? == 1))
TASK
)
sbatch --job-name clhunt-merge --dependency "afterany:${array%%;*}" --output "$out/merge.log" \
  /dev/stdin "$clhunt" "$out" << 'MERGE'
#!/bin/bash
exec "$1" merge "$2"/shard-*/ --out "$2/merged"
MERGE
