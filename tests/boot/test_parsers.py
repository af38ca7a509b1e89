import socket
import struct
from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusterwright.sandbox.boot import dns, exports
from clusterwright.sandbox.boot.inventory import Inventory

LABELS = st.lists(st.text("abcXYZ019-", min_size=1, max_size=63), min_size=1, max_size=4)


def question(labels, type=1):
    name = b"".join(bytes([len(label)]) + label.encode() for label in labels)
    return struct.pack("!6H", 7, 0x100, 1, 0, 0, 0) + name + struct.pack("!BHH", 0, type, 1)


@given(LABELS, st.ip_addresses(v=4))
def test_a_name_resolves_on_its_own_network_alone(labels, address):
    inventory = Inventory(named={("net", ".".join(labels).lower()): str(address)})
    assert dns.answer(question(labels), "net", inventory).endswith(socket.inet_aton(str(address)))
    assert dns.answer(question(labels, type=28), "net", inventory)[3:8] == b"\x80\0\1\0\0"  # it exists, with no record
    assert dns.answer(question(labels), "other", inventory)[3] & 15 == 3


@given(st.binary(max_size=80) | st.builds(lambda labels, cut: question(labels)[:cut], LABELS, st.integers(0, 80)))
def test_any_packet_is_answered_or_dropped(packet):
    reply = dns.answer(packet, "net", Inventory())
    assert reply is None or reply[:2] == packet[:2]


@given(st.text('/ab *()-,"#\\\r\n\t.0179rwo', max_size=40))
def test_any_table_is_read_or_refused(table):
    try:
        assert all(export.path.is_absolute() for export in exports.parse(table))
    except ValueError as error:
        assert "syntax error" in str(error)


@pytest.mark.parametrize(
    ("line", "path", "read_only"),
    [
        ("/a 10.0.0.0/24(rw) # a comment\r", "/a/b", False),
        ("/a 10.0.0.0/255.255.255.0", "/a", True),
        ('"/a b" -rw 10.9.0.1 \\\n  node*', "/a b", False),
        ("/a\\040b *(rw,ro)", "/a b", True),
        ("/ *(ro)\n\n/a 10.0.0.5(rw)", "/a", False),
        ("/a 10.0.1.0/24(rw)", "/a", None),
        ("/a *(rw)", "/ab", None),
    ],
)
def test_what_a_table_allows(line, path, read_only):
    found = exports.find(exports.parse(line), PurePosixPath(path), "10.0.0.5", ["node-1"])
    assert (found and found.read_only) == read_only
