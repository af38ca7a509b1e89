"""What the fleet, the supervisor and the commands agree on."""

import os
import shutil

# Files, from the sandbox's directory.
GUESTS = "guests"
OWN = "boot"
ROOT = f"{OWN}/root"  # a link to the Debian root in the cache
VOLUMES = f"{OWN}/volumes"
PARKED = f"{OWN}/parked.json"
SOCKET = f"{OWN}/supervisor.sock"
LOCK = f"{OWN}/supervisor.lock"
CERTIFICATE = f"{OWN}/certificate.pem"
KEY = f"{OWN}/key.pem"

# Every network's router, metadata server, name server and way to the APIs. No subnetwork may hold a link-local address.
GATEWAY = "169.254.0.1"

# In a VM.
PROGRAMS = "/usr/lib/sandbox"
USER = "user"
PLAIN_USER = "visitor"  # who cannot sudo
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin"


def host_program(name: str) -> str | None:
    """An ordinary user's PATH leaves out sbin."""
    return shutil.which(name, path=f"{os.environ.get('PATH', os.defpath)}:/usr/sbin:/sbin")
