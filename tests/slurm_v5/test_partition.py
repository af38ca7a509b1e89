"""What a partition hands the controller. It creates nothing, so a plan shows all of it."""

import itertools

import pytest
from blueprints import blueprint
from library_support import Calls

REGION = [f"us-central1-{letter}" for letter in "abcf"]
A, B, C, F = REGION
GROUP = {
    "group_name": "g",
    "project": "demo-project",
    "node_count_static": 0,
    "node_count_dynamic_max": 2,
    "node_conf": {},
    "instance_template": None,
    "reservation_name": "",
    "maintenance_interval": "",
    "vm": {"machine_type": "n2-standard-2"},
}
STATIC = GROUP | {"group_name": "s", "node_count_static": 1}
ZONE_SETTINGS = {
    f"zones{index}": {"zone": zone, "zone_policy_allow": allow, "zone_policy_deny": deny}
    for index, (zone, allow, deny) in enumerate(itertools.product([None, A], [[], [B], [A, B]], [[], [A], [B, F]]))
}
OTHERS = {
    "listed": {"zone": A, "zones": [B]},
    "listed_with_policies": {"zone": A, "zones": [B, F], "zone_policy_allow": [C], "zone_policy_deny": [F]},
    "static": {"node_groups": [GROUP, STATIC]},
    "static_shared": {"node_groups": [STATIC], "partition_conf": {"oversubscribe": "YES"}},
}
REFUSED = {
    "empty": ({"node_groups": []}, "schedmd-slurm-gcp-v5-node-group"),
    "same_names": ({"node_groups": [GROUP, GROUP]}, "Give each its own `name`"),
    "bad_name": ({"partition_name": "Big one"}, "lower-case letters and digits"),
    "far_zone": ({"zone": "europe-west4-a"}, "has no zone europe-west4-a"),
    "misspelt_denial": ({"zone_policy_deny": ["us-central-a"]}, "has no zone us-central-a"),
    "all_denied": ({"zones": [B], "zone_policy_deny": [B]}, "every one of zones"),
    "wide_reservation": ({"node_groups": [GROUP | {"reservation_name": "r"}]}, "a reservation is in one zone"),
}


def calls(workspace, settings):
    module = "schedmd-slurm-gcp-v5-partition"
    return Calls(workspace, {name: (module, {"node_groups": [GROUP]} | given) for name, given in settings.items()})


@pytest.fixture(scope="module")
def partition(shared_workspace):
    plan = calls(shared_workspace, ZONE_SETTINGS | OTHERS).plan()
    return lambda name: plan.outputs(name)["partition"]


@pytest.mark.parametrize("name", ZONE_SETTINGS)
def test_the_zones_that_nodes_may_use(partition, name):
    zone, allow, deny = ZONE_SETTINGS[name].values()
    (nodeset,) = partition(name)["nodesets"]
    later = {*REGION, "us-central1-new"}
    usable = set(nodeset["zones"] or later) - set(nodeset["denied_zones"])
    assert usable == ({zone} if zone and not allow and not deny else later - set(deny))
    assert set(nodeset["preferred_zones"]) == set(allow) - set(deny)


def test_zones_adds_to_zone_and_still_limits_a_policy(partition):
    assert partition("listed")["nodesets"][0]["zones"] == [A, B]
    assert partition("listed_with_policies")["nodesets"][0]["zones"] == [B, C]


def test_beside_static_nodes_a_job_has_whole_nodes_and_their_vms_stay(partition):
    found = [partition(name)["settings"] for name in ("listed", "static", "static_shared")]
    assert [(each["exclusive"], each["conf"]) for each in found] == [
        (True, {}),
        (False, {"OverSubscribe": "EXCLUSIVE"}),
        (False, {"oversubscribe": "YES"}),
    ]


def test_settings_that_cannot_work_are_refused(workspace):
    errors = calls(workspace, {name: settings for name, (settings, _) in REFUSED.items()}).errors()
    assert {name: words in "".join(errors[name]) for name, (_, words) in REFUSED.items()} == dict.fromkeys(
        REFUSED, True
    )


@pytest.mark.parametrize(("setting", "advice"), [("machine_type", "set it"), ("disable_smt", "set enable_smt")])
def test_a_node_setting_is_sent_to_the_node_group(project, setting, advice):
    _, report = project.expand(
        blueprint(
            "  - id: part\n    source: community/modules/compute/schedmd-slurm-gcp-v5-partition\n"
            f"    settings: {{partition_name: p, project_id: p, region: r, {setting}: x}}\n"
        )
    )
    (error,) = (found for found in report if found.code == "removed-setting")
    assert f"{advice} on a schedmd-slurm-gcp-v5-node-group" in f"{error.message} {error.hint}"
