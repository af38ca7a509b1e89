"""The real Terraform, on modules that need no provider."""

import json
import os
import subprocess

import pytest
from blueprints import MIRROR, blueprint, mirror

from clusterwright.folder.state import holds_resources
from clusterwright.tools.toolchain import installed_path, packer_path, terraform_path

CHAIN = blueprint(
    mirror("a", "text: 'from ${a}'"),
    mirror("b", "text: $(a.text), num: $(a.num)", "outputs: [text, {name: labels, sensitive: true}]"),
    mirror("c", "text: alone"),
)
# Destroying it fails until the marker is gone, and takes the marker away.
STUBBORN = """
resource "terraform_data" "stubborn" {
  provisioner "local-exec" {
    when    = destroy
    command = "if [ -e ../../marker ]; then rm ../../marker; echo still in use; exit 1; fi"
  }
}
"""


def holding(project):
    return [name for name in ("one", "two", "three") if holds_resources(project.root / name)]


def output(project, group, name):
    return json.loads((project.root / group / "terraform.tfstate").read_text())["outputs"][name]["value"]


@pytest.fixture
def created(project):
    project.create(CHAIN)
    return project


@pytest.fixture
def deployed(created, workspace):
    workspace.run("deploy", "site", "--auto-approve")
    return created


def test_deploy_plan_change_and_destroy(project, workspace):
    project.write("b.yaml", CHAIN)
    said = workspace.run("deploy", "b.yaml", "--auto-approve", "--json-output").stdout
    assert "  a: 1 to add\n  a: started\n  a: done" in said
    assert 'text_b = "from $${a}"' in said
    assert ("labels_b is sensitive" in said, "ghpc_blueprint" in said, "text_a" in said) == (True, False, False)
    assert said.endswith("clusterwright destroy site\n")
    assert "apply_complete" in (project.root / ".ghpc/logs/two.log").read_text()
    assert "apply_complete" in (project.path / "gcluster_output-site.one.json").read_text()
    assert "Nothing to do" in workspace.run("plan", "site", "--detailed-exitcode").stdout

    project.create(CHAIN.replace("alone", "changed"), overwrite=True)
    assert "c: 1 to change" in workspace.run("plan", "site", "--detailed-exitcode", status=2).stdout
    workspace.run("plan", "site", "--detailed-exitcode", "--only", "one,two")
    workspace.run("destroy", "site", "--auto-approve")
    assert holding(project) == []


def test_a_plan_says_which_group_has_to_wait(created, workspace):
    assert "cannot be planned until `one` is deployed" in workspace.run("plan", "site").stdout
    assert "deploy `one` first" in workspace.run("deploy", "site", "--only", "two", "--auto-approve", status=1).stderr
    assert "has changes to deploy" in workspace.run("export-outputs", "site/one", status=1).stderr
    assert holding(created) == []


def test_the_answers_to_the_question(created, workspace):
    assert "--auto-approve" in workspace.run("deploy", "site", status=1).stderr
    said = workspace.run("deploy", "site", typed="what\nd\na\nc\ns\n").stdout
    assert "terraform_data.held will be created" in said
    assert "Not applied: `two` and `three`" in said
    assert holding(created) == ["one"]


def test_a_group_is_not_destroyed_under_one_that_needs_it(deployed, workspace):
    assert "--only one,two" in workspace.run("destroy", "site", "--only", "one", "--auto-approve", status=1).stderr
    assert "kept, because `two`" in workspace.run("destroy", "site", typed="a\nc\n").stdout
    assert holding(deployed) == ["one", "two"]
    workspace.run("destroy", "site", "--only", "two", "--auto-approve")
    workspace.run("destroy", "site", "--only", "one", "--auto-approve")
    assert holding(deployed) == []


def test_a_group_stands_on_what_it_was_deployed_with(deployed, workspace):
    deployed.create(CHAIN.replace("text: $(a.text), num: $(a.num)", ""), overwrite=True)
    assert "still holds" in workspace.run("destroy", "site", "--only", "one", "--auto-approve", status=1).stderr
    workspace.run("deploy", "site", "--only", "two", "--auto-approve")
    workspace.run("destroy", "site", "--only", "one", "--auto-approve")
    assert holding(deployed) == ["two", "three"]


