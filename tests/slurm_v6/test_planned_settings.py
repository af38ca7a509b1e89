"""The other shapes of a cluster, planned together."""

import os

import pytest
from library_support import SUBNETWORK, Calls
from workspace import Workspace

from clusterwright.modules.library import LIBRARY

NODESET, TPU, LOGIN, CONTROLLER = (
    f"schedmd-slurm-gcp-v6-{name}" for name in ("nodeset", "nodeset-tpu", "login", "controller")
)
ACCOUNT = "shared@demo-project.iam.gserviceaccount.com"
DATABASE = {"server_ip": "10.1.2.3", "user": "slurm", "password": "secret", "db_name": "accounts"}
ATTACHMENT = "projects/demo-project/regions/us-central1/networkAttachments/nodes"
VM = {"machine_type": "n2-standard-2"}
RESERVED = {"region": "us-central1", "zones": ["us-central1-a"], "static": 0, "dynamic": 1, "vm": VM}

CALLS = {
    "pair": (
        CONTROLLER,
        {
            "enable_backup_controller": True,
            "create_bucket": False,
            "bucket_name": "site",
            "slurm_bucket_kms_key": "bucket-key",
            "zone": "us-central1-a",
            "backup_zone": "us-central1-f",
            "service_account_email": ACCOUNT,
            "cloudsql": DATABASE | {"user_managed_replication": [{"location": "us-east1", "kms_key_name": "key"}]},
            "network_storage": [
                {"server_ip": "nas", "remote_mount": "/q", "local_mount": "/var/spool/slurm/", "fs_type": "nfs"}
            ],
            "login_nodes": [
                {
                    "group_name": "login",
                    "project": "demo-project",
                    "num_instances": 1,
                    "static_ips": ["10.0.0.9"],
                    "vm": VM | {"service_account_email": ACCOUNT},
                }
            ],
        },
    ),
    "apart": (
        CONTROLLER,
        {
            "controller_project_id": "control",
            "controller_network_attachment": ATTACHMENT,
            "controller_state_disk": None,
            "static_ips": ["10.0.0.5"],
            "subnetwork_stack_type": "IPV4_IPV6",
            "enable_controller_public_ips": True,
            "enable_confidential_vm": True,
            "machine_type": "n2d-standard-32",
            "bandwidth_tier": "tier_1_enabled",
            "preemptible": True,
            "disk_auto_delete": False,
            "nodeset": [RESERVED | {"name": "a"}],
        },
    ),
    "future": (NODESET, {"future_reservation": "soon"}),
    "close": (NODESET, {"placement_max_distance": 2, "accelerator_topology": "1x72", "reservation_name": "held"}),
    "slice": (TPU, {"accelerator_config": {"version": "v4", "topology": "2x2x4"}, "tf_version": "2.15.0"}),
    "addressed": (LOGIN, {"name_prefix": "Front_Door", "static_ips": ["10.0.0.5", "10.0.0.6"]}),
}


LATE = """
resource "terraform_data" "account" {}

module "late" {
  source                = "%s"
  project_id            = "demo-project"
  deployment_name       = "late"
  region                = "us-central1"
  subnetwork_self_link  = "%s"
  cloudsql              = { server_ip = terraform_data.account.id, user = "a", password = "b", db_name = "c" }
  service_account_email = terraform_data.account.id
  create_bucket         = false
  bucket_name           = terraform_data.account.id
}
"""


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("planned")) as workspace:
        source = os.path.relpath(LIBRARY / "scheduler" / CONTROLLER, workspace.path)
        workspace.write("late.tf", LATE % (source, SUBNETWORK))
        return Calls(workspace, CALLS).plan()


