"""What subnetworks and firewall rules take."""

import re
from ipaddress import IPv4Network

from clusterwright.tuples import NamedTuple

PROTOCOLS_WITH_PORTS = ("tcp", "udp", "sctp", "6", "17", "132")
NAMED_PROTOCOLS = ("tcp", "udp", "sctp", "icmp", "esp", "ah", "ipip", "all")
_PROHIBITED = [IPv4Network(text) for text in ("0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/4")]


def is_protocol(text: str) -> bool:
    return text.lower() in NAMED_PROTOCOLS or text in map(str, range(256))


def is_port_range(text: str) -> bool:
    ends = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", text)
    return ends is not None and int(ends[1]) <= int(ends[2] or ends[1]) <= 65535


def can_be_subnetwork(block: IPv4Network) -> bool:
    return 4 <= block.prefixlen <= 29 and not any(map(block.overlaps, _PROHIBITED))


def usable_addresses(block: IPv4Network) -> range:
    """Google keeps a subnetwork's first two addresses and its last two."""
    return range(int(block.network_address) + 2, int(block.broadcast_address) - 1)


# From Google's pages on RDMA network profiles, and on networking for GPU machines.
RDMA_TYPES = ("IRDMA", "MRDMA")
RDMA_INTERFACES = {"a3-ultragpu-8g": 8, "a4-highgpu-8g": 8, "a4x-highgpu-4g": 4, "a4x-maxgpu-4g-metal": 8}


class RdmaProfile(NamedTuple):
    zone: str
    nic_type: str
    is_metal: bool  # Google then makes the network's one subnetwork


def rdma_profile(link: str) -> RdmaProfile | None:
    """From a network profile's name or link. None for any other kind."""
    found = "-vpc-" in link and re.search(r"([a-z]+-[a-z]+\d+-[a-z0-9]+)-vpc-(falcon|roce)[-a-z]*$", link)
    if not found:
        return None
    return RdmaProfile(found[1], "IRDMA" if found[2] == "falcon" else "MRDMA", link.endswith("-roce-metal"))
