#!/bin/bash
# Fails, which drains the node, if one of its H100, H200, B100 or B200 GPUs is unwell. With no tools it passes.
PATH=$PATH:/usr/local/bin:/usr/bin:/bin
log=${GPU_TEST_LOG:-/var/log/slurm/chs_health_check.log}

unwell() {
  echo "$(date -Is) job $SLURM_JOB_ID: $1" >>"$log"
  scontrol update nodename="$SLURMD_NODENAME" state=drain reason="GPU health check: $1"
  exit 1
}

[[ $SLURM_JOB_EXTRA != *healthchecks_prolog=off* ]] && command -v nvidia-smi >/dev/null || exit 0
names=$(nvidia-smi --query-gpu=name --format=csv,noheader) || {
  # On a node with no GPU the program is there, and fails.
  [ -e /dev/nvidia0 ] || exit 0
  unwell "nvidia-smi fails"
}
grep -qE '[HB][12]00' <<<"$names" || exit 0

if command -v dcgmi >/dev/null; then
  diagnosis=$(dcgmi diag -r 1 2>&1)
  if grep -qE '\| +Fail' <<<"$diagnosis"; then
    echo "$diagnosis" >>"$log"
    unwell "dcgmi diag fails"
  fi
fi

errors=$(nvidia-smi --query-gpu=ecc.errors.uncorrected.volatile.total --format=csv,noheader | awk '{ sum += $1 } END { print sum + 0 }')
[ "$errors" = 0 ] || unwell "$errors uncorrected ECC errors"

# With no -i, this lists every link of every GPU.
errors=$(nvidia-smi nvlink --errorcounters | awk -F': *' '/Link [0-9]+:.*[Ee]rrors/ && !/[Ee]ffective|[Ss]ymbol|FEC/ { sum += $NF } END { print sum + 0 }')
[ "$errors" = 0 ] || unwell "$errors NVLink errors"
