import re
from pathlib import Path

import pytest
from cloud_cases import nodeset
from hypothesis import given
from hypothesis import strategies as st

from clusterwright.checks.cloud import resources
from clusterwright.checks.cloud.findings import slip_of
from clusterwright.checks.cloud.images import image
from clusterwright.checks.cloud.machine_types import machine_type
from clusterwright.gcp.images import FAMILIES, Image
from clusterwright.gcp.locations import known_regions, regions_offering
from clusterwright.gcp.machines import known_machines
from clusterwright.gcp.tables import row
from clusterwright.preview.machines import vm_sets


def text_rules(rule):
    if isinstance(rule, dict):
        return {each for inner in rule.values() for each in text_rules(inner)}
    return {rule} if callable(rule) else set()


RULES = text_rules(
    {**resources.RESOURCES, "fact": resources.VMS_FACT, "grant": resources.rules_for("google_iam_member")}
)
PIECES = [
    "n2",
    "-",
    "/",
    "custom",
    "standard",
    "4",
    "9" * 30,
    "²",
    "٣",
    "10.0.0.0",
    "::",
    "projects",
    "global",
    "v4",
    "\n",
    ",",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(min_size=1, max_size=3), min_size=1, max_size=7).map("".join))
def test_every_rule_answers_for_any_text(text):
    for rule in RULES:
        fault = rule(text)
        assert fault is None or (fault.message and fault.hint)


def test_each_choice_that_a_rule_names_is_in_the_table():
    fields = re.findall(r'one_of\(\s*"([\w.]+)"', Path(resources.__file__).read_text(encoding="utf-8"))
    assert fields
    assert [field for field in fields if not row("choices", field)] == []


def test_what_the_tables_list_is_accepted():
    assert not any(map(machine_type, known_machines()))
    assert not any(image(f"{project}/{family}") for project, families in FAMILIES.items() for family in families)


def test_no_family_that_is_listed_as_current_is_also_retired():
    # Asked of another public project, since a family of its own project's list is taken to be current.
    assert Image("ml-images", "debian-11").retirement()
    assert not [name for names in FAMILIES.values() for name in names if Image("ml-images", name).retirement()]


def test_regions_offer_different_things():
    assert {"africa-south1", "us-west4"} < set(regions_offering("e2-small")) <= set(known_regions())
    assert regions_offering("h3-standard-88") == ("europe-west4", "northamerica-northeast1", "us-central1")
    assert regions_offering("name") == ()


@pytest.mark.parametrize(
    ("retired", "successor"),
    [
        ("projects/cloud-hpc-image-public/global/images/family/hpc-centos-7", "hpc-rocky-linux-8"),
        ("debian-cloud/debian-11-bullseye-arm64-v20240110", "debian-12-arm64"),
        ("schedmd-slurm-public/slurm-gcp-6-7-hpc-rocky-linux-8", "slurm-gcp-6-12-hpc-rocky-linux-8"),
    ],
)
def test_a_retired_image_names_its_successor(retired, successor):
    assert f"`{successor}`" in image(retired).hint


@pytest.mark.parametrize(
    ("word", "slipped"), [("debain-12", True), ("Debian-12", True), ("debian12", True), ("debian-13", False)]
)
def test_another_number_is_no_slip(word, slipped):
    assert bool(slip_of(word, ["debian-12"])) == slipped


def test_a_slurm_cluster_has_its_nodes_its_login_and_its_controller(project):
    sets = vm_sets(project.preview(nodeset("node_count_static: 2; node_count_dynamic_max: 5; enable_spot_vm: true")))
    found = [(vms.hardware.machine_type.text, vms.idle.number, vms.most.number, vms.hardware.spot.flag) for vms in sets]
    assert sorted(found) == [
        ("c2-standard-60", 2, 7, True),
        ("n2-standard-2", 1, 1, False),
        ("n2-standard-4", 1, 1, False),
    ]
