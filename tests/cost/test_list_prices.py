"""Each expected figure is worked out from the price list of 2026-07-30, or from the figures in docs/cost.md."""

import pytest

NETWORK = "- {id: net, source: modules/network/vpc}\n"
ADDRESS = 0.005
NAT_VM = 0.0448 / 32


def vm(settings, public=False):
    settings += f", disable_public_ips: {not public}"
    return f"- {{id: it, source: modules/compute/vm-instance, use: [net], settings: {{{settings}}}}}\n"


def slurm(nodeset, login=""):
    source = "source: community/modules/{}/schedmd-slurm-gcp-v6-{}".format
    return f"""\
- {{id: it, {source("compute", "nodeset")}, use: [net], settings: {{{nodeset}}}}}
- {{id: batch, {source("compute", "partition")}, use: [it], settings: {{partition_name: batch, exclusive: false}}}}
- {{id: login, {source("scheduler", "login")}, use: [net], settings: {{{login}}}}}
- {{id: head, {source("scheduler", "controller")}, use: [net, batch, login]}}
"""


def assert_costs(price, hour, month, count=1):
    assert float(price.hour) == pytest.approx(count * hour, abs=1e-6)
    assert float(price.month) == pytest.approx(count * month, abs=0.005)


# The region, the module, the hour's and the month's price of what runs, and the month's price of what is stored.
CONFIGURATIONS = {
    "a VM with an address": (
        "us-central1",
        vm("machine_type: n2-standard-2, disk_type: pd-balanced, disk_size_gb: 50", public=True),
        (0.097118 + ADDRESS, 56.731091228 + 3.65),
        50 * 0.1,
    ),
    "forty VMs in Europe": (
        "europe-west4",
        vm("machine_type: c2-standard-60, instance_count: 40, disk_type: pd-ssd, disk_size_gb: 200"),
        (40 * 3.44808, 40 * 2014.18213968),
        40 * 200 * 0.187,
    ),
    "a Spot A100": (
        "asia-east1",
        vm("machine_type: a2-highgpu-1g, spot: true, disk_type: pd-standard, disk_size_gb: 100"),
        (0.444055, 324.16015),
        100 * 0.04,
    ),
    "GPUs and SSDs that come with the machine": (
        "us-east4",
        vm("machine_type: a3-highgpu-8g, local_ssd_count: 16, disk_type: pd-ssd, disk_size_gb: 500"),
        (88.5557561512329, 64645.7019904),
        500 * 0.187,
    ),
    "GPUs added to an N1": (
        "us-central1",
        vm(
            "machine_type: n1-standard-8, guest_accelerator: [{type: nvidia-tesla-t4, count: 2}], "
            "disk_type: pd-standard, disk_size_gb: 50"
        ),
        (0.379998 + 2 * 0.35, 194.178978 + 2 * 0.35 * 730 * 0.7),
        50 * 0.04,
    ),
    "local SSDs on Spot": (
        "us-west1",
        vm("machine_type: n2d-standard-16, spot: true, local_ssd_count: 4, disk_type: pd-balanced, disk_size_gb: 20"),
        (0.195648, 142.82304),
        4 * 375 * 0.0428 + 20 * 0.1,
    ),
    "a custom machine": (
        "us-central1",
        vm("machine_type: n2-custom-6-20480, disk_type: pd-standard, disk_size_gb: 50"),
        (
            (6 * 0.031611 + 20 * 0.004237) * 1.05,
            (6 * 0.031611 + 20 * 0.004237) * 1.05 * 56.731091228 / 0.097118,
        ),
        50 * 0.04,
    ),
    "a Hyperdisk with its default performance": (
        "us-central1",
        vm("machine_type: c4-standard-8, disk_size_gb: 100"),
        (0.39534, 288.5982),
        100 * 0.08 + 600 * 0.005 + 150 * 0.04,
    ),
    "Red Hat on a shared core, with data disks": (
        "southamerica-east1",
        vm(
            "machine_type: e2-medium, instance_image: {project: rhel-cloud, family: rhel-9}, disk_type: pd-balanced, "
            "disk_size_gb: 30, additional_persistent_disks: {count: 2, type: pd-ssd, size: 400}"
        ),
        (0.0531852 + 0.0144, 38.825196 + 10.512),
        30 * 0.15 + 2 * 400 * 0.255,
    ),
    "Filestore": (
        "us-central1",
        "- {id: it, source: modules/file-system/filestore, use: [net], "
        "settings: {filestore_tier: BASIC_SSD, size_gb: 3000}}",
        (0, 0),
        3000 * 0.30,
    ),
    "Cloud SQL behind an endpoint": (
        "us-central1",
        "- {id: it, source: community/modules/database/slurm-cloudsql-federation, use: [net], settings: "
        "{sql_instance_name: jobs, tier: db-custom-2-7680, disk_size_gb: 40}}",
        (2 * 0.0413 + 7.5 * 0.007 + 0.01, (2 * 0.0413 + 7.5 * 0.007 + 0.01) * 730),
        40 * 0.17,
    ),
}


