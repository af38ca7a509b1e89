"""One mistake gives one diagnostic, on the text to edit, with the cure."""

import contextlib

import pytest
import yaml
from blueprints import blueprint, marked, mirror
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from clusterwright.diagnostics import Refused, describe

A = mirror("a")
NEEDY = "- {id: n, source: ./needy}\n"
PACKER = "- {id: p, source: ./image, kind: packer}\n"

ERRORS = {
    "setting": (blueprint(mirror("a", "txet: x")), "txet", "`text`"),
    "dotted setting": (blueprint(mirror("a", "thing.k: x")), "thing.k", "set whole"),
    "indented use": (blueprint(mirror("a", "use: [b]")), "use", "indent"),
    "variable": (blueprint(mirror("a", "text: $(vars.zoen)"), variables="zone: z"), "vars.zoen", "`zone`"),
    "var for vars": (blueprint(mirror("a", "text: $(var.size)"), variables="size: 1"), "var.size", "`vars.size`"),
    "subtraction": (blueprint(mirror("a", "num: $(vars.n-1)"), variables="n: 1"), "vars.n-1", "n - 1"),
    "shell": (blueprint(mirror("a", "text: $(date)")), "$(date)", "\\$("),
    "function": (blueprint(mirror("a", "text: $(uper(1))")), "uper", "`upper`"),
    "index": (blueprint(mirror("a", "text: '$(vars.l[3])'"), variables="l: [x]"), "vars.l[3]", "no item 3"),
    "use": (blueprint(mirror("netw") + mirror("b", more="use: [nett]")), "nett", "`netw`"),
    "use as a word": (blueprint(A + mirror("b", more="use: a")), "a", "use: [a]"),
    "output": (blueprint(A + mirror("b", "text: $(a.test)")), "a.test", "`text`"),
    "listed output": (blueprint(mirror("a", more="outputs: [nom]")), "nom", "`num`"),
    "later group": (blueprint(mirror("b", "text: $(a.text)"), A), "a.text", "later group"),
    "output in a variable": (blueprint(A, variables="text: $(a.text)"), "a.text", "settings"),
    "Packer output": (blueprint(PACKER, mirror("b", more="use: [p]")), "p", "Packer"),
    "Packer among others": (blueprint(A + PACKER), "p", "group of its own"),
    "source": (blueprint("- {id: a, source: ./miror}\n" + mirror("b", "text: $(a.x)")), "./miror", "./mirror"),
    "missing input": (blueprint(A + NEEDY), "n", "use: [a]"),
    "misspelt required input": (blueprint("- {id: n, source: ./needy, settings: {test: x}}"), "test", "`text`"),
    "misspelt use of a required input": (blueprint(A + "- {id: n, source: ./needy, use: [aa]}"), "aa", "`a`"),
    "empty variable": (blueprint(A, variables="text:"), "text", "--vars text="),
    "variable cycle": (blueprint(A, variables="text: $(vars.b)\nb: $(vars.text)"), "text", "cycle"),
    "module cycle": (blueprint(mirror("a", "text: $(b.text)") + mirror("b", "text: $(a.text)")), "a", "cycle"),
    "type": (blueprint(mirror("a", "num: many")), "many", "number"),
    "type in a list": (blueprint(mirror("a", "words: [x, [y]]")), "[", "words[1]"),
    "type through variables": (
        blueprint(mirror("a", "num: $(vars.x.k)"), variables="x: $(vars.y)\ny: {k: lots}"),
        "lots",
        "number",
    ),
    "type of a shared variable": (blueprint(A + mirror("b"), variables="num: lots"), "lots", "every input"),
    "id": (blueprint(mirror("1st")), "1st", "letter"),
    "id vars": (blueprint(mirror("vars")), "vars", "reserved"),
    "duplicate id": (blueprint(A, A), "a", "already"),
    "group name": (blueprint(A).replace("group: one", "group: ../up"), "../up", "folder"),
    "deployment name": (blueprint(A).replace("site", "../Site"), "../Site", "lowercase"),
    "no deployment name": (blueprint(A).replace("deployment_name", "deployment_nam"), "deployment_nam", "misspelling"),
    "Slurm cluster name": (
        blueprint(mirror("a", "text: $(vars.slurm_cluster_name)"), variables="slurm_cluster_name: 9a"),
        "9a",
        "letter",
    ),
    "label key": (blueprint(A, variables="labels: {Team: x}"), "Team", "lowercase"),
    "label value": (blueprint(A, variables="labels: {team: [x]}"), "[", "string"),
    "labels": (blueprint(A, variables="labels: x"), "x", "mapping"),
    "staged file": (blueprint(mirror("a", 'text: $(ghpc_stage("miror"))')), '$(ghpc_stage("miror"))', "`mirror`"),
    "staged output": (blueprint(A + mirror("b", "text: $(ghpc_stage(a.text))")), "a.text", "before anything"),
    "provider function in a variable": (
        blueprint(A, variables="text: $(provider::x::y())"),
        "$(provider::x::y())",
        "settings",
    ),
    "backend argument": (
        blueprint(A, top="terraform_backend_defaults: {type: s3, configuration: {a b: 1}}"),
        "a b",
        "letter",
    ),
    "provider version": (blueprint(A, top="terraform_providers: {x: {source: a/x, version: new}}"), "new", "~>"),
    "validator": (
        blueprint(A, top="validators: [{validator: test_zone_exist}]"),
        "test_zone_exist",
        "test_zone_exists",
    ),
    "validator input": (
        blueprint(A, top="validators: [{validator: test_apis_enabled}]"),
        "test_apis_enabled",
        "project_id",
    ),
    "backend type": (blueprint(A, mirror("b"), top="terraform_backend_defaults: {type: gsc}"), "gsc", "`gcs`"),
    "gcs argument": (
        blueprint(A, top="terraform_backend_defaults: {type: gcs, configuration: {bucket: b, prefx: p}}"),
        "prefx",
        "`prefix`",
    ),
    "missing dash": (blueprint("- id: a\n  source: ./mirror\n  id: b\n  source: ./mirror\n  use: [a]"), "id", "`- `"),
    "shared anchor": (blueprint(mirror("a", "<<: &s {txet: x}") + mirror("b", "<<: *s")), "txet", "`text`"),
    "unindented variable": (blueprint(mirror("a", "text: $(vars.site)"), top="site: x"), "site", "indentation"),
    "file in a variable": (blueprint(A, variables='text: $(file(ghpc_stage("no")))'), 'ghpc_stage("no")', "file"),
    "old key": (blueprint(A).replace("deployment_groups", "resource_groups"), "resource_groups", "deployment_groups"),
    "colliding outputs": (
        blueprint("- {id: b_c, source: ./pair, outputs: [a]}\n- {id: c, source: ./pair, outputs: [a_b]}"),
        "a_b",
        "a_b_c",
    ),
}
WARNINGS = {
    "unused variable": (blueprint(A, variables="wordz: [x]"), "wordz", "`words`"),
    "unused use": (blueprint("- {id: p, source: ./pair}\n" + mirror("a", more="use: [p]")), "p", "none of its outputs"),
    "shell arithmetic": (blueprint(mirror("a", "text: echo $((1+2))")), "$((1+2))", "\\$("),
    "lost spelling": (
        blueprint(A + mirror("b", "text: '$(jsonencode([a.text, vars.v]))'"), variables="v: 1.10"),
        "'$(jsonencode([a.text, vars.v]))'",
        "'1.10'",
    ),
    "repeated use": (blueprint(A + mirror("b", more="use: [a, a]")), "a", "twice"),
    "old provider": (
        blueprint(A, top="terraform_providers: {google: {source: hashicorp/google, version: ~> 4.84}}"),
        "~> 4.84",
        "rules out",
    ),
    "no bucket": (
        blueprint(A, top="terraform_backend_defaults: {type: gcs, configuration: {bucket: }}"),
        "bucket",
        "--backend-config",
    ),
    "Cluster Toolkit's modules": (
        blueprint(
            A, top="toolkit_modules_url: github.com/GoogleCloudPlatform/hpc-toolkit\ntoolkit_modules_version: v1"
        ),
        "github.com/GoogleCloudPlatform/hpc-toolkit",
        "built-in",
    ),
}


