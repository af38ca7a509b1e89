"""Settings of built-in modules that have no effect, or that would fail only at apply or at boot."""

import pytest
from across_support import NET, cluster, module, place, problems, said

from clusterwright.modules.library import LIBRARY
from clusterwright.modules.shelf import Shelf
from clusterwright.preview.programs import ModuleCode

SQL = "sql_instance_name: db, tier: db-g1-small"
SHARE = "remote_mount: /x"
RUNNER = "runners: [{type: shell, destination: a, %s}]"
STORAGE = "https://www.googleapis.com/auth/devstorage.read_only"


def one(kind, settings):
    return NET + module("it", kind, "net", settings)


def nodes(settings):
    return NET + cluster(on_nodes=settings)


def partition(settings):
    return NET + cluster(on_partition=f"is_default: true, {settings}")


def test_each_cancelled_setting_is_shown_at_its_key(project):
    modules = (
        module("net", "vpc", "", "enable_cloud_nat: false, ips_per_nat: 4")
        + module("vm", "vm", "net", "local_ssd_interface: SCSI, additional_persistent_disks: {size: 10}")
        + module("fs", "filestore", "net", "filestore_tier: REGIONAL, size_gb: 1024, zone: us-central1-b")
        + module("script", "script", "", "http_no_proxy: a, local_ssd_filesystem: {fs_type: xfs}")
        + module("robot", "account", "", "name: a, project_roles: [], org_id: '1'")
        + module("db", "sql", "net", f"{SQL}, query_insights: {{record_client_address: true}}")
        + module("old", "group5", "", "instance_template: mine, machine_type: n2-standard-2")
        + cluster(
            on_nodes="spot_instance_config: {termination_action: DELETE}, zone_target_shape: ANY, "
            "enable_oslogin: true, metadata: {enable-oslogin: 'FALSE'}",
            on_partition="is_default: true, suspend_time: 5, partition_conf: {SuspendTime: 9}",
            on_controller="backup_zone: us-central1-b, shielded_instance_config: {enable_vtpm: true}",
        )
    )
    assert [each.removeprefix("warning setting-cancelled at ") for each in said(project, modules)] == [
        "net: ips_per_nat; see net: enable_cloud_nat",
        "vm: local_ssd_interface",
        "vm: additional_persistent_disks",
        "fs: zone; see fs: filestore_tier",
        "script: http_no_proxy",
        "script: local_ssd_filesystem",
        "robot: org_id",
        "db: query_insights",
        "old: machine_type; see old: instance_template",
        "nodes: spot_instance_config",
        "nodes: zone_target_shape",
        "nodes: enable_oslogin; see nodes: metadata",
        "batch: suspend_time; see batch: partition_conf",
        "head: backup_zone",
        "head: shielded_instance_config",
    ]


def test_a_setting_that_takes_effect_or_that_a_variable_fills_is_left_alone(project):
    modules = nodes("enable_spot_vm: true, spot_instance_config: {termination_action: DELETE}")
    assert said(project, modules, variables="backup_zone: us-central1-b") == []


def test_facts_name_only_what_their_modules_declare():
    programs = {
        path.parent.name: ModuleCode(
            Shelf(), str(path.parent), "packer" if path.match("packer/*/*") else "terraform", "builtin"
        ).program
        for path in LIBRARY.glob("*/*/facts.hcl")
    }
    assert {name: program.flaws for name, program in programs.items() if program.flaws} == {}
    named = [
        (name, item.value)
        for name, program in programs.items()
        for address, block in program.blocks.items()
        if address[:2] == ("fact", "cancelled") and not block.for_each
        for item in (*block.arguments["settings"].expr.items, block.arguments["by"].expr)
    ]
    assert named
    assert [(name, setting) for name, setting in named if setting not in programs[name].variables] == []


@pytest.mark.parametrize(
    ("modules", "expected"),
    [
        (partition("partition_conf: {MaxTiem: 60}"), "error slurm-key at batch: MaxTiem"),
        (partition("partition_conf: {NextYearsKey: 1}"), "warning slurm-key at batch: NextYearsKey"),
        (partition("partition_conf: {maxtime: 2h, DefaultTime: '1-02:00'}"), "error slurm-value at batch: 2h"),
        (nodes("node_conf: {RealMemory: 4G, Weight: 5, Gres: null}"), "error slurm-value at nodes: 4G"),
        (one("script", RUNNER % "source: setup.sh"), "warning unstaged-file at it: setup.sh"),
        (one("controller", "slurm_conf_tpl: my.tpl"), "warning unstaged-file at it: my.tpl"),
        (one("controller", r'slurm_conf_tpl: "~\0"'), r'warning unstaged-file at it: "~\0"'),
        (one("script", RUNNER % "content: a, arg: b"), "error validation at it: arg"),
        (one("share", f"{SHARE}, server_ip: 10.0x.0.3"), "error validation at it: 10.0x.0.3"),
        (one("share", f"{SHARE}, server_ip: 'nas:/x'"), "error validation at it: 'nas:/x'"),
        (one("share", f"{SHARE}, server_ip: $controler"), "error validation at it: $controler"),
        (one("controller", "cloud_parameters: {private_data: [jobs, usres]}"), "error validation at it: usres"),
        (
            module("it", "vpc", "", "subnetworks: [{subnet_name: a, new_bits: -3}, {subnet_name: b, new_bits: 4}]"),
            "error validation at it: -3",
        ),
        (
            module(
                "it", "vpc", "", "subnetworks: [" + ", ".join(f"{{subnet_name: {n}, new_bits: 1}}" for n in "abc") + "]"
            ),
            "error validation at it: 1",
        ),
        (one("filestore", "mount_options: hard intr"), "error validation at it: hard intr"),
        (one("controller", "static_ips: [mine]"), "error validation at it: mine"),
        (one("controller", f"service_account_scopes: [{STORAGE}]"), f"error precondition at it: {STORAGE}"),
        (nodes("service_account_scopes: [logging-write]"), "error precondition at nodes: logging-write"),
        (nodes("maintenance_interval: WEEKLY"), "error validation at nodes: WEEKLY"),
        (nodes("instance_image: {project: debian-cloud, family: debian-12}"), "warning assertion at nodes: debian-"),
        (
            one("bucket", "lifecycle_rules: [{action: {type: Delete}, condition: {age: -1}}]"),
            "error validation at it: -1",
        ),
    ],
    ids=lambda each: "" if "\n" in each else each,
)
def test_place(project, modules, expected):
    (found,) = problems(project, modules)
    assert f"{found.severity} {found.code} at {place(found.span)}".startswith(expected)


def test_an_image_of_ones_own_may_have_slurm(project):
    assert said(project, nodes("instance_image: {project: demo-project, family: mine}")) == []
