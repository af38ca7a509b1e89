"""However a sandbox ends, nothing of it goes on running."""

import os
import shutil
import signal
from pathlib import Path

import pytest
from polling import until
from processes import tree_of

SCRIPT = "echo >>/boots; install -d -o munge -m 2710 /owned; setsid sleep 1000 &"


def host():
    mounts = [line for line in Path("/proc/self/mounts").read_text().splitlines() if "boot/" in line]
    return mounts, sorted(Path("/sys/class/net").iterdir())


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.fixture
def running(own_lab):
    before = host()
    own_lab.add_vm("vm", SCRIPT)
    own_lab.booted("vm")
    assert host() == before
    processes = tree_of(own_lab.contact.pid)
    assert len(processes) >= 5  # the server, two for the supervisor, and two in the VM
    return processes


def test_stop_start_and_reset(own_lab, running):
    own_lab.sandbox.stop()
    assert not any(map(alive, running[2:]))
    owners = {Path(directory).stat().st_uid for directory, _, _ in os.walk(own_lab.sandbox.directory)}
    assert owners == {os.getuid()}, "an ordinary user could not delete it"
    own_lab.start()
    assert own_lab.sh("vm", "stat -c '%U %a' /owned") == "munge 2710"
    own_lab.booted("vm", 2)
    assert own_lab.sh("vm", "wc -l </boots") == "2"
    own_lab.sandbox.reset()
    assert not {"boot", "guests"} & {path.name for path in own_lab.sandbox.directory.iterdir()}


def test_a_killed_server(own_lab, running):
    os.kill(own_lab.contact.pid, signal.SIGKILL)
    until(lambda: not any(map(alive, running)))


def test_a_deleted_directory(own_lab, running):
    shutil.rmtree(own_lab.sandbox.directory, ignore_errors=True)
    until(lambda: not any(map(alive, running)))


def test_a_killed_supervisor_is_replaced(own_lab, running):
    os.kill(running[1], signal.SIGKILL)
    until(lambda: not any(map(alive, running[1:])))
    own_lab.booted("vm", 2)
