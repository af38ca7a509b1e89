"""The VMs of a managed instance group."""

from polling import until
from sandbox_support import GLOBAL, ZONE, boot_disk, template

GROUP = f"{ZONE}/instanceGroupManagers/pool"
DEVICE = "/dev/disk/by-id/google-data"
SERVER = f"""#!/bin/sh -e
[ -n "$(blkid -p -o value -s TYPE {DEVICE})" ] || mkfs.ext4 -qF {DEVICE}
mkdir /data && mount {DEVICE} /data && echo boot >>/data/log
python3 -m http.server 8080 >/dev/null 2>&1 &
echo $! >/run/server.pid
"""


def test_a_vm_that_stops_answering_is_made_again_with_its_stateful_disk(lab):
    def healthy():
        [member] = lab.call("POST", f"{GROUP}/listManagedInstances")["managedInstances"]
        return member["instanceHealth"][0]["detailedHealthState"] == "HEALTHY" and member

    disks = [boot_disk(), {"deviceName": "data", "initializeParams": {"diskSizeGb": 10}}]
    metadata = {"items": [{"key": "startup-script", "value": SERVER}]}
    lab.call("POST", f"{GLOBAL}/instanceTemplates", template(disks=disks, metadata=metadata))
    timing = {"checkIntervalSec": 1, "timeoutSec": 1, "healthyThreshold": 1, "unhealthyThreshold": 3}
    lab.call("POST", f"{GLOBAL}/healthChecks", {"name": "up", "type": "TCP", "tcpHealthCheck": {"port": 8080}} | timing)
    group = {"name": "pool", "targetSize": 1, "instanceTemplate": "node"}
    group["autoHealingPolicies"] = [{"healthCheck": "up", "initialDelaySec": 600}]
    group["statefulPolicy"] = {"preservedState": {"disks": {"data": {}}}}
    lab.call("POST", f"{ZONE}/instanceGroupManagers", group)

    first = until(healthy)
    assert lab.metadata(first["name"], "instance/attributes/created-by").endswith("/instanceGroupManagers/pool")
    after_logging_out = "while kill -0 $$; do sleep 0.05; done"  # or the repair could end the session
    lab.sh(first["name"], f"({after_logging_out}; kill $(cat /run/server.pid)) >/dev/null 2>&1 &")
    until(lambda: (member := healthy()) and member["id"] != first["id"])
    assert lab.sh(first["name"], "cat /data/log").split() == ["boot", "boot"]