def test_a_group_that_left_the_blueprint_is_destroyed_only_by_name(deployed, workspace):
    deployed.create(blueprint(mirror("a")), force=True)
    assert "--only one,two" in workspace.run("destroy", "site", "--auto-approve", status=1).stderr
    assert "--only three" in workspace.run("destroy", "site", "--only", "one,two", "--auto-approve").stderr
    assert holding(deployed) == ["three"]


def test_a_backend_in_a_file_of_the_users_counts(created, workspace):
    created.write("site/three/mine.tf", 'terraform {\n  backend "local" { path = "../../kept.tfstate" }\n}\n')
    workspace.run("deploy", "site", "--only", "three", "--auto-approve")
    created.write("b.yaml", CHAIN.partition("- group: three")[0])
    assert "may still hold" in workspace.run("create", "b.yaml", "-w", status=1).stderr
    workspace.run("destroy", "site", "--auto-approve")
    assert json.loads((created.path / "kept.tfstate").read_text())["resources"] == []


def test_a_state_that_was_migrated_is_destroyed_where_it_now_is(deployed, workspace):
    backend = "- group: two\n  terraform_backend: {type: local, configuration: {path: ../../moved.tfstate}}\n"
    deployed.create(CHAIN.replace("- group: two\n", backend), force=True)
    command = [terraform_path(), "init", "-migrate-state", "-force-copy"]
    subprocess.run(command, cwd=deployed.root / "two", env=workspace.environment, check=True)
    workspace.run("destroy", "site", "--auto-approve")
    assert json.loads((deployed.path / "moved.tfstate").read_text())["resources"] == []
    assert holding(deployed) == []


def test_a_change_of_backend_that_overwriting_does_not_compare_stops_deploy_and_destroy(created, workspace):
    backend = "- group: three\n  terraform_backend: {type: local, configuration: {workspace_dir: %s}}\n"
    created.create(CHAIN.replace("- group: three\n", backend % "old"), overwrite=True)
    workspace.run("deploy", "site", "--only", "three", "--auto-approve")
    created.create(CHAIN.replace("- group: three\n", backend % "new"), overwrite=True)
    for command in ("deploy", "destroy"):
        assert "-migrate-state" in workspace.run(command, "site", "--only", "three", "--auto-approve", status=1).stderr
    assert holding(created) == ["three"]


def test_outputs_that_the_state_no_longer_has_are_not_deployed(deployed, workspace):
    command = [terraform_path(), "destroy", "-auto-approve"]
    subprocess.run(command, cwd=deployed.root / "one", env=workspace.environment, check=True)
    assert "deploy `one` first" in workspace.run("deploy", "site", "--only", "two", "--auto-approve", status=1).stderr


def test_secrets_stay_hidden_and_sets_stay_sets(project, workspace):
    first = mirror("a", "text: hunter2", "outputs: [text, {name: text, sensitive: true}]")
    second = mirror("b", "text: $(a.text), num: $(vars.pin), words: '$([for k, v in vars.set : k])'", "outputs: OUT")
    variables = 'pin: $(sensitive(4711))\nset: $(toset(["x"]))'
    project.create(blueprint(first, second.replace("OUT", "[text, num, words]"), variables=variables))
    said = workspace.run("deploy", "site", typed="a\nd\na\n").stdout
    assert ("hunter2" in said, "4711" in said, 'words_b = ["x"]' in said) == (False, False, True)


def test_destroy_works_after_a_reference_was_added_and_never_deployed(deployed, workspace):
    deployed.create(CHAIN.replace("num: $(a.num)", "thing: $(a.labels)"), overwrite=True)
    workspace.run("destroy", "site", "--auto-approve")
    assert holding(deployed) == []


def test_a_failed_destroy_keeps_what_the_group_stands_on_and_robust_retries(project, workspace):
    project.write("stubborn/main.tf", MIRROR + STUBBORN)
    project.create(CHAIN.replace("id: b, source: ./mirror", "id: b, source: ./stubborn"))
    workspace.run("deploy", "site", "--auto-approve")
    project.write("marker", "")
    said = workspace.run("destroy", "site", "--auto-approve", status=1).stderr
    assert ("`b`: local-exec provisioner error" in said, "still in use" in said) == (True, True)
    assert holding(project) == ["one", "two"]
    project.write("marker", "")
    assert "Trying again" in workspace.run("destroy", "site", "--auto-approve", "--robust").stderr
    assert holding(project) == []


