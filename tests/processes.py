"""Starts the command cheaply, and finds or kills all that it started."""

import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import suppress


def start_forked(workspace, *arguments):
    """The command, from a process that has made its imports already: they would be a third of a short run."""
    context = multiprocessing.get_context("forkserver")
    ours = ["cli.main", "cli.root", "cli.deploy", "api.deploying", "api.destroying"]
    others = ["pytest", "requests", "google.auth.transport.requests", "google.oauth2.credentials"]
    ours += ["sandbox.control", "sandbox.server", "gcp.client"]
    context.set_forkserver_preload([*others, *(f"clusterwright.{name}" for name in ours)])
    process = context.Process(target=_run, args=[workspace.environment, workspace.path, list(map(str, arguments))])
    process.start()
    return process


def _run(environment, directory, arguments):
    from clusterwright.cli.main import main

    os.environ.clear()
    os.environ.update(environment)
    os.chdir(directory)
    with (directory / "said.txt").open("w") as said:
        os.dup2(said.fileno(), 1)
        os.dup2(said.fileno(), 2)
    sys.argv[1:] = arguments
    main()


def tree_of(root):
    """Its ID and those of all that descend from it, parents first. `ps` passes over any that end while it looks."""
    listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True).stdout
    parents = dict(map(int, line.split()) for line in listed.splitlines())
    found = [root]
    for ancestor in found:
        found += [pid for pid, parent in parents.items() if parent == ancestor]
    return found


def kill_tree(root):
    """As a power cut does: nothing has time to tidy up. All are frozen first, so that none starts another."""
    frozen, found = [], [root]
    while found:
        for pid in found:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGSTOP)
        frozen += found
        found = [pid for pid in tree_of(root) if pid not in frozen]
    for pid in frozen:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