@pytest.fixture(autouse=True)
def modules(project):
    project.write("needy/main.tf", 'variable "text" {}\n')
    project.write("pair/main.tf", 'output "a" {\n  value = 1\n}\noutput "a_b" {\n  value = 2\n}\n')
    project.write("image/image.pkr.hcl", 'variable "text" {\n  default = ""\n}\n')


@pytest.mark.parametrize("name", [*ERRORS, *WARNINGS])
def test_one_mistake(project, name):
    text, culprit, words = (ERRORS | WARNINGS)[name]
    found = project.problems(text)
    assert [(marked(each), each.severity) for each in found] == [(culprit, "error" if name in ERRORS else "warning")]
    assert words in found[0].message + found[0].hint


def test_all_mistakes_come_in_one_run_in_reading_order(project):
    modules = mirror("a", "num: x, txet: y, words: [[1], [2]]") + mirror("b.c", "text: $(vars.q)", "use: [z]")
    found = project.problems(blueprint(modules, variables="thing:").replace("plan", "Plan"))
    assert [marked(each) for each in found] == ["Plan", "thing", "x", "txet", "[", "[", "b.c", "vars.q", "z"]


def test_each_mistake_in_one_script_is_reported(project):
    text = blueprint(mirror("a", "text: $(vars.o.x) and $(vars.o.y)", "use: [z]"), variables="o: {}")
    found = project.problems(text.replace("  modules:", "  colour: red\n  modules:"))
    assert [marked(each) for each in found] == ["colour", "vars.o.x", "vars.o.y", "z"]


