"""How soon a job runs on nodes that must be created, and what one reconcile pass costs. Run `make bench`."""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))  # the tests' ways to set a cluster up

RUNS = 5
NODES = 10_000
_NODE_LINE = (
    "NodeName=c-n-{0} Arch=x86_64 CoresPerSocket=15  CPUAlloc=30 CPUEfctv=30 CPUTot=30 CPULoad=29.00 "
    "AvailableFeatures=(null) ActiveFeatures=(null) Gres=(null) NodeAddr=10.0.0.1 NodeHostName=c-n-{0} Version=24.11.5 "
    "OS=Linux 6.1.0 #1 SMP RealMemory=238160 AllocMem=238140 FreeMem=1000 Sockets=2 Boards=1 State=ALLOCATED+CLOUD "
    "ThreadsPerCore=1 TmpDisk=0 Weight=1 Owner=N/A MCS_label=N/A Partitions=p  BootTime=2026-01-01T00:00:00 "
    "SlurmdStartTime=2026-01-01T00:00:00 LastBusyTime=2026-01-01T00:00:00 ResumeAfterTime=None "
    "CfgTRES=cpu=30,mem=238160M,billing=30 AllocTRES=cpu=30,mem=238140M CurrentWatts=0 AveWatts=0\n"
)


def cold_jobs(directory: Path) -> None:
    from slurm_support import HEAD, Cluster, module, queue
    from workspace import Workspace

    medians = {}
    with Workspace(directory) as workspace:
        cluster = Cluster(workspace)
        for label, template in (("ours", "{defaults}"), ("Slurm's own pace", "{defaults}\nPrologSlurmctld=/bin/true")):
            modules = queue("batch", default=True, exclusive=True, node_count_dynamic_max=2 * RUNS)
            modules += module("login", "login")
            modules += module("controller", "controller", ["network", "batch_p", "login"], slurm_conf_template=template)
            cluster.deploy(HEAD + modules)
            seconds = []
            for _ in range(RUNS):
                cluster.wait("test $(sinfo -h -o %t | sort -u) = idle~")
                submitted, *running = map(float, cluster.ssh("date +%s.%N; srun -N2 date +%s.%N").split())
                seconds.append(max(running) - submitted)
            medians[label] = statistics.median(seconds)
            print(f"cold srun -N2, {label}: median {medians[label]:.1f} s, {min(seconds):.1f} to {max(seconds):.1f}")
    print(f"  ratio of the medians: {medians['ours'] / medians[label]:.2f}")


def reconcile_passes(directory: Path) -> None:
    from slurm_config import cluster, nodeset

    from clusterwright.node.google import Compute
    from clusterwright.sandbox.control import Sandbox

    sandbox = Sandbox(directory / "sandbox")
    contact = sandbox.start()
    try:
        base, project = f"http://127.0.0.1:{contact.port}/compute/beta", "projects/demo-project"
        api, described = Compute(base, lambda: contact.token), cluster(nodesets=[nodeset()])
        api.do("POST", f"{project}/global/networks", {"name": "lab", "autoCreateSubnetworks": False})
        subnetwork = {"name": "lab", "network": f"{project}/global/networks/lab", "ipCidrRange": "10.0.0.0/16"}
        api.do("POST", f"{project}/regions/us-central1/subnetworks", subnetwork)
        labels = {"clusterwright_cluster": described.id, "slurm_instance_role": "compute"}
        properties = {
            "machineType": "n2-standard-2",
            "labels": labels | {"slurm_revision": described.revision(described.nodesets["n"])},
            "disks": [
                {
                    "boot": True,
                    "initializeParams": {"sourceImage": "projects/debian-cloud/global/images/family/debian-12"},
                }
            ],
            "networkInterfaces": [{"subnetwork": f"{project}/regions/us-central1/subnetworks/lab"}],
        }
        for first, end in ((0, NODES // 10), (NODES // 10, NODES)):
            for start in range(first, end, 1000):
                names = {f"c-n-{index}": {} for index in range(start, start + 1000)}
                request = {"count": "1000", "perInstanceProperties": names, "instanceProperties": properties}
                api.do("POST", f"{project}/zones/us-central1-a/instances/bulkInsert", request)
            (directory / "nodes").write_text("".join(map(_NODE_LINE.format, range(end))))
            (directory / "scontrol").write_text(f"#!/bin/sh\nexec cat '{directory}/nodes'\n")
            (directory / "scontrol").chmod(0o755)
            command = [sys.executable, __file__, base, str(directory), str(end)]
            path = {"PATH": f"{directory}:{os.environ['PATH']}"}
            subprocess.run(command, input=contact.token, text=True, env=os.environ | path, check=True)
    finally:
        sandbox.stop()


def one_pass(base: str, directory: Path, count: int) -> None:
    """In a process of its own, as on a controller. CPU time leaves out the wait for the API and for scontrol."""
    from slurm_config import cluster, layout_of, nodeset

    from clusterwright.node.google import Compute, Json
    from clusterwright.node.slurm import sync
    from clusterwright.node.slurm.cloud import Cloud
    from clusterwright.node.slurm.site import Site

    answers, token = [], sys.stdin.read()

    class Counting(Compute):
        def send(self, verb: str, path: str, body: Json | None, query: dict[str, str]) -> Json:
            answers.append(answer := super().send(verb, path, body, query))
            return answer

    described = cluster(nodesets=[nodeset(dynamic=count)])
    site = Site(described, layout_of(described), Cloud(described, Counting(base, lambda: token)), directory, directory)
    began, began_wall = time.process_time(), time.perf_counter()
    sync.run_pass(site)
    seconds, wall = time.process_time() - began, time.perf_counter() - began_wall
    megabytes = int(re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[0]) / 1024
    text, began = json.dumps(answers), time.process_time()
    json.loads(text)
    ratio = seconds / (time.process_time() - began)
    print(
        f"pass over {count} busy nodes: {seconds:.2f} s of CPU ({ratio:.1f} times parsing the API's answers),", end=" "
    )
    print(f"{megabytes:.0f} MB, {len(answers)} API calls, {wall:.1f} s with the sandbox's own time")


if __name__ == "__main__":
    if sys.argv[1:]:
        one_pass(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
    else:
        with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
            reconcile_passes(Path(first))
            cold_jobs(Path(second))
