"""Mistakes in a call are found even if a module's output, which is not known yet, has a part in it."""

import pytest
from blueprints import blueprint, marked, mirror


@pytest.fixture
def problems(project):
    project.write("late/main.tf", 'resource "x_y" "z" {}\noutput "id" { value = x_y.z.id }\n')
    return lambda text: project.problems(blueprint("- {id: m, source: ./late}\n" + mirror("a", f"thing: '$({text})'")))


@pytest.mark.parametrize(
    ("text", "culprit", "words"),
    [
        ("len(m.id)", "len", "`length`"),
        ("join(m.id)", "join(m.id)", "join(STRING, LIST, ...)"),
        ('substr(m.id, "x", 1)', '"x"', "a number"),
        ("[for s in m.id : uper(s)]", "uper", "`upper`"),
        ("[for s in m.id : upper(s, 1)]", "1", "1 argument"),
        ('m.id == "" ? lowr("A") : ""', "lowr", "`lower`"),
        ("concat([1], upper(m.id))", "upper(m.id)", "a list is required, not a string"),
        ("merge(m.id, [1])", "[1]", "a map"),
        ("element({a = 1}, m.id)", "{a = 1}", "a list"),
        ('keys(split(",", m.id))', 'split(",", m.id)', "a map"),
        ("length(m.id + 1)", "m.id + 1", "not a number"),
        ('regex("(", m.id)', '"("', "pattern"),
        ('replace(m.id, "/(/", "")', '"/(/"', "pattern"),
        ('format("%s-%s", m.id)', '"%s-%s"', "needs value 2"),
        ('format("%s-%d", m.id, "x")', '"x"', "a number"),
        ('cidrsubnet("10.0.0/16", 8, m.id)', '"10.0.0/16"', "address range"),
        ('timeadd(m.id, "soon")', '"soon"', "soon"),
    ],
)
def test_a_wrong_call(problems, text, culprit, words):
    (found,) = problems(text)
    assert (found.code, found.severity, marked(found)) == ("expression", "error", culprit)
    assert words in found.message + found.hint


@pytest.mark.parametrize(
    "text",
    [
        'format("%t %d %v", m.id, m.id, [m.id])',
        'format(m.id, "x")',
        'formatlist("%s-%s", m.id, ["a", "b"])',
        'regex("^a(b)$", m.id)',
        'regex(m.id, "a")',
        'cidrsubnet("10.0.0.0/32", m.id, m.id)',
        "cidrhost(m.id, 5000)",
        "merge(null, {a = 1}, m.id)",
        "concat(m.id, [1])",
        "max(m.id...)",
    ],
)
def test_a_call_that_may_work_passes(problems, text):
    assert problems(text) == []


@pytest.mark.parametrize("text", ['try(uper("a"), "b")', 'true ? "b" : uper("a")'])
def test_a_wrong_call_that_is_not_used_is_a_warning(problems, text):
    assert [(found.severity, marked(found)) for found in problems(text)] == [("warning", "uper")]
