"""The code and the position of each diagnostic about the language."""

import pytest
from blueprints import blueprint, marked, mirror
from in_process import invoke

A = mirror("a")
PACKER = "- {id: p, source: ./image, kind: packer}\n"
LOCAL_STATE = "terraform_backend_defaults: {type: local, configuration: {path: /state}}"
TOOLKIT = "github.com/GoogleCloudPlatform/cluster-toolkit"

CASES = {
    "unknown-key": (blueprint(mirror("a", more="setings: {}").replace("settings: {}, ", "")), 8, "setings"),
    "missing-key": (blueprint("- id: a\n  source:"), 9, "source"),
    "wrong-shape": (blueprint(mirror("a", more="outputs: text")), 8, "text"),
    "name": (blueprint(mirror("1st")), 8, "1st"),
    "duplicate-name": (blueprint(A + A), 9, "a"),
    "label": (blueprint(A, variables="labels: {Team: x}"), 5, "Team"),
    "expression": (blueprint(mirror("a", "num: $(1 +)")), 8, "$(1 +)"),
    "misplaced-expression": (blueprint(mirror("a", more="use: [$(vars.x)]")), 8, "$(vars.x)"),
    "misplaced-output": (blueprint(A, variables="text: $(a.text)"), 5, "a.text"),
    "spelling": (
        blueprint(A + mirror("b", "text: '$(jsonencode([a.text, vars.v]))'"), variables="v: 1.10"),
        10,
        "'$(jsonencode([a.text, vars.v]))'",
    ),
    "unknown-variable": (blueprint(mirror("a", "text: x-$(vars.none)")), 8, "vars.none"),
    "empty-variable": (blueprint(A, variables="text:"), 5, "text"),
    "unused-variable": (blueprint(A, variables="spare: 1"), 5, "spare"),
    "cycle": (blueprint(A, variables="text: $(vars.text)"), 5, "text"),
    "source": (blueprint("- {id: a, source: ./gone}"), 8, "./gone"),
    "toolkit-modules": (blueprint(A, top=f"toolkit_modules_url: {TOOLKIT}\ntoolkit_modules_version: v1"), 2, TOOLKIT),
    "deprecated": (blueprint("- {id: o, source: ./old}"), 8, "./old"),
    "module-kind": (blueprint(mirror("a", more="kind: terrafrom")), 8, "terrafrom"),
    "group-kind": (blueprint(A + PACKER), 9, "p"),
    "unknown-setting": (blueprint(mirror("a", "txet: x")), 8, "txet"),
    "removed-setting": (blueprint(mirror("a", "gone: x")), 8, "gone"),
    "missing-input": (blueprint("- {id: n, source: ./needy}"), 8, "n"),
    "unknown-module": (blueprint(mirror("a", more="use: [z]")), 8, "z"),
    "unknown-output": (blueprint(mirror("a", more="outputs: [nom]")), 8, "nom"),
    "packer-output": (blueprint(PACKER, mirror("a", "text: $(p.image)")), 11, "p.image"),
    "group-order": (blueprint(mirror("b", more="use: [a]"), A), 8, "a"),
    "duplicate-use": (blueprint("- {id: g, source: ./giver}\n" + mirror("a", more="use: [g,\n g]")), 10, "g"),
    "unused-use": (blueprint("- {id: i, source: ./idle}\n" + mirror("a", more="use: [i]")), 9, "i"),
    "module-unused": (blueprint("- {id: g, source: ./giver}"), 8, "g"),
    "staged-file": (blueprint(mirror("a", 'text: $(ghpc_stage("no"))')), 8, '$(ghpc_stage("no"))'),
    "backend": (blueprint(A, top="terraform_backend_defaults: {type: gsc}"), 2, "gsc"),
    "shared-state": (blueprint(A, mirror("b"), top=LOCAL_STATE), 2, "local"),
    "provider-version": (blueprint(A, top="terraform_providers: {x: {source: a/x, version: new}}"), 2, "new"),
    "validator": (blueprint(A, top="validators: [{validator: test_luck}]"), 2, "test_luck"),
}


@pytest.mark.parametrize("code", CASES)
def test_a_code_and_its_place(project, code):
    for name in ("old", "idle"):
        project.write(f"{name}/main.tf", "")
    project.write("old/metadata.yaml", "ghpc: {deprecation_date: 2020-01-01}")
    project.write("mirror/metadata.yaml", "clusterwright: {removed_inputs: {gone: use text}}")
    project.write("needy/main.tf", 'variable "text" {}\n')
    project.write("giver/main.tf", 'output "text" { value = "x" }\n')
    project.write("giver/metadata.yaml", "ghpc: {has_to_be_used: true}")
    project.write("image/image.pkr.hcl", "")
    text, line, culprit = CASES[code]
    assert [(found.code, found.span.line, marked(found)) for found in project.problems(text)] == [(code, line, culprit)]


def test_a_flag_is_quoted_as_it_was_typed(project):
    (found,) = project.problems(blueprint(A), variables=["text"])
    assert (found.code, str(found.span), marked(found)) == ("flag", "--vars:1:1", "text")


def test_what_only_the_commands_report(project, monkeypatch):
    project.write("mirror/metadata.yaml", "clusterwright: {beta_settings: [text]}")
    project.write("b.yaml", blueprint(mirror("a", "text: x"), top="terraform_providers: {}\nghpc_version: v1"))
    monkeypatch.chdir(project.path)
    said = invoke("create", "--sandbox", "b.yaml").output
    headlines = [(line.split()[0], line.split()[-1]) for line in said.splitlines() if ": warning: " in line]
    assert headlines == [("b.yaml:3:15:", "[expanded]"), ("b.yaml:9:42:", "[sandbox]")]
