"""Answers the stand-ins for `mount` and `exportfs`: decides which directory a VM gets, if any."""

import re
from collections.abc import Callable, Mapping
from ipaddress import IPv4Address, IPv4Network
from pathlib import PurePosixPath

from clusterwright.sandbox.boot import dns, exports
from clusterwright.sandbox.boot.exports import Export
from clusterwright.sandbox.boot.guests import Guest, Interface
from clusterwright.sandbox.boot.inventory import SIMULATED_SHARES, Filer, Inventory
from clusterwright.sandbox.boot.watch import Watch
from clusterwright.sandbox.values import stable_number
from clusterwright.tuples import NamedTuple


class _Directory(NamedTuple):
    server: str | None = None  # a VM, with `export`
    export: str = ""
    volume: str = ""  # or else this, with `part`
    part: str = ""
    below: str = ""
    read_only: bool = False
    remark: str = ""


class Shares:
    """Its methods raise OSError or ValueError, in the words that the real programs use."""

    def __init__(
        self, watch: Watch, order: Callable[..., object], exports_of: Callable[[str], list[Export] | None]
    ) -> None:
        self._watch, self._order, self._exports_of = watch, order, exports_of

    def export(self, guest: Guest, asked: Mapping[str, str]) -> str:
        """Gives the exported paths."""
        parsed = exports.parse(asked["table"])
        if (table := self._exports_of(guest.id)) is not None:
            table[:] = parsed
        return "".join(f"{path}\n" for path in dict.fromkeys(export.path for export in parsed))

    def mount(self, guest: Guest, asked: Mapping[str, str]) -> str:
        """Gives a remark for the user, or nothing."""
        inventory, source, options = self._watch.inventory(), asked["source"], asked["options"].split(",")
        if asked["uuid"]:
            found = _disk(guest, source, asked["uuid"])
        elif asked["type"] == "gcsfuse":
            remark = f"The sandbox simulates the bucket {source} with a directory, which does not hold its objects."
            part = " ".join([source, *(option for option in options if option.startswith("only_dir="))])
            volume = inventory.buckets.get(source, SIMULATED_SHARES)
            found = _Directory(volume=volume, part=str(stable_number(part)), remark=remark)
        elif asked["type"] == "lustre":
            found = _lustre(guest, source, inventory)
        else:
            found = self._nfs(guest, source, inventory)
        modes = [option for option in options if option in ("ro", "rw")]
        what = found._replace(read_only=found.read_only or modes[-1:] == ["ro"])._asdict()
        self._order("mount", id=guest.id, server=found.server, what=what | {"target": asked["target"]})
        return found.remark

    def _nfs(self, guest: Guest, source: str, inventory: Inventory) -> _Directory:
        host, colon, remote = source.partition(":")
        if not colon or not host:
            raise ValueError("remote share not in 'host:dir' format")
        path = PurePosixPath("/", remote.lstrip("/"))
        address = _resolve(host, guest, inventory)
        way = _way_to(address, guest)
        names = (*guest.names, guest.hostname)
        if server := inventory.at.get((way.network, address)):
            if (table := self._exports_of(server.id)) is None:
                raise OSError("Connection timed out")
            if not table:
                raise OSError("Connection refused")
            found = _Directory(server=server.id)
        elif filer := inventory.filers.get((way.network, address)):
            table, found = _table_of(filer), _Directory(volume=filer.volume, part="share")
        elif (way.network, address) in inventory.reserved or _is_elsewhere(address, inventory):
            raise OSError("No route to host")
        else:
            return _simulated(f"{host}:{path}")
        if not (export := exports.find(table, path, way.address, names)):
            raise OSError(f"access denied by server while mounting {source}")
        below = str(path.relative_to(export.path))
        return found._replace(export=str(export.path), below=below, read_only=export.read_only)


def _disk(guest: Guest, device: str, uuid: str) -> _Directory:
    """The UUID names the directory, so making a new file system loses the old one's files."""
    disk = guest.disks.get(device.rpartition("/google-")[2])
    if not disk or not re.fullmatch("[-0-9A-Za-z]{1,64}", uuid):
        raise OSError(f"special device {device} does not exist.")
    return _Directory(volume=disk.volume, part=uuid, read_only=disk.read_only)


def _lustre(guest: Guest, source: str, inventory: Inventory) -> _Directory:
    server, network = source.partition(":/")[0], guest.interfaces[0].network
    if volume := inventory.lustre.get((network, source)):
        return _Directory(volume=volume, part="share")
    if networks := {each for each, known in inventory.lustre if known.startswith(f"{server}:/")}:
        raise OSError("No such file or directory" if network in networks else "Input/output error")
    return _simulated(source)


def _simulated(source: str) -> _Directory:
    remark = f"Nothing in the sandbox serves {source}, so it is simulated with a directory that starts empty."
    return _Directory(volume=SIMULATED_SHARES, part=str(stable_number(source)), remark=remark)


def _resolve(host: str, guest: Guest, inventory: Inventory) -> str:
    """An address, or a name that is not known, is given back as it is."""
    names = (host, *(f"{host}.{domain}" for domain in guest.search))
    found = (dns.address_of(name, guest.interfaces[0].network, inventory) for name in names)
    return guest.interfaces[0].address if host in ("localhost", "127.0.0.1") else next(filter(None, found), host)


def _way_to(address: str, guest: Guest) -> Interface:
    try:
        return next(way for way in guest.interfaces[1:] if IPv4Address(address) in IPv4Network(way.range))
    except (ValueError, StopIteration):
        return guest.interfaces[0]


def _is_elsewhere(address: str, inventory: Inventory) -> bool:
    """A server on another network is a mistake in the blueprint, which a simulated share would hide."""
    return any(address == held for _, held in (*inventory.filers, *inventory.at))


def _table_of(filer: Filer) -> list[Export]:
    path = PurePosixPath("/", filer.share["name"])
    rules = filer.share.get("nfsExportOptions") or [{}]
    return [
        Export(path, client, rule.get("accessMode") == "READ_ONLY")
        for rule in rules
        for client in rule.get("ipRanges") or ["*"]
    ]