def test_a_missing_project_is_one_error_for_all_modules(project):
    project.write("needy/main.tf", 'variable "project_id" {}\n')
    (found,) = project.problems(blueprint(NEEDY + NEEDY.replace("id: n", "id: m")))
    assert (marked(found), "--vars project_id=" in found.hint) == ("vars", True)


def test_modules_may_take_each_others_outputs_if_no_value_waits_for_itself(project):
    assert project.problems(blueprint(mirror("a", "text: $(b.text)") + mirror("b", "num: $(a.num)"))) == []


def test_a_cycle_is_followed_through_locals_resources_and_nested_modules(project):
    project.write(
        "outer/main.tf",
        """
        variable "into" {}
        variable "aside" { default = 1 }
        locals { passed = var.into }
        resource "terraform_data" "step" { input = local.passed }
        module "inner" {
          source = "../mirror"
          text   = terraform_data.step.output
          num    = var.aside
        }
        output "out" { value = module.inner.text }
        """,
    )
    looping = "- {id: o, source: ./outer, settings: {into: $(o.out)}}"
    assert [found.code for found in project.problems(blueprint(looping))] == ["cycle"]
    assert project.problems(blueprint(looping.replace("into:", "into: 1, aside:"))) == []


def test_what_a_modules_metadata_asks_for(project):
    metadata = "ghpc: {has_to_be_used: true, deprecation_date: 2026-01-01, alternative_module: ./new}\n"
    project.write("mirror/metadata.yaml", metadata + "clusterwright: {removed_inputs: {old: use text}}")
    found = project.problems(blueprint(mirror("a", "old: 1", "outputs: [text]")), validation_level="IGNORE")
    assert [(each.code, each.severity) for each in found] == [
        ("module-unused", "error"),
        ("deprecated", "warning"),
        ("removed-setting", "error"),
    ]
    assert ("./new" in found[1].hint, found[2].hint) == (True, "use text")


@pytest.mark.parametrize(
    "overrides",
    [{"validation_level": "IGNORE"}, {"skip_validators": ["test_deployment_variable_not_used", "test_of_old"]}],
)
def test_a_validator_can_be_switched_off(project, overrides):
    assert project.problems(blueprint(A, variables="spare: 1"), **overrides) == []


@pytest.mark.parametrize(("typed", "meant"), [("test_zone_exist", "test_zone_exists"), ("local_ssd", "local-ssd")])
def test_a_misspelt_name_to_skip_is_pointed_out(project, typed, meant):
    (in_file,) = project.problems(blueprint(A, top=f"validators: [{{validator: {typed}, skip: true}}]"))
    (in_flag,) = project.problems(blueprint(A), skip_validators=[typed])
    for found in (in_file, in_flag):
        assert (found.severity, marked(found), found.hint) == ("warning", typed, f"did you mean `{meant}`?")


@pytest.mark.parametrize("constraint", [">= 6.9.0, <= 7.36.0", "~> 7.0", "~> 7.34.0", "7.33.0", "> 7, != 7.0.0"])
def test_a_provider_range_that_meets_ours_passes(project, constraint):
    top = f"terraform_providers: {{google: {{source: hashicorp/google, version: '{constraint}'}}}}"
    assert project.problems(blueprint(A, top=top)) == []


WHOLE = blueprint(
    mirror("a", "text: $(vars.x), labels: {k: v}, words: [w]", "outputs: [{name: text, sensitive: true}]")
    + mirror("b", more="use: [a]"),
    "- {id: p, source: ./image, kind: packer, use: [a]}",
    variables="x: y\nlabels: {team: t}",
    top="""
    terraform_backend_defaults: {type: gcs, configuration: {bucket: b, prefix: p}}
    terraform_providers: {google: {source: hashicorp/google, version: '>= 7', configuration: {project: $(vars.x)}}}
    validators: [{validator: test_apis_enabled, inputs: {project_id: $(vars.x)}}]
    """,
)
ODD = [None, "", 1.5, True, [], {}, ["a"], [[]], {"a": None}, "a", "p", "packer", "$(", "((var))", "$(vars.labels)"]
ODD += ["$(b.text)", "$(vars.none)", "$(null)", "$(1 / 0)", '$(ghpc_stage("mirror"))', "$(ghpc_stage(vars.q))", "\0"]


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


@settings(max_examples=250, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_damage_gives_a_folder_or_diagnostics(project, data):
    document = yaml.safe_load(WHOLE)
    for _ in range(data.draw(st.integers(1, 2))):
        holder, key = list(places(document))[data.draw(st.integers(0, len(list(places(document))) - 1))]
        holder[key] = yaml.safe_load(yaml.safe_dump(data.draw(st.sampled_from(ODD))))
    text = yaml.safe_dump(document).encode()
    found = project.problems(text)
    assert all(describe(each)[1][-1].startswith("  hint: ") and each.hint for each in found)
    with contextlib.nullcontext() if all(each.severity == "warning" for each in found) else pytest.raises(Refused):
        project.create(text, force=True)
