"""The fleet starts this with the numbers of its two channels."""

import fcntl
import os
import resource
import socket
import sys
from pathlib import Path

from clusterwright.sandbox.boot import identity, kernel, layout
from clusterwright.sandbox.boot.supervisor.loop import Supervisor


def main() -> int:
    orders, events = (socket.socket(fileno=int(number)) for number in sys.argv[1:])
    orders.set_inheritable(False)
    events.set_inheritable(False)
    os.umask(0o022)
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 16384), most))
    with Path(layout.LOCK).open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return identity.run_outer(lambda: Supervisor(orders, events).run(), kernel.NETWORK)


sys.exit(main())
