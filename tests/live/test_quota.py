import pytest
from live_support import NEW_NETWORK, site, slurm, validator, vms
from sandbox_support import GLOBAL, REGION, ZONE, vm

NODES = "machine_type: n2-standard-4, node_count_static: 2, node_count_dynamic_max: 8"
OURS = {"ghpc_deployment": "site"}


def buckets(live, metric, *limits):
    """As Service Usage gives them: a zonal limit too, the default first, and no field for a limit of 0."""
    regional = [{"dimensions": where} | ({"effectiveLimit": str(most)} if most else {}) for where, most in limits]
    found = [
        {"unit": "1/{project}/{zone}/{family}", "quotaBuckets": [{"effectiveLimit": "-1"}]},
        {"unit": "1/{project}/{region}/{family}", "quotaBuckets": [{}, *regional]},
    ]
    path = (
        f"/v1beta1/projects/lab/services/compute.googleapis.com/consumerQuotaMetrics/compute.googleapis.com%2F{metric}"
    )
    live.replaced[path] = 200, {"consumerQuotaLimits": found}


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        (40, []),
        (39, ["warning quota-at-scale: node_count_dynamic_max: <8>"]),
        ((40, 32), ["warning quota-at-scale: node_count_dynamic_max: <8>"]),
        ((40, 33), ["error quota: node_count_static: <2>"]),
        (0, ["error quota: machine_type: <n2-standard-4>"]),
        (-1, []),
    ],
)
def test_the_idle_cluster_must_fit_and_the_full_one_should(live, limit, expected):
    live.quotas(N2_CPUS=limit)
    assert live.found(site(slurm(NODES))) == expected


def test_the_message_gives_the_figures(live):
    live.quotas(N2_CPUS=(24, 20))
    [found] = live.problems(site(slurm(NODES) + vms()))
    assert "needs 12 when idle and 44 fully scaled, and other work leaves 4 of 24" in found.message
    assert "N2_CPUS raised to 64" in found.hint


@pytest.mark.parametrize(
    ("settings", "metric", "needed"),
    [
        ("machine_type: e2-standard-4", "CPUS", 8),
        ("machine_type: n2-custom-6-8192", "N2_CPUS", 12),
        ("", "CPUS_ALL_REGIONS", 8),
        ("machine_type: a2-highgpu-2g", "NVIDIA_A100_GPUS", 4),
        ("machine_type: a2-highgpu-2g", "GPUS_ALL_REGIONS", 4),
        ("machine_type: g2-standard-24", "NVIDIA_L4_GPUS", 4),
        ("machine_type: n1-standard-4, guest_accelerator: [{type: nvidia-tesla-t4, count: 2}]", "NVIDIA_T4_GPUS", 4),
        ("provisioning_model: SPOT", "PREEMPTIBLE_CPUS", 8),
        ("machine_type: a2-highgpu-2g, provisioning_model: SPOT", "PREEMPTIBLE_NVIDIA_A100_GPUS", 4),
        ("disk_type: pd-standard, disk_size_gb: 70", "DISKS_TOTAL_GB", 140),
        (
            "disk_type: pd-ssd, disk_size_gb: 70, additional_persistent_disks: {count: 2, type: pd-balanced, size: 15}",
            "SSD_TOTAL_GB",
            200,
        ),
        ("disable_public_ips: false", "IN_USE_ADDRESSES", 2),
        ("", "STATIC_ADDRESSES", 2),
        ("allocate_ip: {address_type: INTERNAL}", "INTERNAL_ADDRESSES", 2),
        ("", "INSTANCES", 2),
        ("", "NETWORKS", 1),
    ],
)
def test_each_quota_suffices_exactly(live, settings, metric, needed):
    text = site(NEW_NETWORK if metric in ("STATIC_ADDRESSES", "NETWORKS") else vms(f"instance_count: 2, {settings}"))
    where = "/projects/lab" if metric.endswith(("ALL_REGIONS", "NETWORKS")) else "/regions/us-central1"
    live.quotas(where, **{metric: needed})
    assert live.problems(text) == []
    live.quotas(where, **{metric: needed - 1})
    assert [(each.code, metric in each.message) for each in live.problems(text)] == [("quota", True)]


@pytest.mark.parametrize(
    ("settings", "metric", "family", "needed"),
    [
        ("machine_type: c4-standard-8", "cpus_per_vm_family", {"vm_family": "C4"}, 8),
        ("machine_type: z9-standard-8", "cpus_per_vm_family", {"vm_family": "Z9"}, 8),
        ("machine_type: a3-megagpu-8g", "gpus_per_gpu_family", {"gpu_family": "NVIDIA_H100_MEGA"}, 8),
        ("machine_type: a3-ultragpu-8g, provisioning_model: SPOT", "preemptible_nvidia_h200_gpus", {}, 8),
        ("local_ssd_count: 2", "local_ssd_total_storage_per_vm_family", {"vm_family": "N2"}, 750),
        ("machine_type: c4-standard-8, disk_size_gb: 90", "hyperdisk_balanced_total_storage", {}, 90),
    ],
)
def test_quotas_that_only_service_usage_knows(live, settings, metric, family, needed):
    for limit, codes in ((needed, []), (needed - 1, ["quota"])):
        buckets(live, metric, (family, 1), (family | {"region": "us-central1"}, limit), ({"region": "us-east1"}, 999))
        assert [each.code for each in live.problems(site(vms(settings)))] == codes


