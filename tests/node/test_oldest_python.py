"""The runtime as a VM has it: alone, under Python 3.8. `make tools` installs that."""

import subprocess
import sys
from pathlib import Path

from slurm_config import content, nodeset, partition, tpu_nodeset

from clusterwright import node
from clusterwright.node import bootstrap

PYTHON = Path(sys.prefix, "oldest/bin/python3")
EXERCISE = """
import importlib, pathlib, pkgutil, sys
assert sys.version_info[:2] == (3, 8)
import node
for module in pkgutil.walk_packages(node.__path__, "node."):
    importlib.import_module(module.name)
from node.slurm import conf, config, layout, orders, reconcile, scheduler, site

cluster = config.read_cluster(sys.stdin.buffer.read())
facts = {"properties": {"machineType": "m"}, "name": "c2-x", "guestCpus": 4, "memoryMb": 16384}
wanted = layout.wanted_layout(cluster, layout.describe_all(cluster, lambda path: facts))
kept = layout.carry_over(wanted, layout.read_layout(wanted.text().encode()), ["c-n-0"], ["p"])
print(*sorted(conf.cluster_files(cluster, kept, pathlib.PurePosixPath("/p"), True)))
print(orders.plan(cluster, kept, ["c-n-0"], [orders.Job(1, "p", ["c-n-0"])])[0].requests[0].placement)
nodes = scheduler.parse_nodes("NodeName=c-n-0 A=b State=ALLOCATED W=1")
print(reconcile.decide(reconcile.Snapshot(0, nodes, [], site.Site(cluster, kept, *[None] * 3).wanted(), {}, {}))[0].do)
"""


def test_every_module_loads_and_the_decisions_are_made(tmp_path):
    package = Path(node.__file__).parent
    paths = [path for pattern in ("*.py", "*.sh", "*.tpl") for path in package.rglob(pattern)]
    bootstrap.install({str(path.relative_to(package)): path.read_text() for path in paths}, tmp_path, str(PYTHON))
    assert "resume-fail" in subprocess.check_output([tmp_path / "cluster", "--help"], text=True)
    given = content(
        nodesets=[nodeset(placement=True)],
        tpu_nodesets=[tpu_nodeset(node_type="v3-32")],
        partitions=[partition(), partition("t", ["t"])],
        gpu_check=["prolog"],
    )
    said = subprocess.check_output([PYTHON, "-E", "-c", EXERCISE], input=given, cwd=next(tmp_path.glob("runtime-*")))
    files = "cgroup.conf cloud.conf cloud_epilog cloud_prolog gres.conf job_submit.lua slurm.conf topology.conf"
    assert said.decode().splitlines() == [files, "b0", "Do.GIVE_UP"]
