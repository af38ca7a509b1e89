"""Where things are on a Slurm VM. The logs' names are those that the published images send to Cloud Logging."""

from pathlib import Path

CONF = Path("/etc/slurm")  # on the published images, a link into /usr/local
STATE = Path("/var/spool/slurm")
LOGS = Path("/var/log/slurm")
RUN = Path("/run/clusterwright/slurm")
FILES = Path(__file__).parent / "files"
PROGRAMS = Path(__file__).parents[3]  # the directory that this runtime was installed into
