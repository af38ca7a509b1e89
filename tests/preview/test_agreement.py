"""The preview refuses the very calls of a module that Terraform refuses."""

import json
import os
import random
import subprocess

from blueprints import blueprint
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from terraform_console import run_terraform

from clusterwright.tools.toolchain import terraform_path

POOL = """
variable "size" {
  type     = number
  default  = 2
  nullable = false
  validation {
    condition     = var.size >= 0 && floor(var.size) == var.size
    error_message = "The size must be whole."
  }
}
variable "name" {
  type    = string
  default = "pool"
  validation {
    condition     = var.name == null || can(regex("^[a-z]+$", var.name))
    error_message = "The name must be letters."
  }
}
variable "disks" {
  type    = list(object({ name = string, gb = optional(number, 10), boot = optional(bool) }))
  default = []
}
variable "tags" {
  type    = set(string)
  default = []
}
locals {
  disks = { for disk in var.disks : disk.name => disk }
}
resource "terraform_data" "disk" {
  for_each = local.disks
  input    = "${var.name}-${each.key}"
  lifecycle {
    precondition {
      condition     = each.value.gb >= 3 * var.size
      error_message = "A disk is too small."
    }
  }
}
resource "terraform_data" "node" {
  count = var.size
  input = length(var.tags) > 0 ? sort(var.tags)[count.index] : null
}
"""
ODD = [None, True, 0, 3, -1, 1.5, "2", "a", "B b", "", [], ["a"], {}]


def some_settings(chance):
    def mostly(*usual):
        return chance.choice(ODD if chance.random() < 0.2 else usual)

    disks = [{"name": mostly("a", "b", "c"), "gb": mostly(5, 20), "boot": mostly(True)} for _ in range(2)]
    values = {
        "size": mostly(0, 1, 2),
        "name": mostly("abc"),
        "disks": mostly(disks, disks[:1], [{"name": "a"}]),
        "tags": mostly(["x", "y"], ["x", "x"], [1, 2]),
    }
    return {name: value for name, value in values.items() if chance.random() < 0.6}


def our_refusals(project, calls):
    lines = [f"- {json.dumps({'id': name, 'source': './pool', 'settings': each})}" for name, each in calls.items()]
    text = blueprint("\n".join(lines))
    errors = [found for found in project.problems(text) if found.severity == "error"]
    return {json.loads(found.span.document.lines[found.span.line - 1].lstrip("- "))["id"] for found in errors}


def refused_by_plan(directory, calls):
    root = "".join(
        f'module "{name}" {{\nsource = "./{name}"\n'
        + "".join(f"{k} = {json.dumps(v)}\n" for k, v in each.items())
        + "}\n"
        for name, each in calls.items()
    )
    (directory / "main.tf").write_text(root)
    run_terraform(directory, "init")
    environment = {"PATH": os.environ["PATH"], "HOME": str(directory), "CHECKPOINT_DISABLE": "1"}
    done = subprocess.run([terraform_path(), "plan", "-json"], cwd=directory, env=environment, capture_output=True)
    refused = set()
    for event in map(json.loads, done.stdout.splitlines()):
        if event["@level"] == "error":
            place = event["diagnostic"]["range"]
            above = "".join(root.splitlines(keepends=True)[: place["start"]["line"]])
            in_root = above.rpartition('module "')[2].partition('"')[0]
            refused.add(in_root if place["filename"] == "main.tf" else place["filename"].partition("/")[0])
    return refused


def test_terraform_refuses_the_same_calls(project):
    chance = random.Random(4)
    calls = {f"m{number}": some_settings(chance) for number in range(120)}
    project.write("pool/main.tf", POOL)
    for name in calls:  # a copy each, so that an error's file tells the call
        project.write(f"root/{name}/main.tf", POOL)
    accepted = dict(calls)
    while refused := refused_by_plan(project.path / "root", accepted):  # each stage of a plan stops the next
        accepted = {name: each for name, each in accepted.items() if name not in refused}
    assert 20 < len(accepted) < 100
    theirs, ours = calls.keys() - accepted.keys(), our_refusals(project, calls)
    assert {name: (name in theirs, calls[name]) for name in theirs ^ ours} == {}


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.randoms(use_true_random=False))
def test_a_call_is_judged_the_same_alone_and_among_others(project, chance):
    """Results are shared between calls that see the same operands."""
    project.write("pool/main.tf", POOL)
    calls = {name: some_settings(chance) for name in "abc"}
    alone = {name for name, each in calls.items() if our_refusals(project, {name: each})}
    assert our_refusals(project, calls) == alone
