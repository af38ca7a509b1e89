"""Templates, bulk creation, groups, and the lists that a cluster's controller reads."""

from collections import Counter
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sandbox_support import GLOBAL, PROJECT, REGION, ZONE, Cloud, bulk, flex_group, subnetwork, template, vm

from clusterwright.sandbox.fields import parse_fields

ZONAL, REGIONAL = f"{ZONE}/instances/bulkInsert", f"{REGION}/instances/bulkInsert"
BETA = REGION.replace("/v1/", "/beta/")
GROUP = f"{REGION}/instanceGroupManagers/flex"
FOUR = ("n0", "n1", "n2", "n3")


def with_template(**fields):
    cloud = Cloud().with_network()
    cloud.post(f"{GLOBAL}/instanceTemplates", template(**fields))
    return cloud


@pytest.fixture
def cloud():
    return with_template(labels={"role": "compute"}, metadata={"items": [{"key": "old", "value": "1"}]})


def zones(cloud):
    return Counter(each.location[-1] for each in cloud.store.scan("compute.instance"))


def gathered(page, plural):
    return [each for scope in page["items"].values() for each in scope.get(plural, [])]


def operations_of(cloud, operation):
    wanted = quote(f'operationGroupId="{operation["operationGroupId"]}" AND operationType=insert')
    return gathered(cloud.get(f"{PROJECT}/aggregated/operations?filter={wanted}"), "operations")


def test_overrides_are_a_merge_patch_over_the_template(cloud):
    overrides = {"labels": {"job": "7"}, "metadata": {"items": [{"key": "new", "value": "2"}]}}
    cloud.boots = True
    done = cloud.post(ZONAL, bulk("n0", "n1", instanceProperties=overrides))
    made = cloud.get(f"{ZONE}/instances/n1")
    assert made["labels"] == {"role": "compute", "job": "7"}
    assert [item["key"] for item in made["metadata"]["items"]] == ["new"]
    assert all(each.private["boots"] for each in cloud.store.scan("compute.instance"))
    assert sorted(each["targetLink"][-2:] for each in operations_of(cloud, done)) == ["n0", "n1"]


def test_a_name_pattern_goes_on_from_the_highest_name(cloud):
    cloud.post(f"{ZONE}/instances", vm("n-07"))
    cloud.post(ZONAL, bulk(count=2, namePattern="n-##"))
    assert cloud.names("compute.instance") == ["n-07", "n-08", "n-09"]
    assert "too few #" in cloud.refusal("POST", ZONAL, bulk(count=91, namePattern="n-##"))


@pytest.mark.parametrize(
    ("policy", "sold_out", "expected"),
    [
        ({}, "", {"a": 4}),
        ({}, "ab", {"c": 4}),
        ({"locations": {"zones/us-central1-a": {"preference": "DENY"}}}, "", {"b": 4}),
        ({"zones": [{"zone": "zones/us-central1-f"}]}, "", {"f": 4}),
        ({"targetShape": "BALANCED"}, "bf", {"a": 2, "c": 2}),
        (
            {"targetShape": "ANY", "locations": {"zones/us-central1-a": {"constraints": {"maxCount": 3}}}},
            "",
            {"a": 3, "b": 1},
        ),
    ],
)
def test_a_regional_request_follows_its_location_policy(cloud, policy, sold_out, expected):
    for letter in sold_out:
        cloud.fault("stockout", zone=f"us-central1-{letter}")
    done = cloud.post(REGIONAL, bulk(*FOUR, locationPolicy=policy))
    statuses = done["instancesBulkInsertOperationMetadata"]["perLocationStatus"]
    assert zones(cloud) == expected == {zone[-1]: status["createdVmCount"] for zone, status in statuses.items()}


def test_a_zone_without_the_machine_family_is_passed_over():
    cloud = with_template(machine="c3-standard-4")
    cloud.post(REGIONAL, bulk(*FOUR, locationPolicy={"targetShape": "BALANCED"}))
    assert set(zones(cloud)) == set("abc")


def test_too_few_vms_are_rolled_back_and_each_failure_has_its_operation(cloud):
    cloud.fault("stockout", limit=3)
    before = cloud.store.everything()
    failed = cloud.send("POST", ZONAL, bulk(*FOUR)).content
    assert [each["code"] for each in failed["error"]["errors"]] == [
        "VM_MIN_COUNT_NOT_REACHED",
        "ZONE_RESOURCE_POOL_EXHAUSTED",
    ]
    assert cloud.store.everything() == before
    counts = {"targetVmCount": 4, "createdVmCount": 3, "failedToCreateVmCount": 1, "deletedVmCount": 3}
    status = failed["instancesBulkInsertOperationMetadata"]["perLocationStatus"]
    assert status == {"zones/us-central1-a": {"status": "DONE", **counts}}
    assert [each["targetLink"][-2:] for each in operations_of(cloud, failed) if "error" in each] == ["n3"]


