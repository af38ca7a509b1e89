import os
import signal

import pytest
import yaml
from blueprints import blueprint, mirror

from clusterwright.cli.root import COMMANDS


@pytest.fixture(autouse=True)
def written(project):
    project.write("b.yaml", blueprint(mirror("a")))


def test_errors_quote_the_line_exit_1_and_write_nothing(project, workspace):
    project.write("b.yaml", blueprint("- id: a\n  source: ./mirror\n  settings:\n    txet: x"))
    said = workspace.run("create", "b.yaml", "-o", "out", status=1)
    assert said.stdout == ""
    assert said.stderr == (
        "b.yaml:11:7: error: `a` has no setting `txet` [unknown-setting]\n"
        "  11 |       txet: x\n"
        "     |       ^^^^\n"
        "  hint: did you mean `text`?\n\n"
    )
    assert not (project.path / "out").exists()


def test_a_warning_does_not_stop_the_run(project, workspace):
    assert "warning" in workspace.run("create", "b.yaml", "--vars", "spare=1").stderr
    assert workspace.run("create", "-wl", "ignore", "--vars=spare=1", "b.yaml", "--no-color").stderr == ""


def test_expand_writes_a_blueprint_but_not_over_its_input(project, workspace):
    workspace.environment["LOGNAME"] = "Ana.Lee"
    workspace.run("expand", "b.yaml", "--add-creator-label")
    assert yaml.safe_load((project.path / "expanded.yaml").read_text())["vars"]["labels"]["ghpc_creator"] == "ana_lee"
    assert "would be overwritten" in workspace.run("expand", "b.yaml", "-o", "./b.yaml", status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("create missing.yaml", "missing.yaml"),
        ("create mirror", "folder"),
        ("create b.yaml --nonsense", "--nonsense"),
        ("create b.yaml -o b.yaml", "is a file"),
        ("deploy site --vars a=1", "only goes with a blueprint"),
        ("deploy site --only one --skip one", "together"),
        ("deploy site --only on", "`one`"),
        ("deploy b.yaml --only on", "`one`"),
        ("deploy mirror", "not a deployment folder"),
        ("destroy site --only=", "names no group"),
        ("deploy b.yaml --only ,", "names no group"),
        ("plan site --only=", "names no group"),
        ("destroy b.yaml", "not the blueprint"),
        ("plan site/one", "--only one"),
        ("submit site/one", "`plan`, `deploy` and `destroy` take --only one"),
        ("import-inputs site", "site/one"),
        ("export-outputs site/other", "`one`"),
        ("job list", "not offered"),
        ("help nonsense", "nonsense"),
    ],
)
def test_bad_usage_exits_1_and_says_why(project, workspace, arguments, words):
    project.create(blueprint(mirror("a")))
    assert words in workspace.run(*arguments.split(), status=1).stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(workspace, command):
    assert workspace.run("help", command).stdout.startswith(f"Usage: clusterwright {command}")


def test_telemetry_reports_nothing(workspace):
    assert "never reports" in workspace.run("telemetry", "on").stdout


def test_a_reader_that_has_gone_ends_the_command_in_silence(workspace):
    reading, writing = os.pipe()
    os.close(reading)
    with workspace.start("--help", stdout=writing) as process:
        os.close(writing)
        assert (process.stderr.read(), process.wait()) == ("", 1)


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", "é→".encode()), ("latin-1", b"\xe9\\u2192")])
def test_text_that_the_terminal_cannot_show(workspace, encoding, shown):
    workspace.environment["PYTHONIOENCODING"] = encoding
    with workspace.start("create", "b.yaml", "-o", "é→", text=False) as process:
        said, _ = process.communicate()
    assert process.returncode == 0
    assert shown + b"/site" in said


def test_ctrl_c_at_a_question_stops(workspace):
    with workspace.start("init", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        process.stdin.write("vms\n")
        process.stdin.flush()
        asked = ""
        while "Name of the deployment" not in asked and (letter := process.stdout.read(1)):
            asked += letter
        process.send_signal(signal.SIGINT)
        # Input is closed too, since Python misses a signal that comes just before it reads.
        assert (process.communicate(timeout=60)[1], process.returncode) == ("\nerror: stopped\n", 1)


def test_the_end_of_input_at_a_question_stops(workspace):
    assert workspace.run("init", typed="vms\n", status=1).stderr == "\nerror: stopped\n"


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"clusterwright.cli.init", "clusterwright.api", "pathlib", "yaml"}),
        (["create", "b.yaml"], {"clusterwright.blueprint.pasted", "platformdirs", "shutil", "tempfile"}),
        (["create", "b.yaml", "-o", "out"], {"difflib", "inspect", "locale", "textwrap", "threading"}),
        (["create", "b.yaml", "-w"], {"clusterwright.cli.help_text", "clusterwright.cli.deploy"}),
    ],
)
def test_a_command_does_not_import_what_it_does_not_use(project, workspace, arguments, unwanted):
    workspace.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    imported = {line.rpartition("|")[2].strip() for line in workspace.run(*arguments).stderr.splitlines()}
    assert "clusterwright.cli.parser" in imported
    assert not imported & unwanted