def test_other_vms_of_the_family_are_counted(live):
    live.cloud.with_network()
    for name, machine in (("theirs", "c3d-standard-4"), ("unlike", "n2-standard-4")):
        disk = {"boot": True, "initializeParams": {"sourceImage": "projects/p/global/images/i", "diskType": "pd-ssd"}}
        live.cloud.post(f"{ZONE}/instances", vm(name, machine, disks=[disk]))
    buckets(live, "cpus_per_vm_family", ({"vm_family": "C3D"}, 11))
    assert "leaves 7 of 11" in live.problems(site(vms("machine_type: c3d-standard-8")))[0].message


def test_spot_vms_take_standard_quota_until_they_have_their_own(live):
    text = site(vms("provisioning_model: SPOT"))
    live.quotas(N2_CPUS=0, PREEMPTIBLE_CPUS=4)
    assert live.problems(text) == []
    live.quotas(N2_CPUS=3, PREEMPTIBLE_CPUS=0)
    assert "N2_CPUS" in live.problems(text)[0].message


@pytest.mark.parametrize("settings", ["machine_type: a2-highgpu-1g", "reservation_name: block"])
def test_what_needs_no_quota_of_cpus(live, settings):
    live.quotas(N2_CPUS=0, A2_CPUS=0, CPUS=0)
    assert live.problems(site(vms(settings))) == []


def test_room_in_an_open_reservation_is_not_counted_twice(live):
    shape = {"count": "1", "instanceProperties": {"machineType": "n2-standard-4"}}
    live.cloud.post(f"{ZONE}/reservations", {"name": "open", "specificReservation": shape})
    live.quotas(N2_CPUS=(4, 4))
    assert live.problems(site(vms())) == []
    assert [each.code for each in live.problems(site(vms("machine_type: n2-highmem-4")))] == ["quota"]


@pytest.mark.parametrize(
    ("name", "labels", "codes"), [("node", OURS, []), ("site-0", {}, []), ("other", {}, ["quota"] * 3)]
)
def test_deploying_again_does_not_count_its_own_vms_twice(live, name, labels, codes):
    live.cloud.with_network().post(f"{ZONE}/instances", vm(name, "n2-standard-4", labels=labels))
    live.quotas(N2_CPUS=(4, 4), DISKS_TOTAL_GB=(10, 10), INSTANCES=(1, 1))
    assert [each.code for each in live.problems(site(vms("disk_size_gb: 10, disk_type: pd-standard")))] == codes


def test_its_own_network_and_addresses_neither(live):
    live.cloud.post(f"{GLOBAL}/networks", {"name": "site-net", "autoCreateSubnetworks": False})
    for name in ("a", "b"):
        live.cloud.post(f"{REGION}/addresses", {"name": name, "labels": OURS})
    live.quotas(STATIC_ADDRESSES=(2, 2))
    live.quotas("/projects/lab", NETWORKS=(1, 1))
    assert live.problems(site(NEW_NETWORK)) == []


def test_growing_counts_only_what_is_added(live):
    live.cloud.with_network().post(f"{ZONE}/instances", vm("site-0", "n2-standard-4"))
    live.quotas(N2_CPUS=(8, 4))
    assert live.found(site(vms("instance_count: 2"))) == []
    assert live.found(site(vms("instance_count: 3"))) == ["error quota: instance_count: <3>"]


def test_a_stopped_vm_does_not_block_a_deployment(live):
    live.cloud.with_network().post(f"{ZONE}/instances", vm("site-0", "n2-standard-4"))
    live.cloud.post(f"{ZONE}/instances/site-0/stop")
    live.quotas(N2_CPUS=(4, 4))
    assert [each.code for each in live.problems(site(vms()))] == ["quota-at-scale"]


def test_lists_are_read_to_their_end(live):
    ours = {"name": "site-0", "zone": "z/us-central1-a", "status": "RUNNING", "machineType": "t/n2-standard-4"}
    pages = {None: {"nextPageToken": "2"}, "2": {"items": [ours]}}
    live.replaced["/us-central1-a/instances"] = lambda asked: (200, pages[asked.query.get("pageToken")])
    live.quotas(N2_CPUS=(4, 4))
    assert live.problems(site(vms())) == []


def test_a_quota_that_cannot_be_read_says_so_and_the_others_are_checked(live):
    live.refuse("/consumerQuotaMetrics/*")
    live.quotas(INSTANCES=0)
    text = site(vms("machine_type: c4-standard-8"))
    assert {each.code for each in live.problems(text)} == {"unchecked", "quota"}
    live.replaced["/regions/us-central1"] = 200, {"quotaStatusWarning": {"message": "Not now."}}
    assert live.found(text) == ["warning unchecked: project_id: <lab>"]


def test_an_entry_can_name_one_region(live):
    live.quotas(N2_CPUS=0)
    for region, count in (("us-east1", 0), ("us-central1", 1)):
        assert len(live.problems(site(vms(), top=validator("test_quota_availability", region=region)))) == count


@pytest.mark.parametrize(
    ("machine", "fault"), [("n2-standard-4", "n2-standard-4"), ("c4-standard-8", "c4-standard-8"), ("e2-small", None)]
)
def test_a_fault_of_the_sandbox_shows_as_a_quota(live, machine, fault):
    live.cloud.fault("quota", limit=2, machine_type=fault)
    assert live.found(site(vms(f"machine_type: {machine}, instance_count: 2"))) == []
    assert live.found(site(vms(f"machine_type: {machine}, instance_count: 3"))) == ["error quota: instance_count: <3>"]
