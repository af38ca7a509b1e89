"""The runtime with the published images' layout and a stand-in for systemd. The tests go in order."""

import json
from pathlib import Path

import pytest
from slurm_support import HEAD, TOKEN, Cluster, module, queue, script

LAYOUT = script(Path(__file__).with_name("published_layout.sh").read_text())
API = "https://compute.googleapis.com/compute/v1/projects/demo-project"


def blueprint(**controller):
    return (
        HEAD
        + queue("batch", default=True, startup_script=LAYOUT)
        + module("guests", "dynamic", ["network", "controller"], startup_script="echo own >/etc/mark")
        + module("guests_p", "partition", ["guests"], partition_name="guests", exclusive=False)
        + module(
            "controller",
            "controller",
            ["network", "batch_p", "guests_p"],
            controller_startup_script=LAYOUT,
            **controller,
        )
    )


@pytest.fixture(scope="module")
def cluster(shared_workspace):
    cluster = Cluster(shared_workspace)
    cluster.deploy(blueprint())
    return cluster


def test_a_restarted_controller_starts_its_units_in_order_with_the_newest_python(cluster):
    cluster.ssh("sudo sh -c ': >/var/lib/units/calls'")
    cluster.workspace.run("sandbox", "stop")
    cluster.wait("grep finished /run/clusterwright/slurm/report.json")
    calls = [call for call in cluster.ssh("cat /var/lib/units/calls").splitlines() if "start " in call]
    units = ["slurm-agent", "munge", "mariadb", "slurmdbd", "slurmctld", "nfs-server"]
    assert [call.split()[-1] for call in calls] == units
    assert "/slurm/python/bin/python3.39" in cluster.ssh("cat /slurm/scripts/cluster")
    assert cluster.ssh("stat -c %a:%U /usr/local/etc/slurm/slurmdbd.conf") == "600:slurm"


def test_a_node_gets_its_options_through_its_unit(cluster):
    said = cluster.ssh("srun sh -c 'cat /etc/default/slurmd; grep ^passwd /etc/nsswitch.conf'").splitlines()
    assert said[0].startswith("SLURMD_OPTIONS='--conf-server 10.")
    assert said[1].split()[:2] == ["passwd:", "slurm"]


def test_the_authentication_changes_with_no_reboot(cluster):
    cluster.wait("test -z $(squeue -h)")
    cluster.deploy(blueprint(enable_slurm_auth=True))
    assert "auth/slurm" in cluster.ssh("scontrol show config | grep ^AuthType")
    assert cluster.ssh("srun -w d-batch-1 stat -c %a:%U /etc/slurm/slurm.key") == "400:slurm"


def test_a_vm_of_a_dynamic_nodeset_joins_by_itself(cluster):
    (template,) = [name for name in cluster.listed("compute.instanceTemplate") if "guests" in name]
    request = f"{API}/zones/us-central1-a/instances?sourceInstanceTemplate=global/instanceTemplates/{template}"
    call = f'curl -sSf -H "Authorization: Bearer {TOKEN}" -H Content-Type:application/json -d @- "{request}"'
    cluster.ssh(call, typed=json.dumps({"name": "d-guests-abcd"}))
    cluster.wait("sinfo -h -p guests -t idle -o %N | grep d-guests-abcd")
    assert cluster.ssh("srun -p guests cat /etc/mark") == "own"
