"""What a booted VM sees, and how it follows the store."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from polling import until
from sandbox_support import BUCKETS, ZONE

SUBNETWORKS = "projects/lab/regions/us-central1/subnetworks"
ACCOUNT = {"email": "default", "scopes": ["https://www.googleapis.com/auth/cloud-platform"]}
SERVE = "#!/bin/sh\nmkdir -p /srv/www; cd /srv/www; hostname >name; python3 -m http.server 80 2>/dev/null &"
FETCH = "curl -fsS --retry 50 --retry-delay 1 --retry-connrefused --no-show-error"


@pytest.fixture(scope="module")
def web(lab):
    return lab.add_vm("web", SERVE, {"some-key": "é\n"}, serviceAccounts=[ACCOUNT], tags={"items": ["a", "b"]})


def test_metadata(lab, web):
    tree = lab.metadata("web", "?recursive=true")
    assert tree["project"]["projectId"] == "lab"
    instance = tree["instance"]
    assert (instance["name"], str(instance["id"]), instance["tags"]) == ("web", lab.vm("web")["id"], ["a", "b"])
    assert instance["zone"] == f"projects/{tree['project']['numericProjectId']}/zones/us-central1-a"
    assert instance["attributes"]["some-key"] == "é\n"
    assert instance["networkInterfaces"][0]["ip"] == web
    assert lab.metadata("web", "instance/service-accounts/default/").split() == ["aliases", "email", "scopes"]
    codes = """
        code() { curl -so /dev/null -w '%{http_code} ' "${@:2}" "metadata.google.internal/computeMetadata/v1/$1"; }
        code instance/name
        code instance/attributes/absent -H 'Metadata-Flavor: Google'
        code instance/attributes/some-key -H 'Metadata-Flavor: Google' -X PUT
        code instance/guest-attributes/space/key -H 'Metadata-Flavor: Google' -X PUT -d said"""
    assert lab.sh("web", codes, "visitor") == "403 404 405 200"
    assert lab.call("GET", f"{ZONE}/instances/web/getGuestAttributes?variableKey=space/key")["variableValue"] == "said"


def test_waiting_for_a_change_of_metadata(lab):
    wait = """
        url=metadata/computeMetadata/v1/instance/attributes/colour
        tag=$(curl -sI -X GET -H 'Metadata-Flavor: Google' $url | sed -n 's/^ETag: \\(\\w*\\).*/\\1/p')
        echo waiting
        echo "now $(curl -s -H 'Metadata-Flavor: Google' "$url?wait_for_change=true&last_etag=$tag")" """
    lab.add_vm("waiter", wait, {"colour": "red"})
    until(lambda: "waiting" in lab.console("waiter"))
    metadata = {**lab.vm("waiter")["metadata"], "items": [{"key": "colour", "value": "blue"}]}
    lab.act("waiter", "setMetadata", metadata)
    lab.booted("waiter")
    assert "now blue" in lab.console("waiter")


def test_googles_apis_answer_to_the_vms_token_and_its_vms_boot(lab, web):
    program = """
import json, urllib.error, urllib.request
def call(url, body=None, **headers):
    request = urllib.request.Request(url, body and json.dumps(body).encode(), headers)
    try:
        return json.load(urllib.request.urlopen(request))
    except urllib.error.HTTPError as error:
        return error.code
account = "http://metadata/computeMetadata/v1/instance/service-accounts/default"
token = call(account + "/token", **{"Metadata-Flavor": "Google"})
vms = "https://compute.googleapis.com/compute/v1/projects/lab/zones/us-central1-a/instances"
own = call(vms + "/web", Authorization="Bearer " + token["access_token"])
disk = {"boot": True, "initializeParams": {"sourceImage": "projects/debian-cloud/global/images/family/debian-12"}}
child = {"name": "child", "machineType": own["machineType"], "disks": [disk],
         "networkInterfaces": [{"subnetwork": own["networkInterfaces"][0]["subnetwork"]}]}
