"""What the store asks of the fleet, read in one go."""

from dataclasses import dataclass, field, replace

from clusterwright.sandbox.boot.databases import database_servers
from clusterwright.sandbox.boot.guests import Disk, Guest, Interface, booting, volume_for
from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.services.compute.builds import builds_to_replay
from clusterwright.sandbox.services.compute.common import BASE
from clusterwright.sandbox.services.compute.projects import Projects
from clusterwright.sandbox.store import Resource, Store
from clusterwright.tuples import NamedTuple

SIMULATED_SHARES = "simulated"  # the volume for servers that nothing in the sandbox provides


class Filer(NamedTuple):
    volume: str
    share: Json


@dataclass
class Inventory:
    guests: dict[str, Guest] = field(default_factory=dict)  # by ID
    at: dict[tuple[str, str], Guest] = field(default_factory=dict)  # by network and address
    named: dict[tuple[str, str], str] = field(default_factory=dict)  # addresses, by network and name
    filers: dict[tuple[str, str], Filer] = field(default_factory=dict)  # by network and address
    lustre: dict[tuple[str, str], str] = field(default_factory=dict)  # volumes, by network and mount point
    reserved: set[tuple[str, str]] = field(default_factory=set)  # networks and addresses that wait for a VM
    buckets: dict[str, str] = field(default_factory=dict)  # volumes, by name
    volumes: set[str] = field(default_factory=lambda: {SIMULATED_SHARES})

    def add(self, guest: Guest) -> None:
        self.guests[guest.id] = guest
        self.volumes |= {guest.volume, *(disk.volume for disk in guest.disks.values())}
        for interface in guest.interfaces:
            self.at[interface.network, interface.address] = guest
            self.named |= {(interface.network, name): interface.address for name in guest.names}


def take_inventory(store: Store) -> Inventory:
    found = Inventory()
    subnetworks = {BASE + each.path: each.body for each in store.scan("compute.subnetwork")}
    disks = {BASE + each.path: f"disk-{each.body['id']}" for each in store.scan("compute.disk")}
    found.volumes |= {*disks.values()}
    builds = {BASE + each.path: builds_to_replay(each) for each in store.scan("compute.disk")}
    projects: dict[str, Json] = {}
    for vm in booting(store, "compute.instance"):
        if (project := vm.project) not in projects:
            projects[project] = Projects(store).describe(project)
        guest = _guest(vm, projects[project], subnetworks, disks)
        found.add(replace(guest, builds=builds.get(vm.body["disks"][0]["source"], ())))
    for server in database_servers(store):
        found.add(server)
    for filer in store.scan("file.instance"):
        volume, address = volume_for(filer), filer.body["networks"][0]["ipAddresses"][0]
        found.filers[filer.private["uses"][0].partition("/")[2], address] = Filer(volume, filer.body["fileShares"][0])
        found.volumes.add(volume)
    found.lustre = {
        (each.body["network"], each.body["mountPoint"]): volume_for(each) for each in store.scan("lustre.instance")
    }
    found.volumes |= {*found.lustre.values()}
    for reserved in store.scan("compute.address"):
        if subnetwork := subnetworks.get(reserved.body.get("subnetwork", "")):
            found.reserved.add((subnetwork["network"].removeprefix(BASE), reserved.body["address"]))
    found.buckets = {bucket.name: volume_for(bucket) for bucket in store.scan("storage.bucket")}
    found.volumes |= {*found.buckets.values()}
    return found


def _guest(vm: Resource, project: Json, subnetworks: Json, volumes: dict[str, str]) -> Guest:
    body, interfaces = vm.body, []
    for interface in (each for each in body["networkInterfaces"] if "networkIP" in each):
        subnetwork = subnetworks.get(interface["subnetwork"], interface)
        network, address = subnetwork["network"].removeprefix(BASE), interface["networkIP"]
        interfaces.append(Interface(network, address, subnetwork.get("ipCidrRange", address)))
    boot_disk, *others = body["disks"]
    disks = {
        disk["deviceName"]: Disk(
            volumes.get(disk.get("source", ""), f"scratch-{body['id']}-{disk['index']}"),
            int(disk["diskSizeGb"]),
            disk["mode"] == "READ_ONLY",
        )
        for disk in others
    }
    domain = f"c.{'.'.join(reversed(project['name'].split(':')))}.internal"
    search = (f"{vm.location}.{domain}", domain, "google.internal")
    names = (*filter(None, [body.get("hostname")]), *(f"{vm.name}.{each}" for each in search[:2]))
    started = body["lastStartTimestamp"] if body["status"] == "RUNNING" else None
    volume = volumes[boot_disk["source"]]
    return Guest(str(body["id"]), vm, started, volume, tuple(interfaces), names, search, disks, project)
