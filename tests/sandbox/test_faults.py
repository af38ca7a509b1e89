"""Faults and interruptions, in the engine and from the command line."""

import json
import threading

import pytest
from in_process import attempt
from sandbox_support import BUCKETS, GLOBAL, PROJECT, TPUS, ZONE, tpu, vm

from clusterwright.gcp.client import ApiError, Client
from clusterwright.sandbox.control import Sandbox

VMS = f"{ZONE}/instances"
NETWORK = f"{GLOBAL}/networks/net"


def test_a_stock_out_keeps_to_its_zone_and_family_and_stops_a_restart(cloud):
    cloud.post(VMS, vm("old"))
    cloud.fault("stockout", zone="us-central1-a", machine_type="n2")
    assert "does not have enough resources" in cloud.refusal("POST", VMS, vm())
    cloud.post(VMS, vm(machine="n2d-standard-2"))
    cloud.post(f"{PROJECT}/zones/us-central1-b/instances", vm() | {"machineType": "n2-standard-2"})
    cloud.post(f"{VMS}/old/stop")
    assert "does not have enough resources" in cloud.refusal("POST", f"{VMS}/old/start")


def test_a_quota_counts_running_vms(cloud):
    cloud.fault("quota", region="us-central1", limit=1)
    cloud.post(VMS, vm("first"))
    assert "Quota 'N2_CPUS' exceeded.  Limit: 2.0 in region us-central1." in cloud.refusal("POST", VMS, vm())
    assert "Quota limit" in cloud.refusal("POST", f"{TPUS}?nodeId=t", tpu())
    cloud.post(f"{VMS}/first/stop")
    cloud.post(VMS, vm())


def test_a_fault_ends_when_its_count_is_spent(cloud):
    cloud.fault("api-disabled", service="compute", count=2)
    cloud.get(f"{BUCKETS}/files")
    error = cloud.send("GET", NETWORK).content["error"]
    assert (error["errors"][0]["reason"], error["details"][0]["reason"]) == ("accessNotConfigured", "SERVICE_DISABLED")
    assert [cloud.send("GET", NETWORK).status for _ in range(2)] == [403, 200]
    assert cloud.store.faults() == []


@pytest.mark.parametrize(
    ("named", "look_up"),
    [
        ({"image": "debian-12"}, "/compute/v1/projects/debian-cloud/global/images/family/debian-12"),
        ({"network": "net"}, NETWORK),
        ({"reservation": "held"}, f"{ZONE}/reservations/held"),
    ],
)
def test_what_is_missing_fails_look_ups_and_new_vms_only(cloud, named, look_up):
    affinity = {"consumeReservationType": "SPECIFIC_RESERVATION", "key": "name", "values": ["held"]}
    cloud.post(VMS, vm("old", reservationAffinity=affinity))
    cloud.fault("missing", **named)
    assert cloud.refusal("GET", look_up).startswith("404")
    assert cloud.refusal("POST", VMS, vm(reservationAffinity=affinity)).startswith("404")
    cloud.post(f"{VMS}/old/stop")


def test_a_flaky_request_changes_nothing_and_passes_when_repeated(cloud):
    cloud.fault("flaky")
    assert cloud.refusal("POST", VMS, vm()).startswith("429")
    assert cloud.refusal("GET", NETWORK).startswith("503")
    cloud.post(VMS, vm())
    cloud.get(NETWORK)


def test_a_flaky_zone_is_unreachable_in_a_list_of_all_zones(cloud):
    cloud.post(VMS, vm())
    cloud.fault("flaky", zone="us-central1-a")
    assert cloud.refusal("GET", f"{PROJECT}/aggregated/instances").startswith("503")
    page = cloud.get(f"{PROJECT}/aggregated/instances?returnPartialSuccess=true")
    assert page["unreachables"] == ["zones/us-central1-a"]
    assert list(page["items"]["zones/us-central1-a"]) == ["warning"]


def test_a_slow_request_holds_up_no_other(cloud, monkeypatch):
    meanwhile = []

    def sleep(seconds):
        if seconds:
            other = threading.Thread(
                target=lambda: meanwhile.append((seconds, cloud.get(NETWORK)["name"])), daemon=True
            )
            other.start()
            other.join(30)

    monkeypatch.setattr("time.sleep", sleep)
    cloud.fault("slow", method="instances.list", seconds=5)
    cloud.get(VMS)
    assert meanwhile == [(5, "net")]


