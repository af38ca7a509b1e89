import json
import os
import time

import pytest
from sandbox_support import BUCKETS

from clusterwright.folder.lock import locked
from clusterwright.node.slurm import overview
from clusterwright.watch.status import read_status
from clusterwright.watch.text import as_json, status_lines

FINISHED = {"state": "finished"}
BACKEND = "terraform_providers: {}\nterraform_backend_defaults: {type: gcs, configuration: {bucket: states}}"


def shown(site):
    return "\n".join(" ".join(line.split()) for line in status_lines(read_status(site.view()))) + "\n"


def stages(site, **options):
    return {vm.name: (vm.status, vm.boot, vm.step) for vm in read_status(site.view(), **options).vms}


def test_a_folder_that_holds_nothing_needs_no_cloud(site):
    assert shown(site) == "Nothing is deployed.\n"
    site.save()
    assert (shown(site), site.requests) == ("Nothing is deployed.\n", [])


def test_resources_go_by_module_and_nothing_is_written_or_locked(site):
    site.hold("a", "google_compute_network", password="hunter2")
    site.hold("a.module.inner", "terraform_data", status="tainted")
    site.hold("old", "google_compute_disk")
    with locked(site.root):
        before = {path: path.stat().st_mtime_ns for path in site.root.rglob("*")}
        text = shown(site)
    assert text.splitlines()[1:4] == [
        "a one 1 compute_network; 1 failed, and the next deploy tries again",
        "b one none of its own",
        "old one 1 compute_disk; no longer in the blueprint",
    ]
    assert "hunter2" not in as_json(read_status(site.view()))
    assert before == {path: path.stat().st_mtime_ns for path in site.root.rglob("*")}
    assert {request.verb for request in site.requests} == {"GET"}


def test_each_vm_has_its_stage(site):
    site.add_vm("busy", "a", {"state": "running", "step": "mount /home"})
    site.add_vm("bad", "a", {"state": "failed", "step": "solver", "log": "no \x1b[2Jlicence"})
    for name in ("plain", "quiet", "off", "deleted"):
        site.add_vm(name, "b")
    site.say("plain", "Finished running startup scripts.\r\n")
    site.stop("off")
    site.delete("deleted")
    site.add_vm("deleted")  # someone else's, under the same name
    assert stages(site) == {
        "bad": ("RUNNING", "failed", "solver"),
        "busy": ("RUNNING", "running", "mount /home"),
        "deleted": ("GONE", "off", ""),
        "off": ("TERMINATED", "off", ""),
        "plain": ("RUNNING", "finished", ""),
        "quiet": ("RUNNING", "silent", ""),
    }
    assert "FAILED `solver`\nno [2Jlicence\n" in shown(site)


@pytest.mark.parametrize("content", ["", '{"resources": [{"mo', '{"encrypted_data": "x"}'])
def test_a_state_that_is_being_written_is_unknown_and_its_vms_are_found_by_name(site, content):
    site.add_vm("new", boot=FINISHED, ghpc_deployment="site")
    site.add_vm("other", ghpc_deployment="another")
    (site.root / "one/terraform.tfstate").write_text(content)
    status = read_status(site.view())
    assert (status.deployed, status.modules[0].resources, list(status.unknown)) == (None, None, ["the state of one"])
    assert [(vm.name, vm.by_name_only) for vm in status.vms] == [("new", True)]


@pytest.mark.parametrize(
    "reply",
    [
        (403, {"error": {"message": "No."}}),
        (200, {"unreachables": ["zones/us-central1-a"]}),
        (200, {"items": {"zones/us-central1-a": {"warning": {"code": "UNREACHABLE"}}}}),
    ],
)
def test_a_vm_that_cannot_be_looked_for_is_not_gone(site, reply):
    site.add_vm("vm", "a")
    site.replaced["aggregated/instances"] = reply
    assert stages(site) == {"vm": ("UNKNOWN", "unknown", "")}
    assert "Unknown:\nthe list of VMs: " in shown(site)


def test_a_vm_that_may_not_be_asked_is_unknown_and_not_silent(site):
    site.add_vm("vm", "a", FINISHED)
    site.refuse("getGuestAttributes")
    site.refuse("serialPort")
    assert "the boot of vm: the compute API answered 403: Not for you." in shown(site)


def test_only_so_many_vms_are_asked(site):
    for index in (10, 2, 1):
        site.add_vm(f"vm-{index}", "a", FINISHED)
    assert [stage for _, stage, _ in stages(site, most_asked=2).values()] == ["finished", "finished", "unknown"]
    assert "vm-[1-2,10] us-central1-a RUNNING finished\n" in shown(site)


