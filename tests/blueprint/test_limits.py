"""Input past a limit is refused at its place. `benchmarks/limits.py` measures how soon."""

import pytest
from blueprints import blueprint, marked, mirror

from clusterwright.blueprint import yaml_limits
from clusterwright.blueprint.yaml_reader import MOST_BYTES

A = mirror("a")
TABLE = "setproduct(range(300), range(100))"


def setting(expression):
    return blueprint(mirror("a", f"thing: '$({expression})'"))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (blueprint(A, variables="thing: " + "[" * 63 + "]" * 63), 5, "64 deep"),
        (blueprint(A, variables="thing: " + "[" * 9000), 5, "64 deep"),
        (blueprint(A, variables=f"a: &a {'[' * 40}{']' * 40}\nb: {'[' * 40}*a{']' * 40}"), 6, "64 deep"),
        (blueprint(A, variables=f"a: &a {'x' * 64_000}\nb: [{'*a, ' * 600}]"), 6, "aliases"),
        (blueprint(A, variables="text: " + "$(1)" * 10_001), 5, "10,000 expressions"),
        (setting("(" * 200), 8, "100 levels"),
        (setting("a" + ".a" * 60_000), 8, "100,000 names"),
        (setting("[for a in range(1000):[for b in range(1000):range(1000)]]"), 8, "steps"),
        (setting('try(format("%99999999d", 1), "")'), 8, "characters"),
        (blueprint(A, variables="".join(f"v{n}: $({TABLE})\n" for n in range(20))), 7, "steps"),
    ],
    ids=range(10),
)
def test_past_a_limit(project, text, line, words):
    (found,) = project.problems(text)
    assert (found.code, found.severity, found.span.line) == ("limit", "error", line)
    assert words in found.message


def test_too_many_values(project, monkeypatch):
    monkeypatch.setattr(yaml_limits, "MOST_VALUES", 5)
    assert [(found.code, marked(found)) for found in project.problems("[a, b, c, d, e, f]")] == [("limit", "e")]


def test_many_modest_expressions_do_not_add_up(project):
    items = ", ".join(["$(length(range(400)))"] * 2200)
    assert project.problems(blueprint(A, variables=f"thing: [{items}]")) == []


def test_a_huge_file_in_a_module(project):
    project.write("mirror/more.tf", b"#" * (MOST_BYTES + 1))
    (found,) = project.problems(blueprint(A))
    assert (marked(found), "8 MiB" in found.message) == ("./mirror", True)


@pytest.mark.parametrize(
    "code",
    [
        'module "again" {\n  source = "./"\n  count = 8\n}\n',
        "locals {\n  a = [for a in range(1000) : [for b in range(1000) : range(1000)]]\n}\n",
    ],
    ids=["calls", "steps"],
)
def test_checking_stops_in_a_module_that_costs_too_much(project, code):
    project.write("costly/main.tf", code)
    (found,) = project.problems(blueprint("- {id: c, source: ./costly}"))
    assert (found.code, found.severity, found.span.line) == ("limit", "warning", 2)
    assert found.span.document.name.endswith("main.tf")