def test_state_in_a_backend_is_asked_for_too(project, workspace):
    backend = "- group: two\n  terraform_backend: {type: local, configuration: {path: ../../kept.tfstate}}\n"
    project.create(CHAIN.replace("- group: two\n", backend))
    workspace.run("deploy", "site", "--auto-approve", "--skip", "three")
    assert "still holds" in workspace.run("destroy", "site", "--only", "one", "--auto-approve", status=1).stderr
    workspace.run("destroy", "site", "--auto-approve")
    assert json.loads((project.path / "kept.tfstate").read_text())["resources"] == []


def test_the_instructions_work_with_plain_terraform(created, workspace):
    created.write("bin/clusterwright", f'#!/bin/sh\nexec {" ".join(workspace.command)} "$@"\n').chmod(0o755)
    (created.path / "bin/terraform").symlink_to(terraform_path())
    environment = workspace.environment | {"TF_CLI_ARGS_apply": "-auto-approve", "TF_CLI_ARGS_destroy": "-auto-approve"}
    environment["PATH"] = f"{created.path / 'bin'}{os.pathsep}{environment['PATH']}"
    by_hand = (created.root / "instructions.txt").read_text().partition("To deploy by hand:")[2]
    deploying, _, removing = by_hand.partition("To remove by hand:")
    subprocess.run(["sh", "-ec", deploying], cwd=created.path, env=environment, check=True)
    assert output(created, "two", "text_b") == "from ${a}"
    subprocess.run(["sh", "-ec", removing], cwd=created.path, env=environment, check=True)
    assert holding(created) == []


def test_outputs_can_travel_through_another_artifacts_directory(created, workspace):
    workspace.run("deploy", "site", "--only", "one", "--auto-approve", "-a", "shared")
    (created.root / "one/terraform.tfstate").unlink()  # as on a colleague's machine
    workspace.run("deploy", "site", "--only", "two", "--auto-approve", "-a", "shared")
    assert output(created, "two", "text_b") == "from ${a}"


def test_packer_builds_with_an_earlier_groups_output(project, workspace):
    project.write(
        "image/image.pkr.hcl",
        """
        variable "text" { type = string }
        source "file" "image" {
          content = var.text
          target  = "built.txt"
        }
        build { sources = ["source.file.image"] }
        """,
    )
    text = blueprint(mirror("a", "text: hello"), "- {id: p, source: ./image, kind: packer, use: [a]}")
    workspace.environment["PATH"] = f"{packer_path().parent}{os.pathsep}{workspace.environment['PATH']}"
    project.write("b.yaml", text)
    assert "not built" in workspace.run("deploy", "b.yaml", "--auto-approve", "--sandbox").stdout
    assert not list(project.path.rglob("built.txt"))
    workspace.run("deploy", "b.yaml", "--auto-approve")
    assert project.read("two/p/built.txt") == "hello"
    assert "Packer" in workspace.run("export-outputs", "site/two", status=1).stderr
    assert "no image is known" in workspace.run("destroy", "site", "--auto-approve").stdout


@pytest.mark.parametrize("program", ["terraform", "tofu"])
def test_text_reaches_terraform_as_it_was_typed(project, workspace, program):
    texts = ['"} evil {', "${file(x)} %{if} $${a}", "back\\slash\ttab\r\n", "EOT\n  EOT\nend\n", "東京 🚀", " \n\n"]
    listed = json.dumps(texts, ensure_ascii=False)
    thing = json.dumps(dict(zip(texts, texts, strict=True)), ensure_ascii=False)
    first = mirror("a", f"thing: {thing}", "outputs: [thing]")
    project.create(blueprint(first, mirror("b", more="use: [a], outputs: [words]"), variables=f"words: {listed}"))
    workspace.environment["CLUSTERWRIGHT_TERRAFORM"] = str(installed_path(program))
    workspace.run("deploy", "site", "--auto-approve")
    assert (output(project, "one", "thing_a"), output(project, "two", "words_b")) == (json.loads(thing), texts)


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ("", "gcloud auth application-default login"),
        ("terraform_providers: {}\nterraform_backend_defaults: {type: gcs, configuration: {bucket: }}", "no `bucket`"),
    ],
)
def test_a_real_deployment_that_cannot_start_says_why(project, workspace, top, words):
    project.create(blueprint(mirror("a"), top=top))
    assert words in workspace.run("deploy", "site", "--auto-approve", status=1).stderr
    assert not (project.root / "one/.terraform").exists()
