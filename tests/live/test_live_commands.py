"""The commands as they run for a real project, against loopback, up to where Terraform would start."""

import json
import shutil

import pytest
from in_process import attempt
from live_support import site, vms

from clusterwright.diagnostics import Refused, UserError

OWN_VM = """
    resource "google_compute_instance" "it" {
      name         = "it"
      machine_type = var.size
    }
    variable "size" {}
"""


@pytest.fixture
def run(live, workspace, monkeypatch):
    monkeypatch.chdir(workspace.path)
    monkeypatch.setattr("os.environ", workspace.environment | live.environment)
    monkeypatch.setattr("clusterwright.deploy.deploying.deploy", lambda *_: ({}, ["one"]))
    return attempt


def test_only_cloud_and_deploy_ask(live, run):
    live.project.write("b.yaml", site(vms("name_prefix: a")))
    live.quotas(N2_CPUS=0)
    assert (run("check", "b.yaml").status, run("create", "b.yaml", "-o", "out").status, live.requests) == (0, 0, [])

    checked = run("check", "b.yaml", "--cloud", "--format", "json")
    assert checked.status == 1
    assert '"code": "quota"' in json.dumps(json.loads(checked.stdout))
    assert isinstance(run("deploy", "b.yaml").failure, Refused)
    assert not live.project.root.exists()
    assert run("deploy", "b.yaml", "--skip-validators", "test_quota_availability").status == 0


def test_a_folder_is_checked_from_its_own_copies(live, run):
    live.project.write("own/main.tf", OWN_VM)
    live.project.write("b.yaml", site("- {id: own, source: ./own, settings: {size: n2-standard-4}}\n"))
    assert run("create", "b.yaml").status == 0
    shutil.rmtree("own")
    live.quotas(N2_CPUS=0)

    refused = run("deploy", "site")
    assert isinstance(refused.failure, UserError)
    assert "expanded_blueprint.yaml" in refused.stderr and "size: n2-standard-4" in refused.stderr
    warned = run("deploy", "site", "-l", "warning")
    assert (warned.status, "[quota]" in warned.stderr) == (0, True)
    assert "[quota]" not in run("deploy", "site", "--skip-validators", "test_quota_availability").stderr
    misspelt = run("deploy", "site", "--skip-validators", "test_quota_availabilty").stderr
    assert "[quota]" in misspelt and "did you mean `test_quota_availability`?" in misspelt


def test_a_finding_does_not_quote_a_secret(live, run):
    image = "instance_image: {project: lab, name: $(vars.image_token)}"
    live.project.write("b.yaml", site(vms(image), variables="image_token: hunter2-hunter2"))
    live.refuse("/images/*", 404, "notFound")
    said = run("check", "b.yaml", "--cloud", "--format", "json").stdout
    assert "(sensitive)" in said and "hunter2" not in said
