"""A mistake in a built-in module's settings is reported once, at the text to edit."""

import pytest
from blueprints import blueprint
from cloud_cases import NETWORK, VARIABLES, module, nodeset, verdicts, vm

T4 = "guest_accelerator: [{type: nvidia-tesla-t4, count: 1}]"
CLOSE = "placement_policy: {collocation: COLLOCATED, max_distance: 1}"


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ("machine_type: c2-standard-64", "warning machine-type c2-standard-64"),
        ("machine_type: N2_standard_2", "error machine-type N2_standard_2"),
        ("machine_type: n2-custom-3-4096", "error custom-machine n2-custom-3-4096"),
        ("zone: us-central1-z", "warning zone us-central1-z"),
        ("disk_type: pd-sdd", "warning disk-type pd-sdd"),
        ("disk_type: local-ssd", "error disk-type local-ssd"),
        ("machine_type: e2-small; disk_type: hyperdisk-balanced", "error disk-type hyperdisk-balanced"),
        ("machine_type: c4d-standard-4; disk_type: pd-ssd", "warning disk-type pd-ssd"),
        ("disk_size_gb: 5", "error disk-size 5"),
        ("disk_size_gb: 15", "warning disk-size 15"),
        ("additional_persistent_disks: {count: 1, type: hyperdisk-throughput, size: 99}", "error disk-size 99"),
        ("machine_type: c2-standard-60; local_ssd_count: 2", "error local-ssd 2"),
        ("machine_type: c3-standard-4; local_ssd_count: 1", "error local-ssd 1"),
        ("machine_type: c3-standard-8-lssd; local_ssd_count: 1", "warning local-ssd 1"),
        (f"machine_type: n2-standard-4; {T4}", "error gpu n2-standard-4"),
        (f"machine_type: n1-standard-64; {T4}", "error gpu n1-standard-64"),
        (f"machine_type: n1-standard-4; {T4.replace('1}', '3}')}", "error gpu 3"),
        (f"machine_type: n1-standard-4; {T4.replace('tesla-t4', 'l4')}", "error gpu nvidia-l4"),
        (f"machine_type: n1-standard-4; {T4.replace('tesla-', '')}", "warning gpu nvidia-t4"),
        ("machine_type: n2-standard-4; bandwidth_tier: tier_1_enabled", "error machine-feature n2-standard-4"),
        ("min_cpu_platform: AMD Milan", "error machine-feature AMD Milan"),
        ("min_cpu_platform: Cascade Lake", "warning machine-feature Cascade Lake"),
        ("machine_type: e2-standard-4; on_host_maintenance: TERMINATE", "error maintenance TERMINATE"),
        ("machine_type: e2-small; placement_policy: {collocation: COLLOCATED}", "error placement e2-small"),
        (f"instance_count: 23; {CLOSE}", "error placement 23"),
        (f"machine_type: n2-standard-4; {CLOSE}", "error placement 1"),
        (f"on_host_maintenance: MIGRATE; {CLOSE}", "error placement MIGRATE"),
        ("labels: {Team: physics}", "error label Team"),
        ("labels: {team: Physics}", "error label Physics"),
        ("tags: [good, Not_Good]", "error resource-name Not_Good"),
        ("metadata: {a.b: c}", "error metadata a.b"),
        ("service_account_email: robot", "error access robot"),
        ("service_account_email: a@p.aim.gserviceaccount.com", "warning access a@p.aim.gserviceaccount.com"),
        ("service_account_scopes: [cloud-platfrom]", "warning access cloud-platfrom"),
        ("reservation_name: Held", "error resource-name Held"),
        ("instance_image: {project: centos-cloud, family: centos-7}", "warning retired-image centos-7"),
        ("instance_image: {project: debian-cloud, family: debain-12}", "warning image debain-12"),
        ("instance_image: {project: debian-clod, family: debian-12}", "warning image debian-clod"),
        ("instance_image: {project: debian-cloud, family: debian-12-arm64}", "error image debian-12-arm64"),
        ("subnetwork_self_link: $(net.network_self_link)", "error link $(net.network_self_link)"),
    ],
)
def test_a_vm(project, settings, verdict):
    assert verdicts(project, vm(settings)) == [verdict]


@pytest.mark.parametrize(
    "settings",
    [
        f"instance_count: 22; {CLOSE}",
        f"machine_type: custom-10-9216; {T4}; local_ssd_count: 3",
        "machine_type: e2-custom-small-2048; spot: true",
        "machine_type: n2-custom-4-65536-ext; labels: {équipe: 物理}",
        "machine_type: a3-megagpu-8g; local_ssd_count: 16",
        "machine_type: t2a-standard-4; instance_image: {project: our-images, family: centos-7}",
        "zone: us-central1-ai1a; instance_image: {project: debian-cloud, family: debian-14}",
    ],
)
def test_a_sound_vm_passes(project, settings):
    assert verdicts(project, vm(settings)) == []


