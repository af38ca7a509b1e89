"""A sandbox in the test's own process, so that a test can act between a request and its answer."""

import fcntl
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

from sandbox_support import Cloud

from clusterwright.sandbox.directory import RUNNING_LOCK, Contact, write_contact
from clusterwright.sandbox.environment import environment_for
from clusterwright.sandbox.server import Handler, Server


class WatchedCloud(Cloud):
    """`around` gets each request that comes over HTTP, and the function that carries it out."""

    def __init__(self):
        super().__init__()
        self.around = lambda request, carry_out: carry_out()
        self.answered = []  # the verb, path and status of each
        self.environment = {}

    def answer(self, request):
        def carry_out():
            response = self.engine.answer(request)
            self.answered.append((request.verb, request.target.partition("?")[0], response.status))
            return response

        return self.around(request, carry_out)

    def made(self):
        with self.engine.locked() as store:
            return {each.name for each in store.everything() if not each.preexisting and not each.owner}


class Unlogged(Handler):
    logged = False


@contextmanager
def watched_sandbox(directory):
    """Commands take it for the sandbox of this directory. Leave it before anything runs `sandbox stop`."""
    directory.mkdir()
    cloud = WatchedCloud()
    with (directory / RUNNING_LOCK).open("a") as lock, Server(cloud, directory, 0, "token") as server:
        server.RequestHandlerClass = Unlogged
        fcntl.flock(lock, fcntl.LOCK_EX)
        contact = Contact(os.getpid(), server.server_address[1], server.token)
        write_contact(directory, contact)
        cloud.environment = environment_for(contact)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield cloud
        finally:
            server.shutdown()
    for file in directory.iterdir():
        file.unlink()
    directory.rmdir()


def start_forked(workspace, *arguments):
    """The command, from a process that has made its imports already: they would be a third of a short run."""
    context = multiprocessing.get_context("forkserver")
    ours = ["cli.main", "cli.deploy", "api.deploying", "api.destroying"]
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


def kill_tree(root):
    """As a power cut does: nothing has time to tidy up. All are frozen first, so that none starts another."""
    frozen, found = [], [root]
    while found:
        for pid in found:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGSTOP)
        frozen += found
        listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True).stdout
        pairs = (map(int, line.split()) for line in listed.splitlines())
        found = [pid for pid, parent in pairs if parent in frozen and pid not in frozen]
    for pid in frozen:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