@settings(max_examples=25)
@given(
    st.lists(st.integers(0, 4), min_size=4, max_size=4),
    st.integers(1, 6),
    st.sampled_from(["ANY", "BALANCED", "ANY_SINGLE_ZONE"]),
)
def test_as_many_vms_as_fit_are_made_or_none(rooms, least, shape):
    cloud = with_template()
    for letter, room in zip("abcf", rooms, strict=True):
        cloud.fault("stockout", zone=f"us-central1-{letter}", limit=room)
    request = bulk(count=6, minCount=least, namePattern="n-#", locationPolicy={"targetShape": shape})
    done = cloud.send("POST", REGIONAL, request).content
    fit = min(6, max(rooms) if shape == "ANY_SINGLE_ZONE" else sum(rooms))
    assert (zones(cloud).total(), "error" in done) == ((fit, False) if fit >= least else (0, True))
    assert len(cloud.names("compute.disk")) == zones(cloud).total()


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (bulk(count=5001, namePattern="n-####"), "from 1 to 5000"),
        (bulk("n0", minCount=2), "from 1 to count"),
        (bulk("n0", count=2), "number of entries"),
        (bulk("n0", namePattern="n-#"), "Exactly one of"),
        (bulk("n0", "taken"), "409 "),
        (bulk("n0", sourceInstanceTemplate="global/instanceTemplates/none"), "404 "),
        (bulk("n0", instanceProperties={"machineType": "zones/us-central1-a/machineTypes/n2-standard-2"}), "not a URL"),
        (bulk("n0", locationPolicy={"zones": [{"zone": "zones/us-east1-b"}]}), "a zone of us-central1"),
        (bulk("n0", instanceProperties={"scheduling": {"maintenanceInterval": "PERIODIC"}}), "Cannot find field"),
        (bulk("n0", instanceProperties={"scheduling": {"provisioningModel": "FLEX_START"}}), "maxRunDuration"),
    ],
)
def test_a_bad_bulk_request_makes_nothing(cloud, body, expected):
    cloud.post(f"{ZONE}/instances", vm("taken"))
    assert expected in cloud.refusal("POST", REGIONAL, body)


def test_a_compact_policy_has_a_size_and_one_zone_and_only_beta_knows_its_distance():
    cloud = with_template(machine="c2-standard-4", scheduling={"onHostMaintenance": "TERMINATE"})
    policy = {"name": "near", "groupPlacementPolicy": {"collocation": "COLLOCATED", "maxDistance": 1}}
    assert "maxDistance" in cloud.refusal("POST", f"{REGION}/resourcePolicies", policy)
    assert "/compute/beta/" in cloud.post(f"{BETA}/resourcePolicies", policy)["targetLink"]
    placed = {"resourcePolicies": ["near"], "scheduling": {"maintenanceInterval": "PERIODIC"}}
    request, target = bulk(namePattern="n-##", instanceProperties=placed), f"{BETA}/instances/bulkInsert"
    assert "at most 22" in cloud.refusal("POST", target, request | {"count": 23})
    cloud.post(target, request | {"count": 1, "locationPolicy": {"zones": [{"zone": "zones/us-central1-c"}]}})
    cloud.post(target, request | {"count": 2})
    assert zones(cloud) == {"c": 3}
    assert "already being used" in cloud.refusal("DELETE", f"{REGION}/resourcePolicies/near")


def test_a_reservation_appears_on_first_use_and_escapes_a_stock_out(cloud):
    future = cloud.get(f"{ZONE}/futureReservations/booked")
    name = future["status"]["autoCreatedReservations"][0].rpartition("/")[2]
    affinity = {"consumeReservationType": "SPECIFIC_RESERVATION", "key": "compute.googleapis.com/reservation-name"}
    cloud.fault("stockout")
    for reservation in (name, "projects/other/reservations/shared"):
        overrides = {"reservationAffinity": affinity | {"values": [reservation]}}
        cloud.post(ZONAL, bulk(count=2, namePattern="n-#", instanceProperties=overrides))
    assert cloud.get(f"{ZONE}/reservations/{name}")["specificReservation"]["inUseCount"] == "2"


def test_the_work_of_making_and_listing_vms_grows_in_step_with_their_number():
    def work(count):
        cloud, steps = Cloud().with_network(), []
        cloud.post(f"{REGION}/subnetworks", subnetwork("wide", "10.8.0.0/16"))
        interface = {"subnetwork": "regions/us-central1/subnetworks/wide", "accessConfigs": [{}]}
        cloud.post(f"{GLOBAL}/instanceTemplates", template(networkInterfaces=[interface]))
        cloud.fault("quota", limit=count)
        cloud.store._database.set_progress_handler(lambda: steps.append(1), 100)
        cloud.post(ZONAL, bulk(count=count, namePattern="n-####"))
        names, page = set(), {"nextPageToken": ""}
        while "nextPageToken" in page:
            page = cloud.get(f"{PROJECT}/aggregated/instances?maxResults=10&pageToken={page['nextPageToken']}")
            names |= {each["networkInterfaces"][0]["networkIP"] for each in gathered(page, "instances")}
        assert len(names) == count
        return len(steps)

    assert work(300) < 7 * work(50)


