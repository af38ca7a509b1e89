import json
from pathlib import Path

import pytest
import yaml
from blueprints import blueprint
from in_process import invoke
from jsonschema import Draft7Validator

from clusterwright.authoring.starter import starters
from clusterwright.blueprint import structure
from clusterwright.modules.library import LIBRARY, offered

NODESET = "modules/compute/schedmd-slurm-gcp-v6-nodeset"
EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.yaml"))


@pytest.fixture(scope="module")
def schema():
    return json.loads(invoke("schema").stdout)


def faults(schema, settings, source=NODESET):
    """The path to each, from `settings`."""
    document = yaml.safe_load(blueprint(f"- {{id: a, source: {source}, settings: {{{settings}}}}}"))
    return [list(error.path)[5:] for error in Draft7Validator(schema).iter_errors(document)]


def settings_of(schema, source):
    cases = schema["definitions"]["module"]["allOf"]
    (case,) = [case for case in cases if Draft7Validator(case["if"]).is_valid({"source": source})]
    return case["then"]["properties"]["settings"]["properties"]


def offers(schema):
    return [snippet["body"] for snippet in schema.get("defaultSnippets", ())]


def test_it_is_a_schema_that_the_examples_and_starters_meet(schema):
    Draft7Validator.check_schema(schema)
    for text in [*(path.read_text() for path in EXAMPLES), *(starter.body for starter in starters().values())]:
        Draft7Validator(schema).validate(yaml.safe_load(text))


def test_it_has_the_keys_that_the_reader_takes(schema):
    group = schema["properties"]["deployment_groups"]["items"]
    assert set(schema["properties"]) == set(structure._BLUEPRINT_KEYS)
    assert set(group["properties"]) == set(structure._GROUP_KEYS)
    assert set(schema["definitions"]["module"]["properties"]) == {
        *structure._MODULE_KEYS,
        *structure._IGNORED_MODULE_KEYS,
    }


def test_an_expanded_blueprint_meets_it(schema, project):
    top = "terraform_backend_defaults: {type: gcs, configuration: {bucket: b}}\nvalidation_level: 1"
    top += "\nvalidators: [{validator: test_module_not_used, skip: true}]\n"
    Draft7Validator(schema).validate(project.expanded(top + starters()["vms"].body))


def test_every_built_in_source_is_offered_with_its_summary(schema):
    sources = schema["definitions"]["module"]["properties"]["source"]["anyOf"][1:]
    assert [source["const"] for source in sources] == [f"modules/{path}" for path in offered(LIBRARY)]
    assert all(source["description"] for source in sources)


@pytest.mark.parametrize(
    "settings",
    [
        "disk_size_gb: $(vars.n), zones: $(vars.z), dws_flex: ((var.flex)), enable_placement: '$(vars.a == 1)'",
        "guest_accelerator: [$(vars.gpu), {type: $(vars.t), count: $(vars.n)}], node_conf: {Weight: $(vars.w)}",
        "disk_size_gb: '100', enable_placement: 'true', name: 12, node_conf: {A: 1, B: true}",
        "disk_size_gb: null, zones: null, dws_flex: null, name: null, instance_properties: [{any: thing}]",
        "machine_type: z9-standard-4, zone: moon-base1-a",
    ],
)
def test_what_a_blueprint_may_hold_passes(schema, settings):
    assert faults(schema, settings) == []


@pytest.mark.parametrize("prefix", ["", "community/"])
@pytest.mark.parametrize(
    ("settings", "path"),
    [
        ("machine_typ: x", []),
        ("disk_size_gb: big", ["disk_size_gb"]),
        ("enable_placement: maybe", ["enable_placement"]),
        ("name: [a]", ["name"]),
        ("zones: us-central1-a", ["zones"]),
        ("dws_flex: {enabld: true}", ["dws_flex"]),
        ("guest_accelerator: [{type: a}]", ["guest_accelerator", 0]),
        ("guest_accelerator: [{type: a, count: two}]", ["guest_accelerator", 0, "count"]),
        ("disable_public_ips: true", ["disable_public_ips"]),
    ],
)
def test_a_mistake_is_found_where_it_is(schema, prefix, settings, path):
    assert faults(schema, settings, prefix + NODESET) == [path]


def test_a_module_that_it_does_not_know_may_have_any_settings(schema):
    assert faults(schema, "anything: [1]", "./mine") == faults(schema, "anything: [1]", f"{NODESET}-of-mine") == []


def test_settings_have_descriptions_and_choices(schema):
    nodeset = settings_of(schema, NODESET)
    assert "Size of the boot disk" in nodeset["disk_size_gb"]["description"]
    assert "Default: 604800" in nodeset["dws_flex"]["properties"]["max_run_duration"]["description"]
    assert "BALANCED" in offers(nodeset["zone_target_shape"])
    assert nodeset["machine_type"]["allOf"] == [{"$ref": "#/definitions/machine_type"}]
    assert "n2-standard-4" in offers(schema["definitions"]["machine_type"])
    runner = settings_of(schema, "modules/scripts/startup-script")["runners"]["items"]["properties"]
    assert {"destination", "content"} < set(runner)
    assert "shell" in offers(runner["type"])


def test_a_blueprint_adds_its_own_modules(project, run):
    project.write(
        "mine/main.tf",
        """
        variable "pair" { type = tuple([string, number]) }
        variable "size" {
          type = string
          validation {
            condition     = contains(["s", "m"], var.size) && !contains(["forbidden"], var.size)
            error_message = "No."
          }
        }
        """,
    )
    sources = ["./mine", "./gone", "'git::https://me:hunter2@127.0.0.1:9/m.git'"]
    project.write("b.yaml", blueprint("".join(f"- {{id: m{n}, source: {s}}}\n" for n, s in enumerate(sources))))
    said = run("schema", "b.yaml")
    schema = json.loads(said.stdout)
    assert offers(settings_of(schema, "./mine")["size"]) == ["s", "m"]
    assert faults(schema, "pair: [a, b]", "./mine") == [["pair", 1]]
    assert "`./gone` does not exist" in said.stderr
    assert "hunter2" not in said.output
