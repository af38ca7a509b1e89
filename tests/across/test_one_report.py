"""One mistake gives one report, at the text to edit; and a resource is where its provider puts it."""

import pytest
from across_support import NET, VARIABLES, cluster, module, problems, said
from blueprints import blueprint, marked

NETWORK = 'resource "google_compute_network" "%s" {\n  name = "net"\n  %s\n}\n'


def test_a_misspelt_region_is_not_also_blamed_on_the_zone(project):
    for region in ("us-centrall", "us-cental1"):
        text = blueprint(NET + module("it", "vm", "net"), variables=VARIABLES.replace("us-central1\n", f"{region}\n"))
        assert [marked(found) for found in project.problems(text)] == [region]


@pytest.mark.parametrize(
    ("modules", "text", "words"),
    [
        (module("it", "vm", "net", "machine_type: n4-standard-4, disk_type: $(vars.disk)"), "pd-standard", "hyperdisk"),
        (module("it", "vm", "net", "instance_image: {famly: a, project: b}"), "famly", "`family`?"),
        (cluster(on_nodes="instance_image: {name: a, projet: b}"), "projet", "`project`?"),
        (module("it", "script", "", "runners: [{type: shell, destnation: a, content: b}]"), "destnation", "`destin"),
        (module("it", "script", "", "runners: [{type: shell, destination: a, source: /no/a}]"), "/no/a", "not exist"),
        (module("it", "filestore", "net", "zone: europe-west4-a"), "europe-west4-a", "us-central1"),
        (
            cluster(on_nodes="machine_type: c3-standard-4, additional_disks: [{disk_type: pd-standard}]"),
            "pd-standard",
            "pd-balanced",
        ),
        (module("fs", "filestore", "net") + cluster().replace("[nodes]", "[nodes, fs]"), "fs", "mounts nothing"),
        (module("in", "login", "net", "zone: us-east4-a") + cluster(controller="net, in"), "us-east4-a", "us-central1"),
    ],
)
def test_one_report(project, modules, text, words):
    [found] = problems(project, NET + modules, "disk: pd-standard")
    assert marked(found) == text
    assert words in found.message + found.hint


def test_a_list_of_any_type_keeps_its_text_beside_an_unknown(project):
    project.write("a/main.tf", 'resource "terraform_data" "a" {}\noutput "id" {\n  value = terraform_data.a.id\n}')
    rule = 'condition = var.words[1] != "no" && var.words[1] != 1\nerror_message = "Not that."'
    project.write("b/main.tf", f'variable "words" {{\ntype = list(any)\nvalidation {{\n{rule}\n}}\n}}')
    for word, count in (('"no"', 1), ("1", 0)):  # the number may become text
        assert len(said(project, module("a", "./a") + module("b", "./b", "", f"words: [$(a.id), {word}]"))) == count


def test_what_a_local_module_spells_out_is_reported_in_its_file(project):
    project.write("own/main.tf", 'resource "google_compute_network" "a" {\n  name = "My_Net"\n  mtu = 9\n}')
    found = problems(project, module("it", "./own"))
    assert [(each.span.document.name[-11:], each.span.line) for each in found] == [
        ("own/main.tf", 2),
        ("own/main.tf", 3),
    ]


@pytest.mark.parametrize(
    ("second", "collides"),
    [
        (NETWORK % ("b", ""), True),
        (NETWORK % ("b", "provider = google-beta"), True),
        (NETWORK % ("b", "provider = google.host"), False),
        ('module "b" {\n  source = "./inner"\n  providers = { google = google }\n}', True),
        ('module "b" {\n  source = "./inner"\n  providers = { google = google.host }\n}', False),
        ('provider "google" {\n  project = "other-project"\n}\nmodule "b" {\n  source = "./inner"\n}', False),
    ],
)
def test_another_provider_may_be_in_another_project(project, second, collides):
    project.write("first/main.tf", NETWORK % ("a", ""))
    project.write("second/main.tf", second)
    project.write("second/inner/main.tf", NETWORK % ("b", ""))
    found = problems(project, module("a", "./first") + module("b", "./second"))
    assert [each.code for each in found] == ["name-collision"] * collides


@pytest.mark.parametrize(("named", "codes"), [("other-project", []), ("demo-project", ["name-collision"])])
def test_a_group_has_the_project_of_its_provider(project, named, codes):
    project.write("own/main.tf", NETWORK % ("a", ""))
    provider = f"{{google: {{source: hashicorp/google, version: '>= 7', configuration: {{project: {named}}}}}}}"
    text = blueprint(module("a", "./own"), module("b", "./own"), variables=VARIABLES, top="")
    text = text.replace("- group: two\n", f"- group: two\n  terraform_providers: {provider}\n")
    assert [each.code for each in project.problems(text)] == codes


@pytest.mark.parametrize(("shared", "codes"), [("true", []), ("false", ["name-collision"])])
def test_an_account_may_be_shared_on_purpose(project, shared, codes):
    arguments = f'account_id = "runner"\ncreate_ignore_already_exists = {shared}'
    project.write("own/main.tf", f'resource "google_service_account" "a" {{\n{arguments}\n}}')
    assert [each.code for each in problems(project, module("a", "./own") + module("b", "./own"))] == codes


def test_a_pair_of_regions_and_a_null_key_pass(project):
    bucket = 'resource "google_storage_bucket" "a" {\n  location = "US-EAST1+US-EAST4"\n}\n'
    project.write("own/main.tf", bucket + 'resource "google_compute_instance" "a" {\n  metadata = { "a.b" = null }\n}')
    assert said(project, module("a", "./own")) == []
