# shellcheck shell=bash disable=SC2154
# Runs a directory's scripts in reverse order of their names, as Slurm does. The first failure ends the run.
shopt -s nullglob
LC_COLLATE=C
scripts=("/slurm/custom_scripts/$kind.d"/*)
for ((index = ${#scripts[@]} - 1; index >= 0; index--)); do
  case $kind in
  task_*) "${scripts[index]}" || exit ;; # Slurm reads what a task prolog prints
  *) "${scripts[index]}" >>"/var/log/slurm/$kind.log" 2>&1 || exit ;;
  esac
done
