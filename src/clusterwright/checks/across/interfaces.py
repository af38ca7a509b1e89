"""Interfaces that Google would refuse, given the networks that the blueprint makes."""

from collections.abc import Iterator, Sequence

from clusterwright.checks.across.hosts import Host
from clusterwright.checks.across.networks import Attachment, Networks
from clusterwright.checks.across.sources import elsewhere, entry_span, written
from clusterwright.diagnostics import Diagnostic
from clusterwright.gcp.links import last_name
from clusterwright.preview.parts import Part


def subnetworks_fit(networks: Networks, hosts: Sequence[Host]) -> Iterator[Diagnostic]:
    for host in hosts:
        for interface, attachment in zip(host.fact("network_interface"), host.attachments, strict=True):
            if host.region and (region := networks.region_other_than(host.region, interface["subnetwork"])):
                yield _other_region(host, interface["subnetwork"], region)
            elif found := _other_network(networks, host, interface, attachment):
                yield found


def _other_region(host: Host, subnetwork: Part, region: str) -> Diagnostic:
    """At whichever of the two was moved by a setting of its own."""
    entered, own = entry_span(subnetwork), written(host.fact("zone"), host.fact("region"))
    moved = next((each for each in subnetwork.origins() if each.kind == "setting" and each.text == region), None)
    span, hint = entered, f"move it to a zone of {region}, or give it a subnetwork in {host.region}"
    if own and own.kind == "setting":
        span = own.span
    elif moved:
        span, hint = moved.span, f"put the subnetwork in {host.region}, or its VMs in {region}"
    message = f"{host} is in {host.region}, but its subnetwork is in {region}"
    related = elsewhere(span, [("where it gets the subnetwork", entered), *([(str(own), own.span)] if own else [])])
    return Diagnostic("subnetwork-region", message, span, hint, related=related)


def _other_network(networks: Networks, host: Host, interface: Part, attachment: Attachment) -> Diagnostic | None:
    network, subnetwork = networks.id_of(interface["network"], host.fact), interface["subnetwork"]
    if network is None or network in networks.ambiguous:
        return None
    made, name = networks.made.get(network), last_name(network)
    if made and subnetwork.is_null and made("auto_create_subnetworks").flag is False:
        message = f"{host} names no subnetwork, and the network `{name}` has no automatic ones"
        span, hint = entry_span(interface["network"]), f"give it a subnetwork of `{made.module_id}`"
    elif (made and attachment.outside) or (attachment.subnetwork and attachment.network not in (network, None)):
        message = f"{host} is on the network `{name}`, which has no subnetwork `{last_name(subnetwork.text or '')}`"
        span, hint = entry_span(subnetwork), "take the network and the subnetwork from one module"
    else:
        return None
    related = elsewhere(span, [("where it gets the network", entry_span(interface["network"]))])
    return Diagnostic("subnetwork-network", message, span, hint, related=related)


def endpoints_have_subnetworks(networks: Networks) -> Iterator[Diagnostic]:
    rules = list(networks.preview.resources("google_compute_forwarding_rule"))
    if not rules or not networks.all_are_listed:
        return
    served = {(networks.id_of(s("network"), s), networks.default(s, "region")) for s in networks.subnetworks.values()}
    for rule in rules:
        network, region = networks.id_of(rule("network"), rule), networks.default(rule, "region")
        if network and region and networks.is_new(network) and served.isdisjoint({(network, region), (None, region)}):
            entered, own = entry_span(rule("network")), written(rule("region"))
            span = own.span if own and own.kind == "setting" else entered
            message = f"`{rule.module_id}` needs an address in {region}, where `{last_name(network)}` has no subnetwork"
            hint = f"move it to a region that has one, or add one in {region} to `{networks.maker(network)}`"
            related = elsewhere(span, [("where it gets the network", entered)])
            yield Diagnostic("subnetwork-region", message, span, hint, related=related)


def awaited_vms_are_there(networks: Networks) -> Iterator[Diagnostic]:
    waiters = list(networks.preview.facts("awaited"))
    if not waiters:
        return
    made = {(vm("name").text, vm("zone").text): vm for vm in networks.preview.resources("google_compute_instance")}
    by_name = {name: vm for (name, zone), vm in made.items() if name and zone}
    for waiter in waiters:
        zone = waiter("zone").text
        astray = (name for name in waiter("names") if name.text in by_name and (name.text, zone) not in made)
        if zone and (name := next(astray, None)):
            vm, own = by_name[name.text or ""], written(waiter("zone"))
            span = own.span if own and own.kind == "setting" else entry_span(name)
            message = f"`{waiter.module_id}` looks for the VM `{name.text}` in {zone}, but it is in {vm('zone').text}"
            hint = f"set `zone` of `{waiter.module_id}` to {vm('zone').text}"
            related = elsewhere(span, [("the VM's zone", vm("zone").span)])
            yield Diagnostic("awaited-elsewhere", message, span, hint, related=related)
