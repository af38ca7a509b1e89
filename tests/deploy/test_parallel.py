import os
import signal
import threading
from pathlib import Path

import pytest
from blueprints import MIRROR, blueprint, mirror

from clusterwright.deploy.interruptions import Interrupted, pause
from clusterwright.deploy.scheduling import in_turn, run_groups
from clusterwright.diagnostics import UserError
from clusterwright.folder.deployment import DeployedGroup
from clusterwright.terminal import echo

# Ends only if the other group is being applied too.
MEETING = """
resource "terraform_data" "meeting" {
  provisioner "local-exec" {
    command = "touch here; for i in $(seq 3000); do ls ../one/here ../three/here && exit; sleep 0.1; done; exit 1"
  }
}
"""


def groups(**needs):
    return [DeployedGroup(name, "terraform", Path(), (), {}, frozenset(on)) for name, on in needs.items()]


def test_groups_meet_and_outputs_still_travel(project, workspace):
    project.write("meeting/main.tf", MIRROR + MEETING)
    first, third = (mirror(name, "text: hello").replace("./mirror", "./meeting") for name in "ac")
    project.create(blueprint(first, mirror("b", "text: $(a.text)", "outputs: [text]"), third))
    said = workspace.run("deploy", "site", "--parallel", typed="a\na\na\n").stdout
    assert "Group two\n  b: 1 to add\n" in said
    assert said.index("[one] a: done") < said.index("[one] done") < said.index("[two] begun")
    assert 'text_b = "hello"' in said


def test_file_order_is_the_default():
    threads = []
    run_groups(groups(a="", b=""), lambda group: threads.append((group.name, threading.get_ident())) or "apply", False)
    assert threads == [("a", threading.get_ident()), ("b", threading.get_ident())]


def test_a_question_is_not_broken_into(capsys):
    asking, said = threading.Event(), threading.Event()

    def question():
        asking.set()
        assert said.wait(30)
        echo("the plan")
        return "continue"

    def step(group):
        if group.name == "a":
            return in_turn(question)
        assert asking.wait(30)
        print("  half", end="")
        echo(" a line")
        said.set()
        return "apply"

    assert run_groups(groups(a="", b=""), step, True) == ["a"]
    assert "Group a\nthe plan\n[b] half a line\n" in capsys.readouterr().out.replace("[b] begun\n", "")


def test_after_a_failure_applies_end_and_nothing_new_is_begun(capsys):
    begun, ended = threading.Barrier(3, timeout=30), []

    def step(group):
        begun.wait()
        if group.name == "a":
            raise UserError("a broke")
        while in_turn(lambda: "apply") == "apply":  # until the failure is known
            pass
        ended.append(group.name)
        if group.name == "b":
            raise UserError("b broke")
        return "apply"

    with pytest.raises(UserError, match="b broke"):
        run_groups(groups(a="", b="", c="", d="c"), step, True)
    said = capsys.readouterr()
    assert (sorted(ended), "[d]" in said.out) == (["b", "c"], False)
    assert "[a] failed; waiting for `b` and `c`" in said.err and "error: a broke" in said.err


def test_stop_answers_for_every_group():
    asked = []
    left = run_groups(groups(a="", b="", c="a"), lambda _: in_turn(lambda: asked.append(1) or "stop"), True)
    assert (left, asked) == (["a", "b", "c"], [1])


def test_ctrl_c_at_a_question_reaches_every_group():
    begun, stopped = threading.Barrier(2, timeout=30), []

    def question():
        os.kill(os.getpid(), signal.SIGINT)
        threading.Event().wait(30)

    def step(group):
        begun.wait()
        try:
            in_turn(question) if group.name == "a" else pause(30)
        except Interrupted:
            stopped.append(group.name)
            raise

    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    try:
        with pytest.raises(Interrupted):
            run_groups(groups(a="", b="", c="b"), step, True)
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert sorted(stopped) == ["a", "b"]
