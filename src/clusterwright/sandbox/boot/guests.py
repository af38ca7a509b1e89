"""What the fleet knows of a machine that boots."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.store import Resource, Store
from clusterwright.sandbox.values import stable_number
from clusterwright.tuples import NamedTuple


class Interface(NamedTuple):
    network: str  # its path
    address: str
    range: str  # what is reached through it, unless it is the first


class Disk(NamedTuple):
    volume: str
    size: int
    read_only: bool


@dataclass(frozen=True)
class Guest:
    """A VM or a Cloud SQL instance that boots."""

    id: str
    resource: Resource
    started: str | None  # changes when it is to boot afresh; None while it is stopped
    volume: str
    interfaces: tuple[Interface, ...]
    names: tuple[str, ...]  # in DNS. The first is its own
    search: tuple[str, ...] = ()
    disks: dict[str, Disk] = field(default_factory=dict)  # by device name, without the boot disk
    project: Json = field(default_factory=dict)
    accounts: str | None = None  # for Cloud SQL, the statements that make its users and databases
    builds: tuple[Json, ...] = ()  # the VMs that built its image, whose scripts it runs at its first boot

    @property
    def hostname(self) -> str:
        return self.names[0].partition(".")[0]


def booting(store: Store, type: str) -> Iterator[Resource]:
    return (resource for resource in store.scan(type) if resource.private.get("boots"))


def volume_for(resource: Resource) -> str:
    """For kinds with no ID. One that is deleted and made again under its name starts empty."""
    made = resource.body.get("createTime") or resource.body.get("timeCreated")
    return f"{resource.type}-{stable_number(f'{resource.key} {made}')}"
