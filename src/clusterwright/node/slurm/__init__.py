"""Sets up Slurm on a VM, and starts and removes its nodes."""