def test_requests_grow_with_pages_and_not_with_nodes(site):
    site.add_cluster()
    for index in range(520):
        site.add_node(f"c-n-{index}")
    time.sleep(0.02)  # a file's time is coarse
    site.report(wanted=600, ready="c-n-[0-518]", joined="c-n-[0-518]", starting="c-n-[519-599]")
    text = shown(site)
    assert "c-n-[0-518] us-central1-a RUNNING finished\nc-n-519 us-central1-a RUNNING no report yet\n" in text
    assert "\nn 600 519 81 2000\n" in text
    assert len(site.requests) == 2 + 1 + 2 * 2  # pages, the report, and two ways to ask two VMs


def test_a_report_says_nothing_of_a_vm_that_started_after_it(site):
    site.add_cluster()
    site.report(joined="c-n-0")
    site.add_node("c-n-0", boot={"state": "running", "step": "start"})
    assert stages(site)["c-n-0"] == ("RUNNING", "running", "start")


def age(site):
    os.utime(site.memory / overview.NODES, (0, time.time() - 600))
    site.say("c-controller", "x" * 2**20, "port-3.log")
    type(site.relay)(site.memory, site.memory, lambda line: site.say("c-controller", line, "port-3.log")).catch_up()


def lose_slurm(site):
    overview.save(site.memory, problem="Unable to contact slurm controller")
    site.relay.catch_up()


@pytest.mark.parametrize(
    ("mishap", "why"),
    [
        (lambda site: site.stop("c-controller"), "c-controller is TERMINATED"),
        (lambda site: site.delete("c-controller"), "c-controller is gone"),
        (lambda site: site.refuse("serialPort"), "Not for you"),
        (lambda site: site.say("c-controller", "x" * 2**20, "port-3.log"), "has not reported"),
        (lambda site: site.report(ready="c-n-[a]"), "not one that this version reads"),
        (age, "last reported 10 min ago"),
        (lose_slurm, "Unable to contact slurm controller"),
    ],
)
def test_nodes_are_unknown_without_a_fresh_report(site, mishap, why):
    site.add_cluster()
    site.report(wanted=3)
    mishap(site)
    text = shown(site)
    assert "\nn unknown unknown unknown 2000\n" in text
    assert why in text.partition("Unknown:")[2]
    assert "No refusal" not in text


def test_the_last_refusal_is_terraforms_or_the_controllers_whichever_is_later(site):
    def error(day, summary):
        found = {"severity": "error", "summary": summary, "detail": "", "address": "module.b.google_compute_disk.x"}
        return json.dumps({"@timestamp": f"2020-01-0{day}T10:00:00.123456Z", "type": "diagnostic", "diagnostic": found})

    site.add_cluster()
    site.report()
    assert "No refusal by the cloud is on record." in shown(site)
    quota = "Error creating Disk: googleapi: Error 403: Quota exceeded"
    site.project.write("site/.ghpc/logs/one.log", f"# apply\n{error(1, quota)}\n{error(2, 'Invalid index')}\n")
    refusal = json.loads(as_json(read_status(site.view())))["last_refusal"]
    assert refusal == {"time": "2020-01-01T10:00:00+00:00", "subject": "b", "message": quota}
    resource = {"addr": "module.b.google_compute_disk.x", "resource_type": "google_compute_disk"}
    errored = json.dumps({"type": "apply_errored", "hook": {"resource": resource}})
    site.project.write("site/.ghpc/logs/two.log", f"{errored}\n{error(3, 'The zone is full')}\n{error(4, 'Invalid')}\n")
    assert read_status(site.view()).last_refusal.message == "The zone is full"
    overview.save_refusal(site.memory, "n", "sold \x1b[2Jout")
    site.report(paused="sold out")
    text = shown(site)
    assert "\npaused: sold out\n" in text
    assert "last refusal, of `n`" in text
    assert text.endswith("\nsold \\x1b[2Jout\n")


def test_a_state_in_a_bucket_is_read_by_a_copy_that_never_ran_init(bare_site):
    site = bare_site.create(BACKEND)
    site.refuse("/b/states/o", 404)
    site.refuse("default.tfstate", 404)
    assert read_status(site.view()).deployed is None  # there is no such bucket
    site.replaced.clear()
    site.cloud.post(f"{BUCKETS}?project=lab", {"name": "states"})
    assert read_status(site.view()).deployed is False
    held = {"module": "module.a", "mode": "managed", "type": "t", "name": "x", "instances": [{"index_key": "k"}]}
    upload = f"/upload{BUCKETS}/states/o?uploadType=media&name=plan%2Fsite%2Fone%2Fdefault.tfstate"
    site.cloud.post(upload, json.dumps({"resources": [held]}).encode())
    assert read_status(site.view()).modules[0].resources[0].address == 'module.a.t.x["k"]'
    assert not (site.root / "one/.terraform").exists()
