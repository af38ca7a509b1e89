#!/bin/sh
# PrologSlurmctld. Slurm looks for jobs whose nodes have booted every 30 s, and also when this ends.
# Any status but 0 would requeue or cancel the job.
export PATH=/usr/local/bin:/usr/bin:/bin

# Each waiter keeps asking the controller, so only a few may wait. The other jobs start at Slurm's own pace.
for slot in 1 2 3 4 5 6 7 8 none; do
  [ "$slot" != none ] && [ -w /run/slurm ] || exit 0
  exec 9>"/run/slurm/await-nodes.$slot"
  if flock -n 9; then break; fi
done

waits=0
while [ "$waits" -lt 600 ]; do
  sinfo --all --noheader --nodes="$SLURM_JOB_NODELIST" --Format=StateComplete:99 |
    grep -qE '^(allocated|mixed).*(powering_up|powered_down)' || break
  waits=$((waits + 1))
  if [ "$waits" -lt 50 ]; then sleep 0.2; else sleep 1; fi
done
exit 0
