"""The rules of `metadata.yaml`."""

import pytest
from blueprints import blueprint, marked, mirror

REGEX = "validator: regex, inputs: {vars: [text, words, thing.name], pattern: '^[a-z]+$'}"
ENUM = "validator: allowed_enum, inputs: {vars: [text, words, num], allowed: [small, large, 1.50]}"
ANY_CASE = "validator: allowed_enum, inputs: {vars: [text], allowed: [a], case_sensitive: false, allow_null: true}"
RANGE = "validator: range, inputs: {vars: [num, thing], min: 1, max: 8}"
LENGTH = "validator: range, inputs: {vars: [words], max: 2, length_check: true}"
EXCLUSIVE = "validator: exclusive, inputs: {vars: [text, num, words, thing]}"
REQUIRED = "validator: required, inputs: {vars: [text]}"
DEPRECATED = "validator: required, inputs: {vars: [text], deprecated: true}"
NOT_OPTIONAL = "validator: regex, inputs: {vars: [text], pattern: a, optional: false}"
IF_SET = "validator: conditional, inputs: {trigger: num, dependent: text}"
IF_EQUAL = "validator: conditional, inputs: {trigger: thing, trigger_value: true, dependent: num, dependent_value: 2}"
IF_ALL = "validator: conditional_regex, inputs: {triggers: {num: 2, thing.k: v}, dependent: text, pattern: ^a3-}"
IF_ONE = (
    "validator: conditional_regex,"
    " inputs: {trigger: num, trigger_value: 2, dependent: text, pattern: ^e2-, match_expected: false}"
)


def problems(project, rule, text, **overrides):
    project.write("mirror/metadata.yaml", f"ghpc:\n  validators:\n  - {{{rule}}}\n")
    return project.problems(text, **overrides)


@pytest.mark.parametrize(
    ("rule", "passes", "fails", "culprit", "words"),
    [
        (REGEX, "text: abc, thing: {other: X}", "text: Abc", "Abc", "must match `^[a-z]+$`"),
        (REGEX, "words: [a, b], text: null", "words: [a, B, c]", "B", "`words`"),
        (REGEX, "thing: {name: a}", "thing: {name: X}", "X", "`thing.name`"),
        (ENUM, "text: small, num: 1.5", "text: smal", "smal", "did you mean `small`?"),
        (ENUM, "words: [large]", "words: [large, LARGE]", "LARGE", "`large`"),
        (ENUM, "", "text: null", "null", "cannot be null"),
        (ANY_CASE, "text: A", "text: bcd", "bcd", "choose from `a`"),
        (ANY_CASE, "text: null", "text: ''", "''", "cannot be"),
        (RANGE, "num: 1, thing: [8]", "num: 9", "9", "at least 1 and at most 8"),
        (RANGE, "thing: '8'", "thing: [1, '0']", "'0'", "cannot be 0"),
        (LENGTH, "words: [a, b]", "words: [a, b, c]", "[", "3 items"),
        (EXCLUSIVE, "text: '', num: -1, words: [], thing: x", "num: 1,\n text: x", "x", "`text` and `num`"),
        (EXCLUSIVE, "text: x, thing: false", "text: x,\n thing: true", "true", "together"),
        (REQUIRED, "text: x", "text: ''", "''", "must be set"),
        (REQUIRED, "text: x", "", "a", "must be set"),
        (DEPRECATED, "text: ''", "text: x", "x", "deprecated"),
        (NOT_OPTIONAL, "text: a", "", "a", "must be given"),
        (IF_SET, "num: 0", "num: 3", "3", "`text` must be set when `num` is set"),
        (IF_SET, "num: 3, text: x", "num: 3, text: ''", "''", "must be set"),
        (IF_EQUAL, "thing: false, num: 1", "thing: true, num: 1", "1", "must be `2` when `thing` is `true`"),
        (IF_EQUAL, "thing: true, num: '2'", "thing: true", "true", "set `num` to `2`"),
        (IF_ALL, "num: 2, text: n2", "num: 2, thing: {k: v}, text: n2", "n2", "`thing.k` is `v`"),
        (IF_ONE, "num: 2, text: n2-x", "num: 2, text: e2-x", "e2-x", "must not match"),
    ],
    ids=lambda value: value.removeprefix("validator: ")[:16],
)
def test_each_kind(project, rule, passes, fails, culprit, words):
    assert problems(project, rule, blueprint(mirror("a", passes))) == []
    (found,) = problems(project, rule, blueprint(mirror("a", fails)))
    assert (found.code, found.severity, marked(found)) == ("rule", "error", culprit)
    assert words in f"{found.message} {found.hint}"


