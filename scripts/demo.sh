#!/bin/sh
# Usage: demo.sh COMMAND DIRECTORY. Deploys a Slurm cluster to a sandbox of its own, runs a job and removes it all.
set -eu

program=$1 folder=$2/hpc.sandbox
export CLUSTERWRIGHT_SANDBOX="$2/sandbox"
show() {
  printf '\n$ clusterwright %s\n' "$*"
  "$program" "$@"
}
trap '"$program" sandbox stop >/dev/null' EXIT

# As another user, that would ask for a password. The check then names what is missing.
[ "$(id -u)" != 0 ] || sh "$(dirname "$0")/need-boot-programs.sh" || :
if obstacle=$("$program" tools boot-root --check 2>&1); then boot=--boot; else boot=--no-boot; fi

show deploy examples/slurm.yaml --sandbox $boot --auto-approve -w -o "$2"
if [ $boot = --boot ]; then
  show ssh "$folder" -- sinfo
  show ssh "$folder" -- srun -N2 hostname >"$2/job.txt"
  cat "$2/job.txt"
fi
show sandbox list
show destroy "$folder" --auto-approve

if [ $boot = --boot ]; then
  printf '\nA Slurm job ran on two nodes that were created for it: %s\n' "$(tail -n 2 "$2/job.txt" | sort | xargs)"
else
  printf '\nNo job was run, because this machine cannot boot VMs.\n%s\n' "$obstacle"
fi
