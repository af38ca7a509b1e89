"""`--boot` and `ssh` as a user meets them, on one deployment."""

import os
import pty
import signal
import subprocess
import termios

import pytest
from boot_support import Booted

BLUEPRINT = """
blueprint_name: b
vars: {deployment_name: d, project_id: lab, region: us-central1, zone: us-central1-a}
deployment_groups:
- group: g
  modules:
  - {id: network, source: modules/network/pre-existing-vpc}
  - {id: home, source: modules/file-system/filestore, use: [network], settings: {local_mount: /home}}
  - id: script
    source: modules/scripts/startup-script
    settings:
      runners:
      - {type: shell, destination: hello.sh, content: hostname >>/home/hosts}
      - $(home.mount_runner)
  - id: vm
    source: modules/compute/vm-instance
    use: [network, home, script]
    settings: {machine_type: n2-standard-2, instance_count: 2}
  - {id: wait, source: community/modules/scripts/wait-for-startup, settings: {instance_names: $(vm.name)}}
"""


@pytest.fixture(scope="module")
def booted(shared_workspace):
    booted = Booted(shared_workspace)
    assert "clusterwright ssh d.sandbox" in booted.deploy(BLUEPRINT).stdout
    return booted


def test_startup_scripts_have_run_and_home_is_shared(booted):
    assert booted.ssh("sort /home/hosts; echo mine >file; sudo id -u", "d-0").split() == ["d-0", "d-1", "0"]
    assert booted.ssh("pwd; cat file; ls -ld . | cut -d' ' -f3", "1").split() == ["/home/user", "mine", "user"]


def test_words_are_joined_and_streams_and_status_pass_through(booted):
    words = ["cat", ";", "echo", "$USER", "--help", ">/dev/stderr;", "exit", "7"]
    done = booted.workspace.run(
        "ssh", booted.folder, "d-0", "--user=visitor", "--", *words, typed="é" * 99999, status=7
    )
    assert (done.stdout, done.stderr) == ("é" * 99999, "visitor --help\n")


def test_an_unclear_choice_lists_the_vms(booted):
    for node in (None, "absent"):
        assert "`d-0` and `d-1`" in booted.run("true", node, status=1).stderr
    assert "no user nobody-here" in booted.run("true", "d-0", "nobody-here", status=255).stderr


def test_ctrl_c_reaches_the_command(booted):
    script = "trap 'echo caught; exit 3' INT; echo ready; while :; do sleep 0.05; done"
    with booted.workspace.start("ssh", booted.folder, "d-0", "--", script) as process:
        assert process.stdout.readline() == "ready\n"
        process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == ("caught\n", 3)


def test_an_interactive_shell_has_a_terminal(booted):
    def type_then_read(keys, awaited):
        os.write(master, keys)
        seen = b""
        while awaited not in seen:
            seen += os.read(master, 1000)

    master, terminal = pty.openpty()
    termios.tcsetwinsize(master, (31, 97))
    before = termios.tcgetattr(terminal)
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    with booted.workspace.start("ssh", booted.folder, "d-0", **streams) as process:
        type_then_read(b"", b"user@d-0")
        type_then_read(b"sh -c 'stty size; exec sleep 1000'\r", b"31 97")
        type_then_read(b"\x03", b"user@d-0")
        os.write(master, b"exit\r")
        assert process.wait(60) == 128 + signal.SIGINT
    assert termios.tcgetattr(terminal) == before


def test_the_folder_remembers_and_cannot_change_while_deployed(booted):
    workspace, create = booted.workspace, ("create", "blueprint.yaml", "--sandbox", "-w")
    assert "destroy d.sandbox` first" in workspace.run(*create, "--no-boot", status=1).stderr
    assert "remembers" in workspace.run("deploy", booted.folder, "--no-boot", status=1).stderr
    workspace.run(*create)
    workspace.run("sandbox", "stop")
    assert booted.wait("cat file", "d-0") == "mine"


def test_a_folder_without_boot(workspace):
    workspace.write("b.yaml", BLUEPRINT)
    assert "only goes with --sandbox" in workspace.run("deploy", "b.yaml", "--boot", status=1).stderr
    workspace.run("create", "b.yaml", "--sandbox")
    assert "only simulated" in workspace.run("ssh", "d.sandbox", status=1).stderr
    workspace.run("create", "b.yaml", "--sandbox", "--boot", "-w")
    assert "has no VM" in workspace.run("ssh", "d.sandbox", status=1).stderr
    workspace.environment["CLUSTERWRIGHT_CACHE"] = str(workspace.path / "cache")
    refusal = workspace.run("deploy", "d.sandbox", "--download-dependencies=false", status=1)
    assert "tools boot-root" in refusal.stderr
    assert not workspace.sandbox.exists()


def test_a_machine_that_forbids_user_namespaces_is_told_why(workspace):
    assert "can boot" in workspace.run("tools", "boot-root", "--check").stdout
    # A namespace with one ID is what a restricted container looks like from inside.
    command = ["unshare", "--map-root-user", *workspace.command, "tools", "boot-root", "--check"]
    done = subprocess.run(command, env=workspace.environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert "cannot boot VMs" in done.stderr and "65536 IDs" in done.stderr