def test_next_years_machine_gets_one_warning_whatever_it_is_given(project):
    text = vm(f"machine_type: c9-standard-16; disk_type: pd-standard; local_ssd_count: 3; {T4}; {CLOSE}")
    assert verdicts(project, text) == ["warning machine-type c9-standard-16"]


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ("machine_type: n2-standrad-4", "warning machine-type n2-standrad-4"),
        ("machine_type: n2-standard-4; placement_max_distance: 2", "error placement 2"),
        ("machine_type: n2-standard-4; enable_confidential_vm: true", "error machine-feature n2-standard-4"),
        ("zones: [us-central1-b, us-central1-q]", "warning zone us-central1-q"),
        ("labels: {Team: a}", "error label Team"),
        ("additional_disks: [{disk_name: Work}]", "error resource-name Work"),
        (
            "additional_networks: [{subnetwork: $(net.subnetwork_self_link)}]",
            "error interface $(net.subnetwork_self_link)",
        ),
    ],
)
def test_nodes_that_terraform_never_makes(project, settings, verdict):
    assert verdicts(project, nodeset(settings)) == [verdict]


def test_an_address_must_lie_in_its_subnetwork(project):
    text = nodeset("node_count_static: 1", controller="static_ips: [10.200.0.5]")
    assert verdicts(project, text) == ["error ip-address 10.200.0.5"]


@pytest.mark.parametrize(
    ("source", "settings", "verdict"),
    [
        ("file-system/filestore", "filestore_tier: ZONAL; size_gb: 1100", "warning capacity 1100"),
        ("file-system/filestore", "reserved_ip_range: 10.9.0.1/29", "error ip-address 10.9.0.1/29"),
        ("database/slurm-cloudsql-federation", "sql_instance_name: a; tier: db-g1-smal", "warning sql-tier db-g1-smal"),
        (
            "database/slurm-cloudsql-federation",
            "sql_instance_name: a; tier: db-g1-small; edition: ENTERPRISE_PLUS",
            "error sql-tier ENTERPRISE_PLUS",
        ),
        ("project/service-account", "name: a; project_roles: [storage.admn]", "warning access storage.admn"),
        ("project/service-enablement", "gcp_service_list: [fiel.googleapis.com]", "warning access fiel.googleapis.com"),
        ("file-system/cloud-storage-bucket", "region: us-centrall", "error region us-centrall"),
    ],
)
def test_other_modules(project, source, settings, verdict):
    use = "net" if "filestore" in source or "sql" in source else ""
    assert verdicts(project, blueprint(NETWORK + module(source, settings, use), variables=VARIABLES)) == [verdict]


@pytest.mark.parametrize(
    ("region", "zone", "verdict"),
    [
        ("us-east1", "us-central1-a", "error zone-in-region us-central1-a"),
        ("us-cental1", "us-central1-a", "error zone-in-region us-cental1"),
        ("us-central1-b", "us-central1-a", "error region us-central1-b"),
        ("europe-west99", "europe-west99-a", "warning region europe-west99"),
    ],
)
def test_the_variables_region_and_zone(project, region, zone, verdict):
    assert verdicts(project, blueprint(NETWORK, variables=f"project_id: p\nregion: {region}\nzone: {zone}")) == [
        verdict
    ]


def test_a_file_systems_zone_is_blamed_and_not_the_tier_that_asks_for_one(project):
    modules = NETWORK + module("file-system/filestore", "filestore_tier: BASIC_HDD")
    text = blueprint(modules, variables=VARIABLES.removesuffix("-a"))
    assert verdicts(project, text) == ["error zone us-central1"]


def test_a_machine_that_the_region_lacks(project):
    text = vm("machine_type: h3-standard-88", variables=VARIABLES.replace("central1", "west2"))
    assert verdicts(project, text) == ["warning not-offered h3-standard-88"]


def test_a_value_from_a_variable_is_reported_at_the_variable(project):
    text = vm("machine_type: $(vars.big); instance_count: 50", variables=f"{VARIABLES}\nbig: c2-standard-64")
    [found] = project.problems(text)
    assert text.splitlines()[found.span.line - 1] == "  big: c2-standard-64"
    assert "c2-standard-60" in found.hint


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ({}, ["error local-ssd 2", "warning disk-type ssd"]),
        ({"skip_validators": ["local-ssd"]}, ["warning disk-type ssd"]),
        ({"skip_validators": ["test_disk_type_in_zone"]}, ["error local-ssd 2"]),
        ({"validation_level": "WARNING"}, ["warning local-ssd 2", "warning disk-type ssd"]),
        ({"validation_level": "IGNORE"}, []),
    ],
)
def test_a_stale_rule_can_be_passed(project, overrides, expected):
    assert verdicts(project, vm("local_ssd_count: 2; disk_type: ssd"), **overrides) == expected
