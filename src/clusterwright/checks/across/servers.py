"""Clients that cannot reach their file system, their database or their controller."""

from collections.abc import Iterator, Sequence

from clusterwright.checks.across.hosts import Host
from clusterwright.checks.across.networks import Attachment, Networks, ipv4_range
from clusterwright.checks.across.sources import elsewhere, entry, entry_span, wirings
from clusterwright.diagnostics import Diagnostic, Severity, Span
from clusterwright.gcp.links import last_name
from clusterwright.preview.parts import Part, Resource
from clusterwright.tuples import NamedTuple

# Where each type names its network.
_SERVERS: dict[str, tuple[str | int, ...]] = {
    "google_filestore_instance": ("networks", 0, "network"),
    "google_lustre_instance": ("network",),
    "google_parallelstore_instance": ("network",),
    "google_sql_database_instance": ("settings", 0, "ip_configuration", 0, "private_network"),
    "google_compute_forwarding_rule": ("network",),
}
_CONNECTION = "google_service_networking_connection"


class _Server(NamedTuple):
    resource: Resource
    attachments: Sequence[Attachment]


def clients_reach_servers(networks: Networks, hosts: Sequence[Host]) -> Iterator[Diagnostic]:
    strays = dict(_strays(networks, hosts))
    yield from strays.values()
    servers = {host.fact.module_id: _Server(host.fact, host.attachments) for host in hosts if not host.role}
    for resource, attachment in _managed(networks):
        servers[resource.module_id] = _Server(resource, [attachment])
    places = {each.network for server in servers.values() for each in server.attachments}
    are_limited = any(_export_rules(server.resource).value for server in servers.values())
    for host in sorted((host for host in hosts if host not in strays), key=lambda host: host.role != "controller"):
        # Finding an address's server takes a trace, which is spared where every server is on the host's network.
        if not are_limited and places <= {each.network for each in host.attachments}:
            continue
        addresses = [mount["server_ip"] for mounts in host.mount_lists for mount in mounts]
        for address in (each for each in (*addresses, *host.fact("servers")) if each.is_unknown):
            passed = [each for each in wirings(address) if each.name in servers]
            # Equal values cannot be told apart, so one that may come from several servers is left alone.
            if len({each.name for each in passed}) == 1:
                yield from _reaches(networks, host, servers[passed[0].name], passed[0].span)


def _managed(networks: Networks) -> Iterator[tuple[Resource, Attachment]]:
    for type, path in _SERVERS.items():
        for resource in networks.preview.resources(type):
            if not resource(*path).is_null:
                yield resource, networks.named(resource(*path), resource)


def _separation(networks: Networks, ones: Sequence[Attachment], others: Sequence[Attachment]) -> Severity | None:
    found = {networks.separation(one, other) for one in ones for other in others}
    return None if None in found or not found else "warning" if "warning" in found else "error"


def _reaches(networks: Networks, host: Host, server: _Server, span: Span) -> Iterator[Diagnostic]:
    name = f"`{server.resource.module_id}`"
    if severity := _separation(networks, host.attachments, server.attachments):
        theirs, ours = server.attachments[0], host.first
        message = f"{name} is on {theirs}, out of reach of {host} on {ours}"
        places = [(f"the network of {each}", entry_span(side.given)) for each, side in ((name, theirs), (host, ours))]
        hint = _join(networks, host, theirs, severity)
        yield Diagnostic("other-network", message, span, hint, severity, elsewhere(span, places))
    elif len(host.attachments) == 1 and host.first.subnetwork:
        yield from _is_admitted(host, host.first.subnetwork, server.resource)


def _lacks_network(host: Host) -> str | None:
    """The module that was given none, and so has the network `default`."""
    origin = entry(host.first.given)
    return host.fact.module_id if origin is None else origin.module_id if origin.kind == "default" else None


def _join(networks: Networks, host: Host, wanted: Attachment, severity: Severity) -> str:
    maker, lacking = networks.maker(wanted.network), _lacks_network(host)
    hint = f"add `{maker}` to the `use` of `{lacking}`" if maker and lacking else "have both `use` the same network"
    return hint if severity == "error" else f"{hint}, unless the two are connected"


def _export_rules(resource: Resource) -> Part:
    return resource("file_shares", 0, "nfs_export_options")


def _is_admitted(host: Host, subnetwork: Resource, server: Resource) -> Iterator[Diagnostic]:
    lists = [rule["ip_ranges"] for rule in _export_rules(server)]
    own = ipv4_range(subnetwork("ip_cidr_range").text)
    if not own or not lists or not all(isinstance(each.value, list) and each.value for each in lists):
        return
    allowed = [ipv4_range(each.text) for ranges in lists for each in ranges]
    if all(each and not each.overlaps(own) for each in allowed):
        span = lists[0][0].span
        message = f"`{server.module_id}` is not exported to {own}, where {host} is"
        related = elsewhere(span, [(f"the network of {host}", entry_span(host.first.given))])
        yield Diagnostic("not-exported", message, span, f"add {own} to `ip_ranges`", related=related)


def _strays(networks: Networks, hosts: Sequence[Host]) -> Iterator[tuple[Host, Diagnostic]]:
    """The members of a Slurm cluster that are cut off from the rest."""
    clusters: dict[int, list[Host]] = {}
    for host in (host for host in hosts if host.cluster):
        clusters.setdefault(id(host.cluster), []).append(host)
    for members in clusters.values():
        for controller in (host for host in members if host.role == "controller"):
            apart = [
                (host, controller, severity)
                for host in members
                if (severity := _separation(networks, host.attachments, controller.attachments))
            ]
            is_alone = len(apart) == len(members) - 1 and len({host.first.network for host, *_ in apart}) == 1
            if is_alone and (_lacks_network(controller) or (len(apart) > 1 and not _lacks_network(apart[0][0]))):
                apart = [(controller, apart[0][0], apart[0][2])]
            for stray, other, severity in apart:
                span = entry_span(stray.first.given)
                message = f"{stray} is on {stray.first}, out of reach of {other} on {other.first}"
                related = elsewhere(span, [(f"the network of {other}", entry_span(other.first.given))])
                hint = _join(networks, stray, other.first, severity)
                yield stray, Diagnostic("other-network", message, span, hint, severity, related)


def service_access_exists(networks: Networks) -> Iterator[Diagnostic]:
    preview = networks.preview
    connected = {networks.id_of(each("network"), each) for each in preview.resources(_CONNECTION)}
    if None in connected or not preview.sees_all(_CONNECTION):
        return
    for resource, (network, given, *_) in _managed(networks):
        mode = resource("networks", 0, "connect_mode")
        if resource.type == "google_filestore_instance" and mode.text != "PRIVATE_SERVICE_ACCESS":
            continue
        if resource.type != "google_compute_forwarding_rule" and networks.is_new(network) and network not in connected:
            name, maker = resource.module_id, networks.maker(network)
            asked = next((each for each in mode.origins() if each.direct and each.kind == "setting"), None)
            span = asked.span if asked else entry_span(given)
            message = f"`{name}` needs private service access, which the network `{last_name(network or '')}` lacks"
            hint = f"add a private-service-access module that uses `{maker}`, and put it in the `use` of `{name}`"
            related = elsewhere(span, [("the network", networks.made[network or ""].arguments.fallback)])
            yield Diagnostic("service-access-missing", message, span, hint, related=related)
