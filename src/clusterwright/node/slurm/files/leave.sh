#!/bin/bash
# A preempted VM shuts down in order, and Slurm would record the jobs that this kills as failed. A node that is down
# has its jobs requeued.
[ "$(systemctl is-system-running)" = stopping ] && pgrep -f '^slurmstepd: \[' >/dev/null || exit 0
timeout 15 scontrol update nodename="${HOSTNAME%%.*}" state=down reason="cloud: its VM is shutting down"