def test_a_backup_controller_is_a_group_of_two_with_reserved_addresses_and_no_state_disk(plan):
    group = plan.one("pair", "compute_region_instance_group_manager")
    assert group["distribution_policy_zones"] == ["us-central1-a", "us-central1-f"]
    assert group["update_policy"][0]["type"] == "OPPORTUNISTIC"
    for kind in ("compute_region_per_instance_config", "compute_address"):
        assert [each["name"] for each in plan.all("pair", kind)] == ["lab-controller-0", "lab-controller-1"]
    login = plan.one("pair", "compute_instance")
    assert (login["name"], login["zone"]) == ("lab-login-001", "us-central1-a")
    assert login["network_interface"][0]["network_ip"] == "10.0.0.9"
    assert len(plan.all("pair", "compute_disk")) == 1


def test_a_given_account_reads_the_secret_and_draws_a_warning_if_logins_share_it(plan):
    assert plan.all("pair", "service_account") == plan.all("pair", "project_iam_member") == []
    assert plan.one("pair", "secret_manager_secret_iam_binding")["members"] == [f"serviceAccount:{ACCOUNT}"]
    (replica,) = plan.one("pair", "secret_manager_secret")["replication"][0]["user_managed"][0]["replicas"]
    assert replica == {"location": "us-east1", "customer_managed_encryption": [{"kms_key_name": "key"}]}
    assert "module.pair.module.controller.check.password_stays_on_the_controller" in plan.failed_checks()


def test_an_account_and_a_bucket_may_be_unknown_until_apply(plan):
    assert plan.all("late", "service_account") == []
    assert len(plan.all("late", "secret_manager_secret")) == len(plan.all("late", "storage_bucket_iam_member")) == 1


def test_a_controller_in_another_project_leaves_only_the_templates_with_the_nodes(plan):
    vm, disk = plan.one("apart", "compute_instance"), plan.one("apart", "compute_disk")
    assert vm["project"] == disk["project"] == plan.one("apart", "storage_bucket")["project"] == "control"
    assert plan.one("apart", "compute_instance_template")["project"] == "demo-project"
    first, second = vm["network_interface"]
    assert (first["network_ip"], first["stack_type"], len(first["access_config"])) == ("10.0.0.5", "IPV4_IPV6", 1)
    assert second["network_attachment"] == ATTACHMENT
    assert plan.all("apart", "compute_address") == []

    assert (vm["zone"], disk["deletion_policy"]) == ("us-central1-b", "ABANDON")
    assert vm["confidential_instance_config"][0]["confidential_instance_type"] == "SEV"
    assert vm["network_performance_config"] == [{"total_egress_bandwidth_tier": "TIER_1"}]
    assert (vm["scheduling"][0]["provisioning_model"], vm["scheduling"][0]["on_host_maintenance"]) == (
        "SPOT",
        "TERMINATE",
    )


def test_a_users_bucket_is_neither_owned_nor_has_its_readers_overwritten(plan):
    assert plan.all("pair", "storage_bucket") == plan.all("pair", "storage_bucket_iam_binding") == []
    config = plan.one("pair", "storage_bucket_object")
    assert (config["bucket"], config["name"], config["kms_key_name"]) == (
        "site",
        "lab-files/cluster.json",
        "bucket-key",
    )
    grant, _ = plan.all("pair", "storage_bucket_iam_member")
    # The sandbox's existing buckets lack uniform access.
    assert (grant["role"], grant["condition"]) == ("roles/storage.legacyObjectReader", [])
    assert "module.pair.module.cluster.module.access.check.uniform_access" in plan.failed_checks()


def test_defaults_follow_the_other_settings(plan):
    assert plan.outputs("future")["nodeset"]["placement"] is False
    close = plan.outputs("close")["nodeset"]
    assert [close[key] for key in ("placement", "max_distance", "accelerator_topology", "reservation")] == [
        True,
        2,
        "1x72",
        "held",
    ]
    tpu = plan.outputs("slice")["nodeset_tpu"]
    assert (tpu["dynamic"], tpu["accelerator_config"]["version"]) == (4, "V4")
    assert tpu["docker_image"].endswith(":tf-2.15.0")
    (login,) = plan.outputs("addressed")["login_nodes"]
    assert (login["group_name"], login["num_instances"]) == ("front-door", 2)
