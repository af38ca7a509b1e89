"""Two things that want one mount point, one name or one network's private service access."""

import pytest
from across_support import NET, cluster, module, problems, said, vpc

DEFAULT = "partition_name: a, is_default: true"
RULE = "ingress_rules: [{name: web, source_ranges: [10.0.0.0/8], allow: [{protocol: tcp}]}]"


def filestore(name, point, more=""):
    return module(name, "filestore", "net", f"local_mount: {point}, {more}")


def share(name, point):
    return module(name, "share", "", f"local_mount: {point}, server_ip: nas, remote_mount: /x")


def two(kind, use="", settings=""):
    return NET + module("a", kind, use, settings) + module("b", kind, use, settings)


def partitions(first=DEFAULT, second="partition_name: b", on_first="", on_second=""):
    nodesets = module("n1", "nodeset", "net", on_first) + module("n2", "nodeset", "net", on_second)
    both = module("p1", "partition", "n1", first) + module("p2", "partition", "n2", second)
    return NET + nodesets + both + module("head", "controller", "net, p1, p2")


BOTH = NET + filestore("a", "/d") + filestore("b", "/d")
WRITTEN = "{server_ip: %s, remote_mount: /x, local_mount: %s, fs_type: %s}"
CASES = {
    "on a VM": (
        BOTH + filestore("c", "/c") + module("vm", "vm", "net, a, b, c"),
        "error mount-point at vm: b; see b: /d; see a: /d",
    ),
    "by default": (two("filestore", "net") + module("vm", "vm", "net, a, b"), "error mount-point at vm: b"),
    "spelt otherwise": (
        NET + filestore("a", "/d") + share("b", "//d/") + module("vm", "vm", "net, b, a"),
        "error mount-point at vm: a; see a: /d; see b: //d/",
    ),
    "one share twice": (NET + share("a", "/d") + share("b", "/d/") + module("vm", "vm", "net, a, b"),),
    "written out": (
        NET + cluster(on_nodes=f"network_storage: [{WRITTEN % ('a', '/d', 'nfs')}, {WRITTEN % ('b', '/d/', 'nfs')}]"),
        "error mount-point at nodes: /d/; see nodes: /d",
    ),
    "on a cluster": (BOTH + cluster(controller="net, a, b"), "error mount-point at head: b; see b: /d; see a: /d"),
    "a nodeset's hides the cluster's": (
        BOTH + cluster(nodes="net, b", controller="net, a"),
        "warning mount-point at nodes: b; see head: a; see a: /d; see b: /d",
    ),
    "one Filestore twice": (NET + filestore("a", "/home") + cluster(nodes="net, a", controller="net, a"),),
    "a home for the nodes alone": (
        NET + filestore("a", "/home") + cluster(nodes="net, a"),
        "warning mount-point at nodes: a; see head: head",
    ),
    "a misspelt type": (
        NET
        + module(
            "vm", "vm", "net", f"network_storage: [{WRITTEN % ('a', '/d', 'nsf')}, {WRITTEN % ('a', '/e', 'cifs')}]"
        ),
        "warning mount-type at vm: nsf",
    ),
    "default VM names": (two("vm", "net"), "error name-collision at b: b; see a: a"),
    "given VM names": (two("vm", "net", "name_prefix: x, instance_count: 3"), "error name-collision at b: x; see a: x"),
    "one name in two zones": (NET + module("a", "vm", "net") + module("b", "vm", "net", "zone: us-central1-b"),),
    "networks": (NET + module("b", "vpc") + module("vm", "vm", "b"), "error name-collision at b: b; see net: net"),
    "buckets": (two("bucket"), "error name-collision at b: b; see a: a"),
    "Filestores": (two("filestore", "net", "name: x"), "error name-collision at b: x; see a: x"),
    "accounts": (two("account", "", "name: x, project_roles: []"), "error name-collision at b: x; see a: x"),
    "firewall rules": (two("rules", "net", RULE), "error name-collision at b: web; see a: web"),
    "names with a random part": (two("script"),),
    "controllers": (NET + cluster() + module("b", "controller", "net"), "error name-collision at b: b; see head: head"),
    "like nodesets": (
        partitions(on_first="name: x", on_second="name: x"),
        "warning name-collision at n2: x; see n1: x",
    ),
    "one nodeset in two partitions": (partitions().replace("use: [n2]", "use: [n1]"),),
    "no default partition": (partitions("partition_name: a"), "warning no-default-partition at p1: p1; see head: head"),
    "a default in partition_conf": (partitions("partition_name: a, partition_conf: {default: 'yes'}"),),
    "two owners": (two("psa", "net"), "error service-access-owners at b: net; see a: a"),
    "two owners on an existing network": (
        module("old", "existing") + module("a", "psa", "old") + module("b", "psa", "old"),
        "error service-access-owners at b: old; see a: a",
    ),
    "an owner for each network": (vpc("x", 1) + vpc("y", 2) + module("a", "psa", "x") + module("b", "psa", "y"),),
}


@pytest.mark.parametrize("name", CASES)
def test_place(project, name):
    modules, *expected = CASES[name]
    assert said(project, modules) == expected


@pytest.mark.parametrize(
    ("modules", "start"),
    [
        (partitions(second="partition_name: b, is_default: true"), "error precondition at p2: true; see p1: true"),
        (partitions(second="partition_name: a"), "error precondition at p2: a; see p1: a"),
        (
            partitions(on_first="name: x", on_second="name: x, disk_size_gb: 90"),
            "error precondition at n2: x; see n1: x",
        ),
        (
            two("login", "net", "name_prefix: x") + module("c", "login", "net") + cluster(controller="net, a, b, c"),
            "error validation at b: x; see a: x",
        ),
    ],
    ids=["defaults", "partitions", "nodesets", "logins"],
)
def test_what_a_cluster_itself_refuses_is_shown_at_the_later_of_the_two(project, modules, start):
    (found,) = said(project, modules)
    assert found.startswith(start)


@pytest.mark.parametrize(("kind", "setting"), [("vm", "name_prefix"), ("controller", "slurm_cluster_name")])
def test_a_default_name_is_cured_by_a_setting_that_the_hint_names(project, kind, setting):
    (found,) = problems(project, two(kind, "net"))
    assert found.hint == f"give `b` a `{setting}` of its own"


@pytest.mark.parametrize(("type", "severity"), [("google_pubsub_topic", "error"), ("google_next_year", "warning")])
def test_names_collide_in_a_module_of_the_users_own(project, type, severity):
    project.write("own/main.tf", f'variable "name" {{}}\nresource "{type}" "this" {{\n  name = var.name\n}}\n')
    modules = "".join(
        module(each, "./own", "", f"name: {name}") for each, name in zip("abc", ("xxx", "yyy", "xxx"), strict=True)
    )
    assert said(project, modules) == [f"{severity} name-collision at c: xxx; see a: xxx"]
