#!/bin/bash
# watchdog SECONDS TIMES PORT HOST...: stops a node that has no job and has lost its controllers. Nothing else would.
pause=$1 times=$2 port=$3
shift 3
missed=0
while sleep "$pause"; do
  missed=$((missed + 1))
  for host; do
    # shellcheck disable=SC2016
    if timeout 10 bash -c ': >"/dev/tcp/$0/$1"' "$host" "$port" 2>/dev/null; then missed=0; fi
  done
  if pgrep -f '^slurmstepd: \[' >/dev/null; then missed=0; fi
  if [ "$missed" -ge "$times" ]; then
    echo "No controller answers and no job runs here, so this VM stops."
    poweroff
  fi
done
