"""A folder in the layout that Cluster Toolkit writes, over local modules."""

import json

import pytest
from blueprints import MIRROR, blueprint, mirror

from clusterwright.diagnostics import UserError
from clusterwright.folder.state import holds_resources

EXPANDED = """
blueprint_name: old
ghpc_version: v1.95.0
validation_level: 1
vars:
  deployment_name: site
  labels:
    ghpc_blueprint: old
    ghpc_deployment: ((var.deployment_name))
deployment_groups:
  - group: one
    terraform_backend: {type: "", configuration: {}}
    modules:
      - source: ./mirror
        kind: terraform
        id: a
        outputs:
          - {name: text, description: Automatically-generated output, sensitive: true}
        settings:
          labels: ((var.labels))
          text: hello
  - group: two
    modules:
      - source: ./mirror
        kind: terraform
        id: b
        use: [a]
        outputs:
          - name: text
        settings:
          labels: ((var.labels))
          text: ((module.a.text))
"""
CALL = 'module "{}" {{\n  source = "./modules/mirror-1f2e"\n  labels = var.labels\n  text   = {}\n}}\n'
LABELS = 'variable "labels" {\n  type = any\n}\n'
FILES = {
    "instructions.txt": "Advanced Deployment Instructions\n",
    ".gitignore": "*.tfstate\n",
    ".ghpc/artifacts/expanded_blueprint.yaml": EXPANDED,
    ".ghpc/artifacts/DO_NOT_MODIFY_THIS_DIRECTORY": "Managed by the tool.\n",
    "one/main.tf": CALL.format("a", '"hello"'),
    "one/variables.tf": LABELS,
    "one/outputs.tf": 'output "text_a" {\n  value     = module.a.text\n  sensitive = true\n}\n',
    "two/main.tf": CALL.format("b", "var.text_a"),
    "two/variables.tf": LABELS + 'variable "text_a" {\n  type = any\n}\n',
    "two/outputs.tf": 'output "text_b" {\n  value = module.b.text\n}\n',
}
IN_EACH_GROUP = {
    "terraform.tfvars": 'labels = {\n  ghpc_blueprint  = "old"\n  ghpc_deployment = "site"\n}\n',
    "versions.tf": 'terraform {\n  required_version = ">= 1.2"\n}\n',
    "modules/mirror-1f2e/main.tf": MIRROR,
}
OURS = blueprint(mirror("a"))


@pytest.fixture
def theirs(project):
    files = FILES | {f"{group}/{name}": text for group in ("one", "two") for name, text in IN_EACH_GROUP.items()}
    return {project.write(f"site/{name}", text.encode()): text for name, text in files.items()}


def test_it_is_planned_deployed_and_destroyed_as_it_is_and_overwritten_only_when_empty(theirs, project, workspace):
    assert "  a: 1 to add\n" in workspace.run("plan", "site").stdout
    assert 'text_b = "hello"' in workspace.run("deploy", "site", "--auto-approve").stdout
    assert "Nothing to do" in workspace.run("plan", "site", "--detailed-exitcode").stdout
    with pytest.raises(UserError, match="`one` and `two` may hold resources") as refusal:
        project.create(OURS, force=True)
    assert "deployment_name=NEW" in refusal.value.hint
    workspace.run("destroy", "site", "--auto-approve")
    assert not any(holds_resources(project.root / group) for group in ("one", "two"))
    assert {path: path.read_text() for path in theirs} == theirs
    assert project.read(".ghpc/logs/.gitignore") == "*"

    mine = project.write("site/notes/todo.txt", "mine")
    with pytest.raises(UserError, match="already exists"):
        project.create(OURS)
    (warning,) = project.create(OURS, overwrite=True)
    (kept,) = project.root.glob(".ghpc/replaced/gcluster-*")
    assert str(kept) in warning
    assert json.loads((kept / "two/terraform.tfstate").read_text())["resources"] == []
    assert (mine.exists(), (project.root / "one/outputs.tf").exists()) == (True, False)


def test_one_with_a_remote_state_is_taken_to_hold_resources(theirs, project):
    project.write("site/two/main.tf", 'terraform {\n  backend "gcs" {\n    bucket = "b"\n  }\n}\n')
    with pytest.raises(UserError, match="`two` may hold resources"):
        project.create(OURS, force=True)
