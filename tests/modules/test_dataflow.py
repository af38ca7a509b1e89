"""Secrets and cycles are followed through a module's code, however it names what it calls."""

import json
from contextlib import nullcontext

import pytest
from blueprints import blueprint, mirror
from terraform_console import run_terraform

from clusterwright.modules.dataflow import inputs_awaited_by_outputs, inputs_behind_outputs

INPUTS = 'variable "into" {}\nvariable "aside" { default = 1 }\n'
CALL = 'module "inner" {\n  source = "%s"\n  %s\n  text = var.into\n  num = var.aside\n}\n'
IN_JSON = {"variable": {"into": {}}, "output": {"out": {"value": "${var.into}"}}}


def outer(project, value, repetition="", source="../mirror"):
    code = INPUTS + CALL % (source, repetition) + f'output "out" {{ value = {value} }}\n'
    return project.write("outer/main.tf", code).parent


@pytest.mark.parametrize(
    ("repetition", "value", "inputs"),
    [
        ("count = 1", "module.inner[0].text", {"into"}),
        ("count = 1", "one(module.inner[*].text)", {"into"}),
        ('for_each = toset(["a"])', 'module.inner["a"].num', {"aside"}),
        ("count = 1", "[for each in module.inner : each.text]", {"into", "aside"}),
        ("count = 1", "[module.inner[0].text, module.inner[0]]", {"into", "aside"}),
        ("", "module.inner", {"into", "aside"}),
    ],
)
def test_an_output_is_followed_into_a_call(project, repetition, value, inputs):
    assert inputs_behind_outputs(outer(project, value, repetition)) == {"out": inputs}


WAITING = 'resource "terraform_data" "later" { depends_on = [%s] }\n'
WAITING_CALL = 'module "later" {\n  source = "../mirror"\n  depends_on = [%s]\n}\n'


@pytest.mark.parametrize(
    ("repetition", "value", "more", "is_cycle"),
    [
        ("", "module.inner.text", "", False),
        ("count = 1", "module.inner[0].text", "", False),
        ("count = 1", "module.inner.0.text", "", False),
        ('for_each = toset(["a"])', 'module.inner["a"].text', "", False),
        ("count = 1", "module.inner[*].text", "", True),
        ("count = 1", "module.inner[local.first].text", "locals { first = 0 }", True),
        ("", "module.inner", "", True),
        ("", "terraform_data.later.id", WAITING % "module.inner", True),
        ("", "terraform_data.later.id", WAITING % "module.inner.text", False),
        ("", "module.later.text", WAITING_CALL % "module.inner", True),
    ],
)
def test_a_cycle_is_found_where_terraform_finds_one(project, repetition, value, more, is_cycle):
    project.write("inner/main.tf", 'variable "text" {}\nvariable "num" {}\noutput "text" { value = var.text }')
    project.write("outer/more.tf", more)
    outer(project, value, repetition, source="../inner")
    project.write("main.tf", 'module "o" {\n  source = "./outer"\n  into = 1\n  aside = module.o.out\n}')
    looping = blueprint("- {id: o, source: ./outer, settings: {into: 1, aside: $(o.out)}}")
    assert [found.code for found in project.problems(looping)] == ["cycle"] * is_cycle
    run_terraform(project.path, "init")
    with pytest.raises(AssertionError, match="Cycle") if is_cycle else nullcontext():
        run_terraform(project.path, "plan")


def test_what_cannot_be_followed_passes_secrets_on_and_makes_no_cycle(project):
    remote = outer(project, "module.inner.text", source="example/inner/google")
    in_json = project.write("json/main.tf.json", json.dumps(IN_JSON)).parent
    for directory in (remote, in_json):
        assert "into" in inputs_behind_outputs(directory)["out"]
        assert inputs_awaited_by_outputs(directory) == {"out": set()}


@pytest.mark.parametrize(
    ("name", "override", "inputs"),
    [("a_override.tf", "value = var.aside", {"aside"}), ("override.tf", 'description = "Out."', {"into"})],
)
def test_an_override_replaces_only_what_it_sets(project, name, override, inputs):
    project.write(f"outer/{name}", f'output "out" {{ {override} }}')
    assert inputs_behind_outputs(outer(project, "var.into")) == {"out": inputs}


def test_a_secret_that_passes_a_counted_call_is_sensitive_in_a_later_group(project):
    outer(project, "module.inner[0].text", "count = 1")
    first = '- {id: o, source: ./outer, settings: {into: $(sensitive("word"))}}'
    project.create(blueprint(first, mirror("b", "text: $(o.out)", "outputs: [text]")))
    assert "sensitive = true" in project.read("two/variables.tf")
    assert "sensitive = true" in project.read("two/outputs.tf")