def test_lists_take_label_filters_and_field_masks(cloud):
    cloud.post(ZONAL, bulk("n0"))
    cloud.post(f"{ZONE}/instances", vm("other"))
    target = f"{PROJECT}/aggregated/instances?filter=labels.role%3Dcompute&fields="
    expected = {"items": {"zones/us-central1-a": {"instances": [{"name": "n0", "scheduling": {"preemptible": False}}]}}}
    for mask in (
        "items/*/instances(name,scheduling/preemptible),nextPageToken",
        "items.zones.instances(name,scheduling(preemptible))",
    ):
        assert cloud.get(target + mask) == expected
    for mask in ("items/*/instances(nmae)", "items(", "items))", "a,,b"):
        assert "Invalid field selection" in cloud.refusal("GET", target + mask)


NAMES = st.sampled_from(["a", "b", "*"])
MASKS = st.recursive(
    st.lists(NAMES, min_size=1, max_size=2).map(lambda path: ("/".join(path), [path])),
    lambda inner: st.tuples(NAMES, st.lists(inner, min_size=1, max_size=3)).map(
        lambda pair: (
            f"{pair[0]}({','.join(text for text, _ in pair[1])})",
            [[pair[0], *path] for _, paths in pair[1] for path in paths],
        )
    ),
    max_leaves=6,
)


@settings(max_examples=50)
@given(st.lists(MASKS, max_size=3))
def test_a_field_mask_is_read_as_the_paths_that_it_abbreviates(masks):
    assert parse_fields(",".join(text for text, _ in masks)) == [path for _, paths in masks for path in paths]


def test_machine_types_give_their_gpus_and_custom_sizes(cloud):
    gpus = cloud.get(f"{ZONE}/machineTypes/a2-highgpu-2g")["accelerators"]
    assert gpus == [{"guestAcceleratorType": "nvidia-tesla-a100", "guestAcceleratorCount": 2}]
    custom = cloud.get(f"{ZONE}/machineTypes/n2-custom-6-12288")
    assert (custom["guestCpus"], custom["memoryMb"]) == (6, 12288)


def test_maintenance_is_announced_and_performed():
    cloud, path = (
        with_template(scheduling={"onHostMaintenance": "TERMINATE", "automaticRestart": False}),
        f"{ZONE}/instances/n0",
    )
    cloud.post(ZONAL, bulk("n0"))
    assert "no upcoming maintenance" in cloud.refusal("POST", f"{path}/performMaintenance")
    cloud.post(f"{path}/simulateMaintenanceEvent")
    assert cloud.get(path)["resourceStatus"]["upcomingMaintenance"]["canReschedule"]
    cloud.post(f"{path}/performMaintenance")
    assert (cloud.get(path)["status"], cloud.get(path).get("resourceStatus")) == ("TERMINATED", None)
    assert "not running" in cloud.refusal("POST", f"{path}/reset")


def test_a_resize_request_makes_named_vms_that_go_with_their_group(cloud):
    cloud.post(
        f"{REGION}/instanceGroupManagers", flex_group() | {"allInstancesConfig": {"properties": {"labels": {"a": "b"}}}}
    )
    request = {"instances": [{"name": "n0"}, {"name": "n1"}], "requestedRunDuration": {"seconds": 600}}
    cloud.fault("stockout", count=1)
    cloud.post(f"{GROUP}/resizeRequests", request | {"name": "queued"})
    queued = cloud.get(f"{GROUP}/resizeRequests/queued")
    assert (queued["state"], cloud.names("compute.instance")) == ("ACCEPTED", [])
    assert queued["status"]["lastAttempt"]["error"]["errors"][0]["code"] == "ZONE_RESOURCE_POOL_EXHAUSTED"
    cloud.post(f"{GROUP}/resizeRequests/queued/cancel")
    cloud.post(f"{GROUP}/resizeRequests", request | {"name": "granted"})
    assert cloud.get(f"{ZONE}/instances/n0")["scheduling"]["maxRunDuration"] == {"seconds": "600"}
    assert cloud.get(f"{ZONE}/instances/n0")["labels"] == {"role": "compute", "a": "b"}
    assert [
        each["name"] for each in cloud.post(f"{GROUP}/listManagedInstances?filter=name=n1")["managedInstances"]
    ] == ["n1"]
    cloud.post(f"{GROUP}/deleteInstances", {"instances": ["zones/us-central1-a/instances/n0"]})
    members = cloud.post(f"{GROUP}/listManagedInstances")["managedInstances"]
    assert ([(each["name"], each["instanceStatus"]) for each in members], cloud.get(GROUP)["targetSize"]) == (
        [("n1", "RUNNING")],
        1,
    )
    assert "already being used" in cloud.refusal("DELETE", f"{GLOBAL}/instanceTemplates/node")
    cloud.call("DELETE", GROUP)
    assert cloud.names("compute.instance") == cloud.names("compute.disk") == []
