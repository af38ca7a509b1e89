"""What a nodeset's machines are, from Google's description of their type, and how Slurm should see them."""

from __future__ import annotations

import math
from typing import Callable, NamedTuple

from ..google import Json, Refusal, name_of, path_of
from ..system import Failure
from .config import Cluster, Nodeset, TpuNodeset

Read = Callable[[str], Json]  # a path of the Compute Engine API to what is there

# What the API does not tell. A family that is not listed has two threads a core and one socket, and takes a placement.
_ONE_THREAD = ("a4x", "c4a", "h3", "h4d", "n4a", "t2a", "t2d")
_NO_PLACEMENT = ("c4a", "e2", "f1", "g1", "m1", "m2", "m3", "n1", "n4", "n4a", "n4d", "t2a", "t2d")
# The most vCPUs that one socket, and then two, hold.
_SOCKET_VCPUS = {
    "a3": (104,),
    "c2": (30,),
    "c2d": (56,),
    "c3": (44, 88),
    "c3d": (180,),
    "c4": (48, 96),
    "c4d": (192,),
    "h3": (44,),
    "h4d": (96,),
    "n1": (64,),
    "n2": (30,),
    "n2d": (64,),
}
_PLACEMENT_SIZES = {1: 22, 2: 150}  # by max_distance
_LARGEST_PLACEMENT, _A3_AT_DISTANCE_2 = 1500, 256
_TPU_HOSTS = {"v2": (96, 307200), "v3": (96, 307200), "v4": (240, 400000)}  # CPUs and MB
_TPU_CORES_IN_A_VM, _TPU_CORES_IN_A_CHIP = 8, 2


class Machine(NamedTuple):
    settings: dict[str, str]  # of its line in slurm.conf
    gpus: int = 0
    gpu_type: str = ""
    block: int = 0  # how many nodes lie close together: the size of a placement policy or a TPU slice, else 0


def describe(cluster: Cluster, nodeset: Nodeset, read: Read) -> Machine:
    properties = {**read(path_of(nodeset.template))["properties"], **(nodeset.instance_properties or {})}
    name, zones = name_of(properties["machineType"]), allowed_zones(cluster, nodeset, read)
    for zone in zones:
        try:
            return machine_of(nodeset, properties, read(f"projects/{cluster.project}/zones/{zone}/machineTypes/{name}"))
        except Refusal as refusal:
            if refusal.status != 404:
                raise
    raise Failure(
        f"the nodeset {nodeset.name} needs {name}, which none of its zones offers: {', '.join(zones) or 'none'}"
    )


def allowed_zones(cluster: Cluster, nodeset: Nodeset, read: Read) -> list[str]:
    zones = nodeset.zones or region_zones(cluster, nodeset, read)
    return sorted(set(zones) - set(nodeset.denied_zones))


def region_zones(cluster: Cluster, nodeset: Nodeset, read: Read) -> list[str]:
    return [name_of(link) for link in read(f"projects/{cluster.project}/regions/{nodeset.region}")["zones"]]


def machine_of(nodeset: Nodeset, properties: Json, facts: Json) -> Machine:
    family = facts["name"].partition("-")[0].replace("custom", "n1")
    vcpus, features = facts["guestCpus"], properties.get("advancedMachineFeatures", {})
    own_threads = 1 if family in _ONE_THREAD or facts.get("architecture") == "ARM64" or vcpus % 2 else 2
    threads = min(features.get("threadsPerCore") or own_threads, own_threads)
    cores = features.get("visibleCoreCount") or vcpus // own_threads
    sockets = math.gcd(cores, 2 ** sum(vcpus > most for most in _SOCKET_VCPUS.get(family, ())))
    gpus = [(gpu["guestAcceleratorType"], gpu["guestAcceleratorCount"]) for gpu in facts.get("accelerators", [])]
    gpus += [
        (name_of(gpu["acceleratorType"]), gpu["acceleratorCount"]) for gpu in properties.get("guestAccelerators", [])
    ]
    gpu_type, gpu_count = next(((kind, count) for kind, count in gpus if kind.startswith("nvidia")), ("", 0))
    # The kernel takes about 3% of the memory, and the system needs some.
    memory = facts["memoryMb"] - min(400 + 30 * (facts["memoryMb"] // 1024), facts["memoryMb"] // 2)
    node_conf = {key: text for key, text in nodeset.node_conf.items() if text is not None}
    settings = _topped_with(node_conf, sockets, cores, threads, memory)
    if gpu_count and not any(key.lower() == "gres" for key in nodeset.node_conf):
        settings["Gres"] = f"gpu:{gpu_type}:{gpu_count}"
    return Machine(settings, gpu_count, gpu_type, _placement_size(nodeset, family, gpu_count))


def tpu_machine(nodeset: TpuNodeset) -> Machine:
    if nodeset.accelerator_config:
        version = nodeset.accelerator_config["version"].lower()
        cores = math.prod(map(int, nodeset.accelerator_config["topology"].split("x"))) * _TPU_CORES_IN_A_CHIP
    else:
        version, _, count = (nodeset.node_type or "").partition("-")
        cores = int(count) if count.isdecimal() else 0
    if version not in _TPU_HOSTS or not cores:
        raise Failure(f"the TPUs of the nodeset {nodeset.name} are not of version {', '.join(_TPU_HOSTS)}")
    cpus, memory = _TPU_HOSTS[version]
    return Machine({"CPUs": str(cpus), "RealMemory": str(memory)}, block=max(1, cores // _TPU_CORES_IN_A_VM))


def _topped_with(node_conf: dict[str, str], sockets: int, cores: int, threads: int, memory: int) -> dict[str, str]:
    """The user's keys win, in any case of letters, and what follows from them follows."""
    given = {key.lower(): value for key, value in node_conf.items()}

    def number(key: str, derived: int) -> int:
        if not (value := given.get(key, str(derived))).isdecimal() or not int(value):
            raise Failure(f"node_conf has {key} = {value}, and it must be a whole number above 0")
        return int(value)

    boards, threads = number("boards", 1), number("threadspercore", threads)
    per_socket = number("corespersocket", max(1, cores // boards // number("socketsperboard", sockets)))
    sockets = number("socketsperboard", max(1, cores // boards // per_socket))
    derived = {
        "CPUs": number("cpus", boards * sockets * per_socket * threads),
        "Boards": boards,
        "SocketsPerBoard": sockets,
        "CoresPerSocket": per_socket,
        "ThreadsPerCore": threads,
        "RealMemory": number("realmemory", memory),
    }
    known = {key.lower() for key in derived}
    others = {key: value for key, value in sorted(node_conf.items()) if key.lower() not in known}
    return {**{key: str(value) for key, value in derived.items()}, **others}


def _placement_size(nodeset: Nodeset, family: str, gpus: int) -> int:
    if nodeset.accelerator_topology and gpus:
        return max(1, math.prod(map(int, nodeset.accelerator_topology.lower().split("x"))) // gpus)
    if not nodeset.placement or family in _NO_PLACEMENT:
        return 0
    if family == "a3" and nodeset.max_distance == 2:
        return _A3_AT_DISTANCE_2
    return _PLACEMENT_SIZES.get(nodeset.max_distance or 0, _LARGEST_PLACEMENT)
