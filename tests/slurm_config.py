"""cluster.json as Terraform writes it, and machine types as Google describes them, for tests of the runtime."""

import json

from clusterwright.node.slurm.config import read_cluster
from clusterwright.node.slurm.layout import wanted_layout
from clusterwright.node.slurm.machines import machine_of, tpu_machine

ZONES = [f"us-central1-{letter}" for letter in "abcf"]
NO_SETUP = {"mounts": [], "scripts": []}
C2_60 = {"name": "c2-standard-60", "guestCpus": 60, "memoryMb": 245760}
ONE_THREAD = {"advancedMachineFeatures": {"threadsPerCore": 1}}


def nodeset(name="n", **changes):
    return {
        "name": name,
        "static": 0,
        "dynamic": 4,
        "node_conf": {},
        "template": f"https://www.googleapis.com/compute/v1/projects/demo-project/global/instanceTemplates/{name}",
        "region": "us-central1",
        "zones": ["us-central1-a"],
        "preferred_zones": [],
        "denied_zones": [],
        "target_shape": "ANY_SINGLE_ZONE",
        "placement": False,
        **dict.fromkeys(["max_distance", "accelerator_topology", "reservation", "future_reservation", "flex"]),
        **dict.fromkeys(["instance_properties", "maintenance_interval"]),
        "maintenance_reservation": False,
        "opportunistic_maintenance": False,
        "metadata": {},
        "setup": NO_SETUP,
    } | changes


def tpu_nodeset(name="t", **changes):
    return {
        "name": name,
        "static": 0,
        "dynamic": 4,
        "project": "demo-project",
        "zone": "us-central1-b",
        "node_type": "v2-8",
        "accelerator_config": None,
        "tf_version": "2.14.0",
        **dict.fromkeys(["preemptible", "preserve", "reserved", "public_ip"], False),
        "data_disks": [],
        "docker_image": "registry.example/slurm",
        "subnetwork": "projects/demo-project/regions/us-central1/subnetworks/lab",
        "service_account": {"email": None, "scopes": []},
        "labels": {},
        "metadata": {},
        "setup": NO_SETUP,
    } | changes


def partition(name="p", nodesets=("n",), exclusive=False, **conf):
    return {"name": name, "nodesets": list(nodesets), "exclusive": exclusive, "conf": conf}


def content(**changes):
    given = {
        "format": 1,
        "name": "c",
        "id": "0123abcd",
        "project": "demo-project",
        "universe_domain": "googleapis.com",
        "compute_api": "beta",
        "runtime": {},
        "controllers": [{"name": "c-controller", "address": "10.0.0.2"}],
        "port": "6820-6830",
        "auth": "munge",
        **dict.fromkeys(["hybrid", "key_mount", "state_disk", "database_secret"]),
        **dict.fromkeys(["bigquery_load", "debug", "external_hooks"], False),
        **{key: [] for key in ("log_flags", "gpu_check", "mounts", "dynamic_nodesets", "tpu_nodesets")},
        "cloud_parameters": {},
        "templates": dict.fromkeys(["slurm", "slurmdbd", "cgroup"]),
        "hooks": {kind: [] for kind in ("prolog", "epilog", "task_prolog", "task_epilog")},
        "setup": dict.fromkeys(["controller", "login", "compute"], NO_SETUP),
        "nodesets": [nodeset()],
        "partitions": [partition()],
    }
    return json.dumps(given | changes).encode()


def cluster(**changes):
    return read_cluster(content(**changes))


def layout_of(described, facts=C2_60):
    machines = {name: machine_of(each, ONE_THREAD, facts) for name, each in described.nodesets.items()}
    return wanted_layout(
        described, machines | {name: tpu_machine(each) for name, each in described.tpu_nodesets.items()}
    )
