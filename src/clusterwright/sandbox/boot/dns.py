"""A network's name server. It knows the network's VMs and Google's hosts, and says at once that nothing else exists."""

import socket
import struct

from clusterwright.sandbox.boot.inventory import Inventory
from clusterwright.sandbox.boot.layout import GATEWAY

_A, _PTR = 1, 12
_ANSWERED, _NO_SUCH_NAME = 0x8580, 0x8583
_HEADER = 12


def address_of(name: str, network: str, inventory: Inventory) -> str | None:
    name = name.lower().removesuffix(".")
    if name == "metadata.google.internal" or name.endswith(".googleapis.com"):
        return GATEWAY
    return inventory.named.get((network, name))


def answer(query: bytes, network: str, inventory: Inventory) -> bytes | None:
    """None if it is not a question."""
    labels, position = [], _HEADER
    while position < len(query) and 0 < (length := query[position]) < 64:
        labels.append(query[position + 1 : position + 1 + length].decode("latin-1").lower())
        position += 1 + length
    if len(query) < position + 5 or query[position] or query[2] & 0x80:
        return None
    records: dict[int, bytes] = {}
    if labels[4:] == ["in-addr", "arpa"] and (guest := inventory.at.get((network, ".".join(labels[3::-1])))):
        records[_PTR] = b"".join(bytes([len(label)]) + label for label in guest.names[0].encode().split(b".")) + b"\0"
    elif address := address_of(".".join(labels), network, inventory):
        records[_A] = socket.inet_aton(address)
    wanted = int.from_bytes(query[position + 1 : position + 3])
    data = records.get(wanted)
    header = query[:2] + struct.pack("!5H", _ANSWERED if records else _NO_SUCH_NAME, 1, bool(data), 0, 0)
    record = struct.pack("!3HIH", 0xC000 | _HEADER, wanted, 1, 0, len(data)) + data if data else b""
    return header + query[_HEADER : position + 5] + record
