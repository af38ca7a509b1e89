"""How words become a command's values. No command is run."""

import os
import shlex
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import given as given_any
from hypothesis import strategies as st
from in_process import attempt, invoke

from clusterwright.cli.parser import Parser
from clusterwright.cli.root import COMMANDS, Root

VM = "projects/p/zones/z/instances/n"
PARENT, IDENTITY = "projects/p/locations/r", "0a0a0a0a-0a0a-0a0a-0a0a-0a0a0a0a0a0a"


@pytest.fixture(autouse=True)
def given(monkeypatch, tmp_path):
    """What the command would have been called with."""
    values, runs = {}, Parser.runs

    def only_record(parser, run, **settings):
        runs(parser, run, **settings).run = values.update
        return parser

    monkeypatch.setattr(Parser, "runs", only_record)
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.chdir(tmp_path)
    return values


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("create -wlignore b -oout", {"overwrite_deployment": True, "validation_level": "IGNORE", "out": Path("out")}),
        ("create b -o=a=b --force=T -w=false", {"out": Path("a=b"), "force": True, "overwrite_deployment": False}),
        ("create b --vars -x --vars=-w=true --vars= --vars --help", {"variables": ("-x", "-w=true", "", "--help")}),
        ("create b --vars -- --vars=-- --vars 'a= b'", {"variables": ("--", "--", "a= b")}),
        ("create b -l wrong -l Warning --boot --no-boot", {"validation_level": "WARNING", "boot": False}),
        ("create -- -o=x", {"blueprint": Path("-o=x"), "out": None, "boot": None}),
        ("create b --force --force=false -wo=x --no-boot=0", {"force": False, "out": Path("x"), "boot": True}),
        ("create -", {"blueprint": Path("-")}),
        ("-- create b", {"blueprint": Path("b")}),
        ("check a --cloud b -- -- --c", {"blueprints": tuple(map(Path, ["a", "b", "--", "--c"])), "cloud": True}),
        ("deploy f --only 'a, b' --only= --only c", {"only": ("a", "b", "c"), "skip": (), "download": True}),
        ("--download-dependencies=false deploy f", {"download": False, "only": None}),
        ("--download-dependencies=no deploy --download-dependencies f", {"download": True}),
        ("tools --download-dependencies=0 path", {"download": False}),
        ("logs f -fn5 node", {"node": "node", "follow": True, "tail": 5}),
        ("graph b --format DOT", {"style": "dot"}),
        ("expand b", {"out": Path("expanded.yaml")}),
        ("ssh f -- ls -h -- x", {"node": None, "remote_command": "ls -h -- x"}),
        ("ssh f --user u n", {"node": "n", "user": "u", "remote_command": ""}),
        ("sandbox fault add --status 429 flaky", {"kind": "flaky", "status": 429}),
        # As the built-in modules call them.
        ("kubernetes reach --cluster=c --set=s --endpoint= --", {"set_id": "s", "endpoint": ""}),
        (f"batch start --parent={PARENT} --identity={IDENTITY} --job-id=j -- -f", {"file": Path("-f")}),
        (f"slurm wait {VM} https://host/v1/{VM} --timeout=5", {"paths": (VM, VM), "timeout": 5}),
        (f"slurm remove-nodes --project=p --cluster=c --name=n --tpu-zone={PARENT} --", {"tpu_zones": (PARENT,)}),
        ("wait-for-boot --project=p --zone=z --timeout=0", {"names": (), "timeout": 0}),
        ("import-data lustre i gs://b --to=/x", {"uri": "gs://b", "path": "/x", "timeout": 86400}),
    ],
)
def test_words_become_values(given, line, expected):
    invoke(*shlex.split(line))
    assert {name: given[name] for name in expected} == expected


@pytest.mark.parametrize("line", ["--no-color sandbox list", "sandbox --no-color=1 list", "create --wrong --no-color"])
def test_colour_is_switched_off_anywhere(line):
    attempt(*line.split())
    assert os.environ["NO_COLOR"] == "1"


@pytest.mark.parametrize(
    ("line", "message", "hint"),
    [
        ("creat b", "no command `creat`", "did you mean `create`"),
        ("sandbox lis", "`clusterwright sandbox` has no command", "did you mean `list`?"),
        ("deploy f --auto", "no flag `--auto`", "`--auto-approve`"),
        ("create b -wx", "no flag `-x`", "clusterwright create [OPTIONS] BLUEPRINT"),
        ("create", "BLUEPRINT", "--help"),
        ("create a b c", "`b c` is more than", "--help"),
        ("create b -o", "`-o` needs a value", "--help"),
        ("create b --force=maybe", "--force: `maybe` is neither", "--help"),
        ("create b -l loud", "WARNING", "--help"),
        ("status f --download-dependencies=maybe", "neither true nor false", "--help"),
        ("logs f -n -1", "0 or more", "--help"),
        ("logs f -n all", "not a whole number", "--help"),
        ("batch clean-up", "--parent", "--help"),
        ("ssh f n uptime", "`uptime`", "goes after --"),
        ("ssh f ls -l", "`-l`", "goes after --"),
    ],
)
def test_a_mistake_is_named(given, line, message, hint):
    failure = attempt(*line.split()).failure
    assert message in failure.message
    assert hint in failure.hint
    assert given == {}


def test_help_comes_before_a_wrong_or_missing_value():
    assert invoke("create", "-l", "loud", "-wh").stdout.startswith("Usage: clusterwright create [OPTIONS] BLUEPRINT\n")


def test_a_group_alone_lists_its_commands_and_fails():
    said = invoke("sandbox", "fault")
    assert (said.status, said.stdout) == (1, "")
    assert "\n  add    Add a fault.\n" in said.stderr


def test_help_keeps_paragraphs_and_leaves_out_what_is_hidden():
    assert "first line:\n\n    clusterwright schema > " in invoke("schema", "--help").stdout
    assert "[default: 1200; 0 or more]" in invoke("replace", "--help").stdout
    listed = invoke("--help").stdout
    assert [word in listed for word in ("create", "telemetry", "--download")] == [True, False, False]


def test_each_command_is_described():
    def below(parser):
        for command in map(parser.command, parser.summaries()):
            yield from (command, *below(command))

    described = {command.prog: bool(command.description) for command in below(Root())}
    assert "clusterwright modules list" in described
    assert all(described.values())


WORDS = st.sampled_from(["", "-", "--", "-w", "-x", "--help", "--vars", "a=b", "a b", "é", "0", "-o=", "--force=0"])


@given_any(st.lists(st.tuples(st.booleans(), WORDS), max_size=4), st.randoms(use_true_random=False))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_flag_takes_any_word_in_either_spelling_and_at_any_place(given, pairs, chance):
    parts = [[f"--vars={word}"] if joined else ["--vars", word] for joined, word in pairs]
    for other in (["b"], ["-w"], ["-o", "out"]):
        parts.insert(chance.randint(0, len(parts)), other)
    given.clear()
    invoke("create", *(word for part in parts for word in part))
    assert given["variables"] == tuple(word for _, word in pairs)
    assert (given["blueprint"], given["overwrite_deployment"], given["out"]) == (Path("b"), True, Path("out"))


@given_any(st.sampled_from(sorted(COMMANDS)), st.lists(WORDS, max_size=5))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=500)
def test_any_words_run_the_command_or_give_help_or_a_hint(given, command, words):
    given.clear()
    said = attempt(command, *words)
    assert given or "Usage: " in said.output or said.failure.hint
