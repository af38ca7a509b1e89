"""Who holds which addresses in a network."""

from collections.abc import Iterator, Sequence
from ipaddress import IPv4Address, IPv4Network

from clusterwright.sandbox.errors import LateRefusal, failed_precondition, invalid, not_simulated, required
from clusterwright.sandbox.store import Resource, Store

_EXTERNAL = IPv4Network("198.18.0.0/15")  # set aside for tests, so that it is nobody's


def parse_range(field: str, text: str | None) -> IPv4Network:
    if not text:
        raise required(field)
    try:
        return IPv4Network(text if "/" in text else "")
    except ValueError:
        raise invalid(field, text, "Must be a CIDR range whose host bits are zero.") from None


def held_ranges(store: Store, network: Resource) -> Iterator[tuple[IPv4Network, Resource]]:
    for holder in store.users(network.key):
        for text in holder.private.get("ranges", ()):
            yield IPv4Network(text), holder


def claim_ranges(store: Store, network: Resource, holder: Resource, field: str, wanted: Sequence[IPv4Network]) -> None:
    """`holder` must also use `network`."""
    taken = [(block, other) for block, other in held_ranges(store, network) if other.key != holder.key]
    for block in wanted:
        for held, other in taken:
            if block.overlaps(held):
                raise invalid(field, block, f"It overlaps {held}, which belongs to '{other.path}'.")
        taken.append((block, holder))
    holder.private["ranges"] = [str(block) for block in wanted]


def free_range(store: Store, network: Resource, prefix_length: int, within: IPv4Network) -> IPv4Network:
    """The highest free block: blueprints that choose their own ranges tend to start low."""
    size = 2 ** (32 - prefix_length)
    start = int(within.broadcast_address) + 1 - size
    for held in sorted((block for block, _ in held_ranges(store, network)), reverse=True):
        if int(held.network_address) < start + size and start <= int(held.broadcast_address):
            start = (int(held.network_address) // size - 1) * size
    if start < int(within.network_address):
        raise failed_precondition(f"The network '{network.path}' has no free /{prefix_length} range.")
    return IPv4Network((start, prefix_length))


def address_key(subnetwork: Resource | None, address: str) -> str:
    """What the holder of an address uses. With no subnetwork, the address is external."""
    return f"address/{subnetwork.path if subnetwork else 'external'}/{address}"


def check_address(subnetwork: Resource, field: str, address: str) -> None:
    try:
        number = int(IPv4Address(address))
    except ValueError:
        raise invalid(field, address, "Must be an IPv4 address.") from None
    if number not in _usable(subnetwork):
        raise invalid(field, address, "Requested internal IP is outside the subnetwork's usable range.")


def free_address(store: Store, subnetwork: Resource | None, also_taken: Sequence[str] = ()) -> str:
    """From the top down, for the same reason as `free_range`. One transaction is offered each address only once."""
    prefix = address_key(subnetwork, "")
    candidates, taken = store.memo(prefix, lambda: (reversed(_usable(subnetwork)), store.used_under(prefix)))
    for number in candidates:
        key = prefix + (address := str(IPv4Address(number)))
        if key not in taken and key not in also_taken and not store.is_used(key):
            return address
    where = subnetwork.path if subnetwork else "external addresses"
    raise LateRefusal(400, "ipSpaceExhausted", f"IP space of '{where}' is exhausted.")


def _usable(subnetwork: Resource | None) -> range:
    """Google keeps the first two addresses and the last two."""
    if subnetwork and not subnetwork.body.get("ipCidrRange"):
        raise not_simulated("addresses in an IPv6-only subnetwork")
    block = IPv4Network(subnetwork.body["ipCidrRange"]) if subnetwork else _EXTERNAL
    return range(int(block.network_address) + 2, int(block.broadcast_address) - 1)
