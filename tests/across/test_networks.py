"""What cannot be reached, and addresses that do not fit."""

from ipaddress import IPv4Network
from itertools import combinations

import pytest
from across_support import NET, cluster, module, problems, said, vpc
from blueprints import Project
from hypothesis import given, settings
from hypothesis import strategies as st

TWO = vpc("net", 1) + vpc("far", 2)
EUROPE = "region: europe-west4, zone: europe-west4-a"
SQL = "sql_instance_name: db, tier: db-g1-small"
NO_NAT, NO_IAP = (module("net", "vpc", "", f"{each}: false") for each in ("enable_cloud_nat", "enable_iap_ssh_ingress"))
OFFICE = module("net", "vpc", "", "enable_iap_ssh_ingress: false, allowed_ssh_ip_ranges: [203.0.113.0/24]")
DOCKER = module("script", "script", "", "docker: {enabled: true}")
PRIVATE = "disable_public_ips: true"
IAP = "{name: iap, ranges: [35.235.240.0/20], target_tags: [door], allow: [{protocol: tcp, ports: [20-25]}]}"
TAGGED = module("net", "vpc", "", f"enable_iap_ssh_ingress: false, firewall_rules: [{IAP}]")
DENY = "firewall_rules: [{name: shut, priority: %d, ranges: [0.0.0.0/0], deny: [{protocol: tcp, ports: [22]}]}]"


def vm(use="net", settings=""):
    return module("vm", "vm", use, settings)


def filestore(use="net", settings=""):
    return module("fs", "filestore", use, settings)


