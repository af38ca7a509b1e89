"""Tells Slurm which nodes lie close together: those of one placement policy, GPU domain or TPU slice."""

from __future__ import annotations

from collections.abc import Iterator

from . import hostlist, paths
from .conf_text import line
from .config import Cluster
from .layout import Layout


def defaults(cluster: Cluster, layout: Layout) -> dict[str, str]:
    """A node that joins by itself is under no switch, and a topology would give it no job."""
    if cluster.dynamic_nodesets or not layout.groups or cluster.cloud_parameters.get("topology_plugin"):
        return {}
    return {"TopologyPlugin": "topology/tree", "TopologyParam": "SwitchAsNodeRank"}


def files(cluster: Cluster, layout: Layout, plugin: str | None) -> dict[str, str]:
    rows = _block_lines(layout) if (plugin or "").endswith("block") else _switch_lines(layout)
    written = {"topology.conf": "".join(f"{row}\n" for row in rows)}
    if slices := slices_by_partition(cluster, layout):
        sizes = ", ".join(f'["{partition}"] = {size}' for partition, size in slices.items())
        default = next((name for name, row in layout.partitions.items() if row.get("Default") == "YES"), "")
        head = f'local slice_sizes = {{ {sizes} }}\nlocal default_partition = "{default}"\n'
        written["job_submit.lua"] = head + (paths.FILES / "job_submit.lua.tpl").read_text()
    return written


def slices_by_partition(cluster: Cluster, layout: Layout) -> dict[str, int]:
    """The partitions whose TPU slices have several VMs, and the size of the smallest."""
    sizes = {
        name: min(
            (layout.machines[each].block for each in partition.nodesets if each in cluster.tpu_nodesets), default=1
        )
        for name, partition in cluster.partitions.items()
    }
    return {name: size for name, size in sizes.items() if size > 1}


def _blocks(layout: Layout) -> dict[str, dict[int, list[str]]]:
    blocks: dict[str, dict[int, list[str]]] = {}
    for group in layout.groups:
        for node in group.nodes:
            number = hostlist.index_of(node) // group.machine.block if group.machine.block else 0
            blocks.setdefault(group.nodeset, {}).setdefault(number, []).append(node)
    return blocks


def _switch_lines(layout: Layout) -> Iterator[str]:
    """One root, so that a job may span nodesets."""
    blocks = _blocks(layout)
    for nodeset, numbered in blocks.items():
        for number, nodes in sorted(numbered.items()):
            yield line({"SwitchName": f"{nodeset}_{number}", "Nodes": hostlist.compress(nodes)})
        yield line({"SwitchName": f"{nodeset}_all", "Switches": hostlist.compress(f"{nodeset}_{n}" for n in numbered)})
    if blocks:
        yield line({"SwitchName": "root", "Switches": ",".join(f"{nodeset}_all" for nodeset in blocks)})


def _block_lines(layout: Layout) -> Iterator[str]:
    for nodeset, numbered in _blocks(layout).items():
        for number, nodes in sorted(numbered.items()):
            yield line({"BlockName": f"{nodeset}_{number}", "Nodes": hostlist.compress(nodes)})