def test_a_default_counts_for_a_conditional_regex_and_the_trigger_is_blamed(project):
    project.write("mirror/main.tf", 'variable "text" { default = "e2-x" }\nvariable "num" { default = 1 }\n')
    assert problems(project, IF_ONE, blueprint(mirror("a"))) == []
    assert [marked(found) for found in problems(project, IF_ONE, blueprint(mirror("a", "num: 2")))] == ["2"]
    assert problems(project, REQUIRED, blueprint(mirror("a"))) == []


def test_a_value_is_blamed_where_it_was_written(project):
    (found,) = problems(project, REGEX, blueprint(mirror("a"), variables="text: $(vars.o.k)\no: {k: Big}"))
    assert marked(found) == "Big"
    (found,) = problems(project, REGEX, blueprint(mirror("a")), variables=["text=Big"])
    assert (found.span.document.name, marked(found)) == ("--vars", "Big")
    other = project.write("d.yaml", "vars: {words: [a, Big]}")
    (found,) = problems(project, REGEX, blueprint(mirror("a")), deployment_file=other)
    assert (found.span.document.name, marked(found)) == (str(other), "Big")


@pytest.mark.parametrize("rule", [REGEX, REQUIRED, NOT_OPTIONAL, IF_SET, DEPRECATED])
def test_what_comes_through_use_or_is_unknown_passes(project, rule):
    project.write("giver/main.tf", 'output "text" { value = "BIG" }\noutput "late" { value = uuid() }\n')
    users = mirror("a", "num: 1", "use: [g]") + mirror("b", "num: 1, text: $(g.late)")
    assert problems(project, rule, blueprint("- {id: g, source: ./giver}\n" + users)) == []


@pytest.mark.parametrize(("settings", "code"), [("text: [X]", "type"), ("txet: x", "unknown-setting")])
def test_a_mistake_that_was_reported_breaks_no_rule_too(project, settings, code):
    for rule in (REGEX, REQUIRED):
        assert [found.code for found in problems(project, rule, blueprint(mirror("a", settings)))] == [code]


@pytest.mark.parametrize(
    ("own", "level", "severities"),
    [("error", None, ["error"]), ("warning", None, ["warning"]), ("", "WARNING", ["warning"]), ("", "IGNORE", [])],
)
def test_levels_and_the_modules_own_message(project, own, level, severities):
    rule = f"{REGEX}, level: '{own}', error_message: Use small letters."
    found = problems(project, rule, blueprint(mirror("a", "text: X")), validation_level=level)
    assert [(each.severity, each.message) for each in found] == [(s, "`a`: Use small letters.") for s in severities]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("validator: regex, inputs: {vars: [text], pattern: '('}", "not a valid pattern"),
        ("validator: regex, inputs: {pattern: a}", "`vars`"),
        ("validator: range, inputs: {vars: [num], min: low}", "`min` must be a number"),
        ("validator: range, inputs: {vars: [num]}", "`min` or `max`"),
        ("validator: regx", "did you mean `regex`?"),
    ],
)
def test_a_broken_rule_is_a_warning_in_its_own_file(project, rule, words):
    (found,) = problems(project, rule, blueprint(mirror("a") + mirror("b")))
    assert (found.code, found.severity) == ("broken-rule", "warning")
    assert str(found.span).endswith("metadata.yaml:3:5")
    assert words in found.message + found.hint


def test_an_unknown_kind_and_a_packer_modules_rules_are_passed_over(project):
    assert problems(project, "validator: from_next_year, inputs: {a: [{b: 1}]}", blueprint(mirror("a"))) == []
    project.write("mirror/image.pkr.hcl", 'variable "text" {}\n')
    assert problems(project, REGEX, blueprint(mirror("a", "text: X", "kind: packer"))) == []


def test_a_remote_modules_rules_hold_from_the_cache_too(project, repository):
    metadata = f"ghpc: {{validators: [{{{REGEX}}}, {{validator: range}}]}}"
    repository.commit({"main.tf": 'variable "text" {}\n', "metadata.yaml": metadata})
    text = blueprint(f"- id: a\n  source: {repository.source}\n  settings: {{text: X}}")
    for _ in range(2):
        found = [(each.code, marked(each)) for each in project.problems(text)]
        assert found == [("broken-rule", repository.source), ("rule", "X")]