CASES = {
    "a file system": (
        TWO + filestore("far") + vm("net, fs"),
        "error other-network at vm: fs; see fs: far; see vm: net",
    ),
    "a VM with no network": (NET + filestore() + vm("fs"), "error other-network at vm: fs; see fs: net; see vm: vm"),
    "a cluster's file system": (
        TWO + filestore("far") + cluster(controller="net, fs"),
        "error other-network at head: fs; see fs: far; see head: net",
    ),
    "by a second interface": (
        TWO + filestore("far") + cluster("net, fs", "additional_networks: $(far.instance_additional_networks)"),
    ),
    "networks that may be connected": (
        module("x", "existing", "", "network_name: x") + module("y", "existing") + filestore("y") + vm("x, fs"),
        "warning other-network at vm: fs; see fs: y; see vm: x",
    ),
    "a database": (
        TWO + module("db", "sql", "far", SQL) + cluster(controller="net, db"),
        "error other-network at head: db; see db: far; see head: net",
    ),
    "a nodeset, and not its mounts too": (
        TWO + filestore() + cluster("far", controller="net, fs"),
        "error other-network at nodes: far; see head: net",
    ),
    "a controller that is alone": (
        TWO + module("door", "login", "net") + cluster(controller="far, door"),
        "error other-network at head: far; see nodes: net",
    ),
    "a v5 partition with no network": (
        NET
        + module("nodes", "group5")
        + module("batch", "partition5", "nodes", "partition_name: p, is_default: true")
        + module("head", "controller5", "net, batch"),
        "error other-network at batch: batch; see head: net",
    ),
    "exports": (
        NET + filestore("net", "nfs_export_options: [{ip_ranges: [192.168.0.0/24]}]") + vm("net, fs"),
        "error not-exported at fs: 192.168.0.0/24; see vm: net",
    ),
    "exports that fit": (NET + filestore("net", "nfs_export_options: [{ip_ranges: [10.0.0.0/9]}]") + vm("net, fs"),),
    "no service access": (
        NET + filestore("net", "connect_mode: PRIVATE_SERVICE_ACCESS"),
        "error service-access-missing at fs: PRIVATE_SERVICE_ACCESS; see net: net",
    ),
    "service access": (NET + module("psa", "psa", "net") + filestore("net, psa"),),
    "region": (NET + vm("net", EUROPE), "error subnetwork-region at vm: europe-west4-a; see vm: net"),
    "a nodeset's region": (
        module("net", "existing") + cluster(on_nodes=EUROPE),
        "error subnetwork-region at nodes: europe-west4; see nodes: net",
    ),
    "the network's region": (
        module("net", "vpc", "", "region: europe-west4") + vm(),
        "error subnetwork-region at net: europe-west4; see vm: net; see zone: us-central1-a",
    ),
    "a database's region": (
        NET + module("db", "sql", "net", f"{SQL}, region: europe-west4"),
        "error subnetwork-region at db: europe-west4; see db: net",
    ),
    "no subnetwork": (
        NET + vm("", "network_self_link: $(net.network_self_link)"),
        "error subnetwork-network at vm: vm",
    ),
    "another's subnetwork": (
        TWO + vm("net", "subnetwork_self_link: $(far.subnetwork_self_link)"),
        "error subnetwork-network at vm: $(far.subnetwork_self_link); see vm: net",
    ),
    "waiting in the wrong zone": (
        NET + vm("net", "zone: us-central1-b") + module("wait", "wait", "", "instance_names: $(vm.name)"),
        "error awaited-elsewhere at wait: $(vm.name); see vm: us-central1-b",
    ),
    "a range for services": (
        NET + module("psa", "psa", "net", "address: 10.0.0.0"),
        "error range-overlap at psa: 10.0.0.0; see net: net",
    ),
    "one range in two networks": (TWO + filestore("net", "reserved_ip_range: 10.2.0.0/29"),),
    "two interfaces": (
        NET
        + module("far", "vpc", "", "network_name: far, subnetwork_name: far")
        + cluster(on_nodes="additional_networks: $(far.instance_additional_networks)"),
        "error range-overlap at far: far; see net: net",
    ),
    "full": (
        NET + cluster(on_nodes="node_count_dynamic_max: 252"),
        "warning subnetwork-full at net: net; see nodes: 252",
    ),
    "just fits": (NET + cluster(on_nodes="node_count_dynamic_max: 251"),),
    "one address twice": (
        NET
        + module("door", "login", "net", "static_ips: [10.0.0.2]")
        + cluster(controller="net, door", on_controller="static_ips: [10.0.0.2]"),
        "error address-collision at door: 10.0.0.2; see head: 10.0.0.2",
    ),
    "Docker": (NO_NAT + DOCKER + vm("net, script", PRIVATE), "warning no-route at net: false; see script: true"),
    "Docker with NAT": (NET + DOCKER + vm("net, script", PRIVATE),),
    "Docker with an address": (NO_NAT + DOCKER + vm("net, script"),),
    "Docker by proxy": (
        NO_NAT
        + module("script", "script", "", "install_docker: true, http_proxy: 'http://p:1'")
        + vm("net, script", PRIVATE),
    ),
    "a script": (
        NO_NAT + cluster(on_controller="compute_startup_script: dnf -y install git"),
        "warning no-route at net: false; see head: dnf -y install git",
    ),
    "Google's hosts": (NO_NAT + vm("net", f"{PRIVATE}, startup_script: 'curl https://storage.googleapis.com/a'"),),
    "an NFS client": (
        NO_NAT
        + filestore()
        + vm("net, fs", f"{PRIVATE}, instance_image: {{project: debian-cloud, family: debian-12}}"),
        "warning no-route at net: false; see vm: fs",
    ),
    "not even Google": (
        module("net", "vpc", "", "enable_cloud_router: false, subnetwork_private_access: false") + cluster(),
        "error no-route at net: false; see nodes: net",
    ),
    "no default route": (
        module("net", "vpc", "", "delete_default_internet_gateway_routes: true") + DOCKER + vm("net, script"),
        "error no-route at net: true; see vm: net",
    ),
    "no SSH": (NO_IAP + cluster(), "warning no-login at net: false; see head: net"),
    "SSH, but no address": (OFFICE + cluster(), "warning no-login at net: false; see head: net"),
    "SSH and an address": (OFFICE + cluster(on_controller="enable_controller_public_ips: true"),),
    "SSH for others": (TAGGED + vm(), "warning no-login at net: false; see vm: net"),
    "a bastion": (TAGGED + vm("net", "tags: [door]") + cluster(),),
    "a denial": (module("net", "vpc", "", DENY % 1000) + vm(), "warning no-login at net: shut; see vm: net"),
    "a weaker denial": (module("net", "vpc", "", DENY % 1001) + vm(),),
    "no internal traffic": (
        module("net", "vpc", "", "enable_internal_traffic: false") + cluster(),
        "warning cluster-firewall at net: false; see head: head",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_place(project, name):
    modules, *expected = CASES[name]
    assert said(project, modules) == expected


def test_the_hint_names_the_network_that_was_left_out(project):
    (found,) = problems(project, NET + filestore() + vm("fs"))
    assert found.hint == "add `net` to the `use` of `vm`"


def test_a_module_that_cannot_be_read_may_hold_what_seems_missing(project):
    project.write("own/main.tf", 'module "nat" {\n  source = "terraform-google-modules/cloud-nat/google"\n}\n')
    assert said(project, NO_NAT + DOCKER + vm("net, script", PRIVATE) + module("own", "./own")) == []


RANGES = st.builds(
    lambda third, bits: IPv4Network((f"10.0.{third}.0", bits), strict=False), st.integers(0, 15), st.integers(21, 24)
)


@settings(max_examples=25)
@given(st.lists(RANGES, min_size=2, max_size=4))
def test_overlaps_are_found_exactly_when_there_are_some(tmp_path_factory, ranges):
    project = Project(tmp_path_factory.mktemp("ranges"))
    arguments = 'name = var.name\nnetwork = "shared"\nip_cidr_range = var.range'
    variables = 'variable "name" {}\nvariable "range" {}'
    project.write("own/main.tf", f'{variables}\nresource "google_compute_subnetwork" "this" {{\n{arguments}\n}}\n')
    modules = "".join(module(f"s{n}", "./own", "", f"name: s{n}, range: {each}") for n, each in enumerate(ranges))
    codes = {found.code for found in problems(project, modules)}
    assert codes == {"range-overlap" for a, b in combinations(ranges, 2) if a.overlaps(b)}
