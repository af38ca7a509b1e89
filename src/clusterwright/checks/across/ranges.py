"""Address ranges that overlap, addresses that are given twice, and subnetworks that are too small."""

from collections.abc import Iterable, Iterator, Sequence
from ipaddress import IPv4Network

from clusterwright.checks.across.hosts import Host
from clusterwright.checks.across.networks import Networks, ipv4_range
from clusterwright.checks.across.sources import elsewhere, written
from clusterwright.diagnostics import Diagnostic, Span
from clusterwright.gcp.links import last_name
from clusterwright.preview.parts import Part, Resource
from clusterwright.tuples import NamedTuple

_KEPT_BY_GOOGLE = 4  # the first two addresses of a subnetwork, and the last two


class _Range(NamedTuple):
    addresses: IPv4Network
    given: Part
    noun: str
    owner: Resource

    def __str__(self) -> str:
        return f"{self.addresses} ({self.noun} of `{self.owner.module_id}`)"

    @property
    def span(self) -> Span:
        origins = (each for each in self.given.origins() if each.is_written and each.direct)
        return next((each.span for each in origins if each.text[:1].isdigit()), self.given.fallback)


def ranges_are_apart(networks: Networks, hosts: Sequence[Host]) -> Iterator[Diagnostic]:
    by_network: dict[str | None, list[_Range]] = {}
    for network, found in _ranges(networks):
        if network and network not in networks.ambiguous:
            by_network.setdefault(network, []).append(found)
    for network, ranges in by_network.items():
        yield from _overlaps(ranges, f"in the network `{last_name(network or '')}`")
    for peering in networks.preview.resources("google_compute_network_peering"):
        sides = (by_network.get(networks.id_of(peering(side), peering), []) for side in ("network", "peer_network"))
        yield from _overlaps([each for side in sides for each in side], f"and `{peering.module_id}` peers the two")
    for host in hosts:
        if len(host.attachments) > 1:
            made = {id(each.subnetwork): each.subnetwork for each in host.attachments if each.subnetwork}
            ranges = [each for subnetwork in made.values() for each in _primary(subnetwork)]
            yield from _overlaps(ranges, f"and {host} has an interface in each")


def _ranges(networks: Networks) -> Iterator[tuple[str | None, _Range]]:
    preview = networks.preview
    for subnetwork in preview.resources("google_compute_subnetwork"):
        found = list(_primary(subnetwork))
        for secondary in subnetwork("secondary_ip_range"):
            found += _range(secondary["ip_cidr_range"], "a secondary range", subnetwork)
        yield from ((networks.id_of(subnetwork("network"), subnetwork), each) for each in found)
    for block in preview.resources("google_compute_global_address"):
        for each in _range(block("address"), "the range for services", block, f"/{block('prefix_length').text}"):
            yield networks.id_of(block("network"), block), each
    for cluster in preview.resources("google_container_cluster"):
        for each in _range(
            cluster("private_cluster_config", 0, "master_ipv4_cidr_block"), "the control plane", cluster
        ):
            yield networks.id_of(cluster("network"), cluster), each
    for instance in preview.resources("google_filestore_instance"):
        for each in _range(instance("networks", 0, "reserved_ip_range"), "the reserved range", instance):
            yield networks.id_of(instance("networks", 0, "network"), instance), each


def _primary(subnetwork: Resource) -> Iterator[_Range]:
    return _range(subnetwork("ip_cidr_range"), "a subnetwork", subnetwork)


def _range(given: Part, noun: str, owner: Resource, suffix: str = "") -> Iterator[_Range]:
    if given.text and (addresses := ipv4_range(given.text + suffix)):
        yield _Range(addresses, given, noun, owner)


def _overlaps(ranges: Iterable[_Range], why: str) -> Iterator[Diagnostic]:
    """Two ranges are apart, or one holds the other. So in order, each need only be compared with the last widest."""
    widest = None
    for each in sorted(ranges, key=lambda each: each.addresses):
        if widest is None or not widest.addresses.overlaps(each.addresses):
            widest = each
            continue
        spans = [(side.span, side) for side in (widest, each)]
        spans.sort(key=lambda pair: (pair[0] != pair[1].given.fallback, pair[0].line))
        (other_span, other), (span, culprit) = spans
        if span == culprit.given.fallback:
            defaults = (each.name for each in culprit.given.origins() if each.kind == "default")
            unset = (name for name in defaults if "range" in name or "cidr_block" in name)
            hint = f"set `{next(unset, 'ip_cidr_range')}` of `{culprit.owner.module_id}` to a range of its own"
        else:
            hint = f"choose a range outside {other.addresses}"
        related = elsewhere(span, [(f"where {other.addresses} comes from", other_span)])
        yield Diagnostic("range-overlap", f"{culprit} overlaps {other}, {why}", span, hint, related=related)


def fixed_addresses_differ(hosts: Sequence[Host]) -> Iterator[Diagnostic]:
    taken: dict[tuple[str, str], tuple[Host, Part]] = {}
    for host in hosts:
        for index, (network, *_) in enumerate(host.attachments):
            fixed = [host.fact("network_interface", index, "network_ip"), *(() if index else host.fact("addresses"))]
            for part in fixed:
                if not network or not part.text:
                    continue
                first, its_part = taken.setdefault((network, part.text), (host, part))
                if first is not host:
                    message = f"{host} and {first} would both have the address {part.text}"
                    related = elsewhere(part.span, [(str(first), its_part.span)])
                    yield Diagnostic("address-collision", message, part.span, "give each its own", related=related)


def subnetworks_hold_their_vms(hosts: Sequence[Host]) -> Iterator[Diagnostic]:
    tenants: dict[int, tuple[Resource, list[Host]]] = {}
    for host in hosts:
        for attachment in host.attachments:
            if attachment.subnetwork:
                tenants.setdefault(id(attachment.subnetwork), (attachment.subnetwork, []))[1].append(host)
    for subnetwork, within in tenants.values():
        for holder in _primary(subnetwork):
            room, most = holder.addresses.num_addresses - _KEPT_BY_GOOGLE, sum(map(_most, within))
            if most > room:
                yield _too_small(holder, room, most, max(within, key=_most))


def _most(host: Host) -> int:
    return host.size + int(host.fact("growth").number or 0)


def _too_small(holder: _Range, room: int, most: int, largest: Host) -> Diagnostic:
    """A warning, since the range can be widened under running VMs, and most clusters never reach their full size."""
    message = f"{holder} has {room} addresses for VMs, but up to {most} would run in it"
    hint = f"make the subnetwork a /{32 - (most + _KEPT_BY_GOOGLE - 1).bit_length()} or larger"
    count = written(largest.fact("growth"), largest.fact("size"))
    span = holder.span
    related = elsewhere(span, [(f"the size of {largest}", count.span)] if count else [])
    return Diagnostic("subnetwork-full", message, span, hint, "warning", related)
