"""The library, as a program uses it."""

import inspect
import io
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path

import pytest
import yaml

from clusterwright import api

ROOT = Path(__file__).resolve().parents[2]
MANUAL = (ROOT / "docs/python.md").read_text(encoding="utf-8")
MODULE = """
    variable "given" { type = any }
    resource "terraform_data" "it" { input = var.given }
    output "kept" { value = terraform_data.it.output }
"""
BLUEPRINT = """
    blueprint_name: site
    vars: {deployment_name: site, given: 1}
    terraform_providers: {}
    deployment_groups:
    - group: first
      modules:
      - {id: note, source: ./note, outputs: [kept]}
"""


@pytest.fixture
def here(workspace, monkeypatch):
    monkeypatch.chdir(workspace.path)
    monkeypatch.setattr("os.environ", workspace.environment)
    workspace.write("note/main.tf", MODULE)
    workspace.write("b.yaml", BLUEPRINT)
    return workspace


def python(workspace, program):
    options = {"cwd": workspace.path, "env": workspace.environment, "stdin": subprocess.DEVNULL, "timeout": 600}
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, **options)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def test_the_example_of_the_manual(here):
    """Deploying the quickstart is slow, so a module with an output of the same name stands in for it."""
    quickstart = ROOT / "examples/quickstart.yaml"
    modules = yaml.safe_load(api.expand(quickstart))["deployment_groups"][0]["modules"]
    assert {"name": "name"} in next(module["outputs"] for module in modules if module["id"] == "workers")
    assert 0 < api.cost(quickstart).full.hour < 5

    here.write("note/name.tf", 'variable "zone" {}\noutput "name" { value = [var.zone] }')
    here.write("examples/quickstart.yaml", BLUEPRINT.replace("id: note", "id: workers").replace("[kept]", "[name]"))
    said = python(here, re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1])
    assert "VMs: ['us-central1-b']" in said
    assert said.endswith("Left behind: []\n")


def test_each_name_exists_and_is_in_the_manual():
    for name in api.__all__:
        assert getattr(api, name).__name__ == name
        assert re.search(rf"`(api\.)?{name}[`(]", MANUAL), name
    assert all(getattr(api, name).__doc__ for name in api.__all__ if inspect.isfunction(getattr(api, name)))


def test_only_what_is_used_is_imported(here):
    def packages(program):
        loaded = python(here, f"import sys; from clusterwright import api; {program}; print(*sys.modules)").split()
        return {name.removeprefix("clusterwright.").partition(".")[0] for name in loaded}

    assert not packages("pass") & {"yaml", "cli", "blueprint"}
    assert not packages("api.create('b.yaml')") & {"cli", "rich", "deploy", "sandbox", "cost", "requests"}


def test_a_whole_life_in_another_thread(here, capfd):
    def life():
        blueprint = api.load("b.yaml", variables={"given": "$(one), ${two}"})
        assert api.plan(blueprint, sandbox=True).changes == {"note": {"create": 1}}
        assert not Path("site.sandbox").exists()
        deployed = api.deploy(blueprint, sandbox=True, approve=True, only="first")
        assert (deployed.applied, deployed.outputs["first"]["kept_note"].value) == (("first",), "$(one), ${two}")
        assert api.status(deployed.folder).deployed
        return api.destroy(str(deployed.folder), approve=True)

    with ThreadPoolExecutor(1) as threads:
        assert threads.submit(life).result().destroyed == ("first",)
    assert api.outputs("site.sandbox").deployed is False
    assert "note: done" in capfd.readouterr().out


def test_a_failed_destroy_raises(here, monkeypatch):
    failing = (
        'resource "terraform_data" "stuck" {\n provisioner "local-exec" {\n when = destroy\n command = "false"\n}\n}'
    )
    here.write("note/stuck.tf", failing)
    here.write("b.yaml", BLUEPRINT + "    - {group: second, modules: [{id: later, source: ./note}]}\n")
    folder = api.deploy("b.yaml", sandbox=True, approve=True).folder
    with pytest.raises(api.DestroyFailed) as failure:
        api.destroy(folder, approve=True, only="first")
    assert (failure.value.result.destroyed, failure.value.result.left) == ((), ("first",))

    monkeypatch.setattr("sys.stdin", io.StringIO("a\n"))  # and no answer to whether to go on
    with pytest.raises(api.DestroyFailed) as failure:
        api.destroy(folder, approve="ask")
    assert failure.value.result.left == ("first", "second")


def test_warnings_are_returned_and_not_printed(here, capfd):
    here.write("b.yaml", BLUEPRINT + "    ghpc_version: other\n")
    blueprint = api.load("b.yaml")
    created = api.create(blueprint, out="out")
    assert created.folder == Path("out/site")
    for result in (blueprint, api.check(blueprint), api.check("b.yaml"), created):
        assert [(found.code, found.span.line) for found in result.diagnostics] == [("expanded", 8)]
    assert (api.cost(blueprint).full.hour, "note" in api.graph(blueprint, format="dot")) == (0, True)
    assert "source: ./note" in api.expand(blueprint)
    assert capfd.readouterr() == ("", "")


def test_mistakes_are_a_verdict_for_check_and_refused_by_the_rest(here):
    blueprint = api.load("b.yaml", variables={"deployment_name": "Not A Name"})
    (found,) = api.check(blueprint).diagnostics
    assert str(found.span) == "variables['deployment_name']:1:1"
    for function in (api.expand, api.cost, api.graph, api.create, api.plan):
        with pytest.raises(api.Refused) as refusal:
            function(blueprint)
        assert refusal.value.diagnostics == (found,)
    assert "absent.yaml" in api.check("absent.yaml").failure.message


def test_variables_keep_their_types(here):
    plain = {"text": ["007", "true", "a,b", 'é "x"\n'], "rest": [None, True, 3, 0.1, {"k": []}]}
    given = plain | {"other": (Path("a/b"), Decimal("2.5"))}
    blueprint = api.load("b.yaml", variables={"given": given}, backend_config={"bucket": "state"})
    expanded = yaml.safe_load(api.expand(blueprint))
    assert expanded["vars"]["given"] == plain | {"other": ["a/b", 2.5]}
    assert expanded["terraform_backend_defaults"] == {"type": "gcs", "configuration": {"bucket": "state"}}


@pytest.mark.parametrize("value", [{1, 2}, float("nan"), b"x", {1: 2}])
def test_a_value_that_no_blueprint_can_hold(here, value):
    with pytest.raises(TypeError, match=r"variables\['given'\]"):
        api.load("b.yaml", variables={"given": [value]})


def test_a_misplaced_keyword_is_not_ignored(here):
    with pytest.raises(TypeError, match="`vars`"):
        api.check("b.yaml", vars={"given": 2})
    with pytest.raises(TypeError, match="`variables`"):
        api.check(api.load("b.yaml"), variables={"given": 2})
    with pytest.raises(api.UserError, match="`sandbox` only goes with a blueprint"):
        api.deploy(api.create("b.yaml").folder, sandbox=True, approve=True)


@pytest.mark.parametrize("keywords", [{"approve": False}, {"approve": "no"}, {"approve": True, "only": []}])
def test_nothing_is_done_without_a_clear_yes(here, keywords):
    with pytest.raises(api.UserError, match=r"`approve`|`only`"):
        api.deploy("b.yaml", sandbox=True, **keywords)
    assert not Path("site.sandbox").exists()
    with pytest.raises(api.UserError, match=r"`approve`|`only`"):
        api.destroy(api.create("b.yaml", sandbox=True).folder, **keywords)