@pytest.mark.parametrize(
    ("action", "scheduling", "left", "cause"),
    [
        ("preempt", {"provisioningModel": "SPOT"}, ["TERMINATED"], "preempted"),
        ("preempt", {"provisioningModel": "SPOT", "instanceTerminationAction": "DELETE"}, [], "preempted"),
        ("kill", {}, ["TERMINATED"], "hostError"),
    ],
)
def test_an_interrupted_vm_ends_and_subscribers_hear_of_it(cloud, action, scheduling, left, cause):
    cloud.post(VMS, vm(scheduling=scheduling))
    heard = []

    def look():
        with cloud.engine.locked() as store:
            heard.append([each.body["status"] for each in store.scan("compute.instance")])

    cloud.engine.subscribe(look)
    cloud.post(f"/sandbox/{action}?vm=vm.c.lab.internal")
    assert cloud.get(f"{ZONE}/operations?filter=operationType=compute.instances.{cause}")["items"]
    assert heard == [left]


def test_only_a_running_spot_vm_with_a_clear_name_is_preempted(cloud):
    cloud.post(VMS, vm())
    assert "neither Spot" in cloud.refusal("POST", "/sandbox/preempt?vm=vm")
    cloud.post(f"{PROJECT}/zones/us-central1-b/instances", vm() | {"machineType": "n2-standard-2"})
    assert "Several VMs" in cloud.refusal("POST", "/sandbox/kill?vm=vm")
    cloud.post("/sandbox/kill?vm=vm&zone=us-central1-b")
    assert "not running" in cloud.refusal("POST", "/sandbox/kill?vm=vm&zone=us-central1-b")


def test_a_killed_vm_can_be_restarted_and_its_console_read(cloud):
    cloud.post(VMS, vm())
    cloud.post("/sandbox/kill?vm=vm")
    cloud.post("/sandbox/restart?vm=vm")
    assert cloud.get(f"{VMS}/vm")["status"] == "RUNNING"
    assert cloud.post("/sandbox/console?vm=vm")["console"].startswith("Simulated boot")


def test_faults_reach_the_process_and_outlive_it(workspace):
    def listed():
        return json.loads(workspace.run("sandbox", "fault", "list", "--json").stdout)

    sandbox = Sandbox(workspace.path / workspace.environment["CLUSTERWRIGHT_SANDBOX"])
    workspace.run("sandbox", "fault", "add", "missing", "--network", "gone")
    sandbox.stop()
    client = Client(sandbox.environment(), sleep=lambda _: None)
    workspace.run("sandbox", "fault", "add", "flaky", "--count", "1")
    with pytest.raises(ApiError, match="was not found"):
        client.get("compute", "projects/lab/global/networks/gone")
    assert listed() == [{"number": 1, "kind": "missing", "network": "gone"}]
    assert "no VM named 'none'" in workspace.run("sandbox", "kill", "none", status=1).stderr
    workspace.run("sandbox", "fault", "clear")
    assert client.get("compute", "projects/lab/global/networks/gone")["name"] == "gone"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("stockout --zone us-central1", "is not a zone"),
        ("stockout --zone us-central1-a --region us-east1", "is not in us-east1"),
        ("stockout --seconds 3", "stockout takes no --seconds"),
        ("quota --machine-type n2-huge", "is not a machine type"),
        ("missing", "name what is missing"),
        ("missing --image a --zone us-central1-a", "missing everywhere"),
        ("slow --seconds nan", "more than 0"),
        ("flaky --service spanner", "has no API 'spanner'"),
        ("flaky --service storage --method bulkInsert", "no method 'bulkInsert'"),
    ],
)
def test_a_fault_that_could_never_strike_is_refused(tmp_path, monkeypatch, words, expected):
    monkeypatch.setenv("CLUSTERWRIGHT_SANDBOX", str(tmp_path))
    result = attempt("sandbox", "fault", "add", *words.split())
    assert (result.status, list(tmp_path.iterdir())) == (1, [])
    assert expected in result.failure.message
