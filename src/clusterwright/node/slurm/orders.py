"""Groups the nodes that Slurm wants into requests to the cloud. Nothing here touches either."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from . import hostlist
from .config import Cluster
from .layout import Layout

_LARGEST_REQUEST = 5000
# Beyond this many, jobs of one node share requests, and their VMs go without the job's label.
_MOST_SINGLE_REQUESTS = 10


class Job(NamedTuple):
    id: int
    partition: str
    nodes: list[str]  # those of its nodes that must be started


class Request(NamedTuple):
    nodeset: str
    nodes: list[str]
    job: int | None = None  # the exclusive job that the VMs are for
    placement: str = ""  # requests with the same one share a placement policy


class Order(NamedTuple):
    requests: list[Request]
    whole: bool  # all of its nodes or none; else as many as can be had


def plan(cluster: Cluster, layout: Layout, nodes: Collection[str], jobs: Sequence[Job]) -> list[Order]:
    nodeset_of = {
        node: group.nodeset for group in layout.groups if group.nodeset in layout.machines for node in group.nodes
    }
    wanted = {node for node in nodes if node in nodeset_of}
    needing = [job._replace(nodes=ours) for job in jobs if (ours := [node for node in job.nodes if node in wanted])]
    tied = list(_tied_together(needing))
    if sum(len(members) == 1 for members, _ in tied) > _MOST_SINGLE_REQUESTS:
        tied = [(members, sharing) for members, sharing in tied if len(members) > 1]
    orders = []
    for members, sharing in tied:
        partition = cluster.partitions.get(sharing[0].partition)
        exclusive = sharing[0].id if len(sharing) == 1 and partition and partition.exclusive else None
        orders.append(Order(list(_requests(cluster, layout, members, nodeset_of, exclusive)), whole=True))
    loose = wanted.difference(*(members for members, _ in tied))
    return orders + [Order([request], whole=False) for request in _requests(cluster, layout, loose, nodeset_of, None)]


def _tied_together(jobs: Sequence[Job]) -> Iterator[tuple[set[str], list[Job]]]:
    """Jobs may share a node, and then stand or fall together."""
    jobs_on: dict[str, list[Job]] = {}
    for job in jobs:
        for node in job.nodes:
            jobs_on.setdefault(node, []).append(job)
    seen: set[int] = set()
    for first in jobs:
        if first.id in seen:
            continue
        seen.add(first.id)
        sharing = [first]
        for job in sharing:
            for other in (other for node in job.nodes for other in jobs_on.pop(node, ())):
                if other.id not in seen:
                    seen.add(other.id)
                    sharing.append(other)
        yield {node for job in sharing for node in job.nodes}, sharing


def _requests(
    cluster: Cluster, layout: Layout, nodes: Collection[str], nodeset_of: Mapping[str, str], job: int | None
) -> Iterator[Request]:
    by_nodeset: dict[str, list[str]] = {}
    for node in sorted(nodes, key=hostlist.index_of):
        by_nodeset.setdefault(nodeset_of[node], []).append(node)
    for name, members in sorted(by_nodeset.items()):
        block, nodeset = layout.machines[name].block, cluster.nodesets.get(name)
        # A TPU slice and a GPU domain are fixed blocks of nodes, which topology.conf names.
        per_job = job is not None and nodeset is not None and not nodeset.accelerator_topology
        if not block or (per_job and len(members) == 1):
            yield from (Request(name, part, job) for part in _parts(members, _LARGEST_REQUEST))
        elif per_job:
            yield from (Request(name, part, job, f"j{job}-{n}") for n, part in enumerate(_parts(members, block)))
        else:
            blocks: dict[int, list[str]] = {}
            for node in members:
                blocks.setdefault(hostlist.index_of(node) // block, []).append(node)
            yield from (Request(name, part, job, f"b{number}") for number, part in blocks.items())


def _parts(nodes: list[str], size: int) -> list[list[str]]:
    return [nodes[start : start + size] for start in range(0, len(nodes), size)]