@pytest.mark.parametrize("name", CONFIGURATIONS)
def test_a_configuration_agrees_to_the_cent(priced, name):
    region, module, (hour, month), stored = CONFIGURATIONS[name]
    found = priced(NETWORK + module, region)
    assert_costs(found.modules["it"].idle, hour + stored / 730, month + stored)
    assert found.full == found.idle
    assert found.unpriced == ()


def test_a_cluster_is_charged_to_the_modules_that_describe_it(priced):
    nodeset = "machine_type: n2-standard-2, node_count_static: 3, node_count_dynamic_max: 997, enable_placement: false"
    found = priced(NETWORK + slurm(nodeset, "machine_type: n2-standard-4, num_instances: 12"))
    node = (0.097118 + 50 * 0.04 / 730, 56.731091228 + 50 * 0.04)
    login = (0.194236 + 50 * 0.17 / 730, 113.462182456 + 50 * 0.17)
    head = (0.208808 + 2 * 50 * 0.17 / 730, 121.974357968 + 2 * 50 * 0.17)
    idle_nat, full_nat = 2 * ADDRESS + (3 + 12 + 1) * NAT_VM, 2 * ADDRESS + 0.0448
    assert_costs(found.modules["it"].idle, *node, count=3)
    assert_costs(found.modules["it"].full, *node, count=1000)
    assert_costs(found.modules["login"].full, *login, count=12)
    assert_costs(found.modules["head"].full, *head)
    assert_costs(found.modules["net"].idle, idle_nat, idle_nat * 730)
    assert_costs(found.modules["net"].full, full_nat, full_nat * 730)
    assert_costs(
        found.full,
        1000 * node[0] + 12 * login[0] + head[0] + full_nat,
        1000 * node[1] + 12 * login[1] + head[1] + full_nat * 730,
    )
    assert (found.modules["batch"].charges, found.unpriced) == ((), ())


def test_a_nat_counts_only_the_private_vms_of_its_own_network(priced):
    settings = "network_name: other, subnetwork_name: far, ips_per_nat: 0"
    other = f"- {{id: other, source: modules/network/vpc, settings: {{{settings}}}}}\n"
    public = vm("name_prefix: open", public=True).replace("id: it", "id: open")
    found = priced(NETWORK + other + vm("instance_count: 5") + public)
    assert float(found.modules["net"].idle.hour) == pytest.approx(2 * ADDRESS + 5 * NAT_VM)
    assert found.modules["other"].charges == ()


def test_a_reserved_address_is_counted_once(priced):
    found = priced(NETWORK + vm("allocate_ip: {address_type: EXTERNAL}", public=True)).modules["it"]
    assert [charge.full for charge in found.charges if "address" in charge.what] == [1]


@pytest.mark.parametrize(
    ("settings", "what", "when_idle"),
    [
        ("machine_type: z9-standard-2", "z9-standard-2", False),
        ("machine_type: z9-standard-2, node_count_static: 1", "z9-standard-2", True),
        ("machine_type: a3-megagpu-8g", "a3-megagpu-8g", False),
        ("machine_type: c2-standard-60, bandwidth_tier: tier_1_enabled", "Tier_1", False),
        ("machine_type: n2d-standard-2, enable_confidential_vm: true", "Confidential", False),
        ("machine_type: a2-highgpu-1g, dws_flex: {enabled: true}", "a2-highgpu-1g", False),
        ("machine_type: a2-highgpu-1g, dws_flex: {enabled: true, use_bulk_insert: true}", "a2-highgpu-1g", False),
        ("machine_type: n2-standard-2, reservation_name: mine", "reservation mine", True),
        ("machine_type: n2-custom-2-32768-ext", "extended memory", False),
        (
            "machine_type: n1-standard-8, enable_spot_vm: true, guest_accelerator: [{type: nvidia-tesla-t4, count: 1}]",
            "Spot nvidia-tesla-t4",
            False,
        ),
    ],
)
def test_what_has_no_price_makes_a_lower_bound(priced, settings, what, when_idle):
    found = priced(NETWORK + slurm(f"{settings}, enable_placement: false"))
    assert [(gap.module_id, what in gap.what) for gap in found.unpriced] == [("it", True)]
    assert (found.idle_is_lower_bound, found.full_is_lower_bound) == (when_idle, True)


def test_a_price_from_another_region_is_counted_and_said_to_be(priced):
    found = priced(NETWORK + CONFIGURATIONS["Filestore"][1], "europe-west4")
    assert found.modules["it"].idle.month == 900
    assert [gap.why for gap in found.unpriced] == ["counted at the price in us-central1; europe-west4 may cost more"]