made = call(vms, child, Authorization="Bearer " + token["access_token"])
print(json.dumps([call(vms), call(vms, Authorization="Bearer x." + own["id"]), made["operationType"]]))"""
    assert json.loads(lab.sh("web", f"python3 -c '{program}'")) == [401, 401, "insert"]
    assert lab.sh("child", "hostname") == "child"


def test_a_startup_script_in_a_bucket(lab):
    lab.call("POST", f"{BUCKETS}?project=lab", {"name": "scripts"})
    # The object's text is the JSON of this number, which a shell takes for a command.
    lab.call("POST", f"/upload{BUCKETS}/scripts/o?uploadType=media&name=a/start", 42)
    lab.add_vm("fetcher", metadata={"startup-script-url": "gs://scripts/a/start"}, serviceAccounts=[ACCOUNT])
    lab.booted("fetcher")
    assert "42: command not found\nstartup-script exit status 127" in lab.console("fetcher")


def test_networks_are_separate_and_may_have_the_same_range(lab, web):
    lab.add_network("other", "twin")
    lab.add_network("third", "far", "10.9.0.0/24")
    lab.add_vm("double", SERVE, networkInterfaces=[{"subnetwork": f"{SUBNETWORKS}/twin", "networkIP": web}])
    far = lab.add_vm("far", SERVE, networkInterfaces=[{"subnetwork": f"{SUBNETWORKS}/far"}])
    lab.add_vm("near")
    lab.add_vm("both", networkInterfaces=[{"subnetwork": f"{SUBNETWORKS}/{name}"} for name in ("twin", "far")])
    for server in ("web", "double", "far"):  # VMs start in any order, and curl gives up on a host that is not there
        lab.booted(server)
    assert lab.sh("both", f"{FETCH} {web}/name {far}/name; ! getent hosts web").split() == ["double", "far"]
    names = lab.sh("near", f"{FETCH} web/name web.c.lab.internal/name; getent hosts {web}").split()
    assert names == ["web", "web", web, "web.us-central1-a.c.lab.internal"]
    lab.sh("near", f"curl -s {far}", status=7)


def test_a_vm_has_no_way_to_the_host(lab, web):
    lab.sh("web", f"curl -s 127.0.0.1:{lab.contact.port} || curl -s metadata:{lab.contact.port}", status=7)
    assert lab.sh("web", "ls /sys/class/net").split() == ["eth0", "lo"]
    outside = lab.sh("web", "awk '{print $2}' /proc/self/uid_map; test ! -w /proc/sys/kernel/core_pattern").split()
    assert outside and "0" not in outside
    assert lab.sh("web", "test -e /etc/clusterwright-sandbox; find /etc/munge /etc/slurm -name '*.key'") == ""


def test_low_ports_and_sudo_are_not_for_everyone(lab, web):
    assert "Permission denied" in lab.sh("web", "python3 -m http.server 81", "visitor", status=1)
    lab.sh("web", "sudo -n true", "visitor", status=1)


def test_gpus_and_the_serial_port(lab):
    lab.add_vm("gpu", "ls /dev/nvidia* >/dev/ttyS0; echo later >/dev/ttyS0", machine="a2-highgpu-2g")
    lab.booted("gpu")
    assert "Booting gpu in the sandbox.\n/dev/nvidia0\n/dev/nvidia1\nlater\n" in lab.console("gpu")


def test_a_preempted_vm_ends_its_sessions(lab):
    spot = {"provisioningModel": "SPOT", "instanceTerminationAction": "STOP"}
    lab.add_vm("spot", scheduling=spot)
    with ThreadPoolExecutor() as pool:
        session = pool.submit(lab.sh, "spot", "echo logged in >/dev/ttyS0; sleep 1000", status=128 + signal.SIGKILL)
        until(lambda: "logged in" in lab.console("spot"))
        lab.workspace.run("sandbox", "preempt", "spot")
        session.result()
    assert lab.vm("spot")["status"] == "TERMINATED"


def test_a_vm_follows_its_status_and_sets_it(lab):
    def stopped():
        return lab.vm("cycle")["status"] == "TERMINATED"

    lab.add_vm("cycle", "echo >>/boots; touch /run/this-boot")
    lab.booted("cycle")
    lab.act("cycle", "reset")
    lab.booted("cycle", 2)
    lab.sh("cycle", "reboot; sleep 0.6")  # a caller that is slow to end still sees success
    lab.booted("cycle", 3)
    lab.act("cycle", "stop")
    lab.act("cycle", "start")
    lab.booted("cycle", 4)
    lab.sh("cycle", "/sbin/poweroff", "user", status=1)
    lab.sh("cycle", "shutdown -h +0")
    until(stopped)
    lab.act("cycle", "start")
    lab.booted("cycle", 5)
    assert lab.sh("cycle", "wc -l </boots; poweroff") == "5"
    until(stopped)

    files = lab.sandbox.directory / "guests" / lab.vm("cycle")["id"]
    volume = lab.sandbox.directory / f"boot/volumes/disk-{lab.call('GET', f'{ZONE}/disks/cycle')['id']}"
    assert files.exists() and volume.exists()
    lab.call("DELETE", f"{ZONE}/instances/cycle")
    until(lambda: not files.exists() and not volume.exists())
