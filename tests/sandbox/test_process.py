import fcntl
import http.client
import json
import os
import shutil
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from polling import until
from sandbox_support import GLOBAL

from clusterwright.gcp.client import Client
from clusterwright.sandbox.control import Sandbox
from clusterwright.sandbox.directory import RUNNING_LOCK, is_running, write_contact
from clusterwright.sandbox.environment import points_at_sandbox


@pytest.fixture
def sandbox(workspace):
    workspace.sandbox = workspace.path / "a sandbox, é"
    workspace.environment["CLUSTERWRIGHT_SANDBOX"] = str(workspace.sandbox)
    return Sandbox(workspace.sandbox)


def send(contact, verb, target, body=None, headers=None):
    headers = {"Authorization": f"Bearer {contact.token}"} if headers is None else headers
    with closing(http.client.HTTPConnection("127.0.0.1", contact.port)) as connection:
        connection.request(verb, target, body and json.dumps(body), headers)
        response = connection.getresponse()
        return response.status, json.loads(response.read())


def test_state_survives_a_kill_and_a_stop(sandbox):
    first = sandbox.start()
    assert send(first, "POST", f"{GLOBAL}/networks", {"name": "net", "mtu": 8896})[0] == 200
    os.kill(first.pid, signal.SIGKILL)
    until(lambda: not is_running(sandbox.directory))
    assert {"type": "compute.network", "name": "net", "location": "global", "preexisting": False} in sandbox.resources()
    second = sandbox.start()
    assert second.pid != first.pid
    assert sandbox.stop() and not sandbox.stop()
    environment = sandbox.environment()
    assert points_at_sandbox(environment)
    assert Client(environment).get("compute", "projects/lab/global/networks/net")["mtu"] == 8896


def test_starters_that_race_get_one_process_and_one_winner_of_a_name(sandbox):
    with ThreadPoolExecutor(8) as pool:
        contacts = list(pool.map(lambda _: Sandbox(sandbox.directory).start(), range(8)))
        answers = pool.map(lambda contact: send(contact, "POST", f"{GLOBAL}/networks", {"name": "net"})[0], contacts)
        assert sorted(answers) == [200] + [409] * 7
    assert len(set(contacts)) == 1


def test_it_moves_and_changes_its_token_when_its_port_is_taken(sandbox):
    first = sandbox.start()
    sandbox.stop()
    with socket.create_server(("127.0.0.1", 0)) as other:
        write_contact(sandbox.directory, first._replace(port=other.getsockname()[1]))
        second = sandbox.start()
        assert second.port != other.getsockname()[1] and second.token != first.token


def test_a_process_of_another_version_is_replaced(sandbox):
    first = sandbox.start()
    write_contact(sandbox.directory, first._replace(version="0.0.0"))
    assert sandbox.start().pid != first.pid


def test_it_answers_only_to_its_token_and_lets_nothing_out(sandbox):
    contact = sandbox.start()
    for headers in ({}, {"Authorization": "Bearer é"}):
        assert send(contact, "GET", f"{GLOBAL}/networks", headers=headers)[0] == 401
    assert send(contact, "GET", f"{GLOBAL}/networks", headers={"X-Goog-Request-Reason": contact.token})[0] == 200
    # The proxy is asked for the sandbox's own address, so that this test could reach nothing else even if it failed.
    own = f"127.0.0.1:{contact.port}"
    assert send(contact, "CONNECT", own)[0] == 403
    assert send(contact, "GET", f"http://{own}{GLOBAL}/networks")[0] == 403
    assert send(contact, "GET", "/computeMetadata/v1/project/project-id")[0] == 404
    too_large = {"Authorization": f"Bearer {contact.token}", "Content-Length": str(2**40)}
    assert send(contact, "POST", f"{GLOBAL}/networks", headers=too_large)[0] == 413
    assert sandbox.directory.stat().st_mode & 0o077 == 0
    assert contact.token not in (sandbox.directory / "server.log").read_text()


def test_it_ends_when_its_directory_is_deleted(sandbox):
    sandbox.start()
    with (sandbox.directory / RUNNING_LOCK).open() as lock:
        shutil.rmtree(sandbox.directory, ignore_errors=True)  # as it ends, SQLite removes files too
        until(lambda: _can_lock(lock))


def _can_lock(file):
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def test_commands(sandbox, workspace):
    assert workspace.run("sandbox", "list", "--json").stdout == "[]\n"
    assert "not running" in workspace.run("sandbox", "stop").stdout
    assert not sandbox.directory.exists()
    send(sandbox.start(), "GET", f"{GLOBAL}/networks/theirs")
    (sandbox.directory / "notes.txt").write_text("mine")
    rows = [line.split() for line in workspace.run("sandbox", "list").stdout.splitlines()]
    assert ["compute.network", "theirs", "global", "preexisting"] in rows
    assert json.loads(workspace.run("sandbox", "list", "--json").stdout) == sandbox.resources()
    workspace.run("sandbox", "reset")
    assert sandbox.resources() == [] and not is_running(sandbox.directory)
    assert (sandbox.directory / "notes.txt").read_text() == "mine"


def test_damaged_state_is_explained_and_reset_cures_it(sandbox, workspace):
    sandbox.directory.mkdir()
    (sandbox.directory / "state.sqlite").write_text("not a database" * 100)
    assert "sandbox reset" in workspace.run("sandbox", "list", status=1).stderr
    sandbox.reset()
    assert send(sandbox.start(), "GET", f"{GLOBAL}/networks") == (200, {})
