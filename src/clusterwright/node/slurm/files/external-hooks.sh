#!/bin/bash
# Runs the scripts that the site keeps on its shared disk: those for every job, then those of the job's partition.
shopt -s nullglob
context=$SLURM_SCRIPT_CONTEXT
for directory in "$context.d" "partition-$SLURM_JOB_PARTITION-$context.d"; do
  for script in "/opt/apps/adm/slurm/$directory"/*."$context"; do
    if [ -x "$script" ]; then "$script" || exit; fi
  done
done
