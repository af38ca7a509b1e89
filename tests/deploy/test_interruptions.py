import json
import os
import pty
import signal
from contextlib import suppress

import pytest
from blueprints import blueprint
from polling import until

# The second resource is under way from when `begun` exists until `go` does.
SLOW = """
resource "terraform_data" "first" {}
resource "terraform_data" "slow" {
  depends_on = [terraform_data.first]
  provisioner "local-exec" {
    command = "touch ../../begun; for i in $(seq 6000); do [ -e ../../go ] && exit; sleep 0.1; done"
  }
}
"""


def in_state(project):
    with suppress(OSError, ValueError):
        return {item["name"] for item in json.loads(project.read("one/terraform.tfstate"))["resources"]}
    return set()


@pytest.fixture(autouse=True)
def created(project):
    project.write("slow/main.tf", SLOW)
    project.create(blueprint("- {id: a, source: ./slow}"))
    yield
    project.write("go", "")


@pytest.fixture
def deploying(project, workspace):
    # A shell starts a background job, such as a run of these tests, with SIGINT ignored.
    as_in_a_terminal = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with workspace.start("deploy", "site", "--auto-approve", **as_in_a_terminal) as process:
        until((project.path / "begun").exists)
        yield process
        process.kill()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_lets_terraform_save_its_state(project, workspace, deploying, number):
    assert "another clusterwright" in workspace.run("destroy", "site", "--auto-approve", status=1).stderr
    os.killpg(deploying.pid, number)  # as a terminal does
    said = deploying.communicate(timeout=120)[1]
    assert (deploying.returncode, "interrupted" in said) == (1, True)
    assert "first" in in_state(project)
    assert "Two interrupts" not in project.read(".ghpc/logs/one.log")
    project.write("go", "")
    workspace.run("deploy", "site", "--auto-approve")
    workspace.run("plan", "site", "--detailed-exitcode")


def test_terraform_finishes_even_if_we_are_killed_and_the_next_run_waits_for_it(project, workspace, deploying):
    os.killpg(deploying.pid, signal.SIGKILL)
    deploying.wait()
    with workspace.start("deploy", "site", "--auto-approve") as again:
        assert "Waiting for an earlier run" in again.stderr.readline()
        project.write("go", "")
        assert "no changes" in again.communicate(timeout=120)[0]
    assert (again.returncode, in_state(project)) == (0, {"first", "slow"})


def test_a_terminal_gets_a_bar_for_each_module(project, workspace):
    project.write("go", "")
    ours, theirs = pty.openpty()
    workspace.environment["TERM"] = "xterm"
    shown = b""
    with workspace.start("deploy", "site", "--auto-approve", stdout=theirs) as process:
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert (process.returncode, b"2/2" in shown, b"a: started" in shown) == (0, True, False)
