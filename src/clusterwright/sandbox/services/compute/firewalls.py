"""Firewall rules, which are kept and checked but filter nothing."""

from collections.abc import Iterator
from ipaddress import ip_network

from clusterwright.gcp.networks import PROTOCOLS_WITH_PORTS, is_port_range, is_protocol
from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import bad_request, invalid
from clusterwright.sandbox.services.compute.common import Compute
from clusterwright.sandbox.services.compute.networks import Networks
from clusterwright.sandbox.store import Resource
from clusterwright.sandbox.values import check_name


class Firewalls(Compute):
    type = "compute.firewall"
    plural = "firewalls"

    def settle(self, resource: Resource, old: Json | None) -> Iterator[str]:
        defaults: Json = {"network": "default", "direction": "INGRESS", "priority": 1000, "disabled": False}
        body = resource.body = {**defaults, "logConfig": {"enable": False}, **resource.body}
        if ("allowed" in body) == ("denied" in body):
            raise bad_request("Exactly one of 'allowed' and 'denied' must be specified.")
        for rule in body.get("allowed") or body["denied"]:
            _check_rule(rule)
        if not 0 <= body["priority"] <= 65535:
            raise invalid("resource.priority", body["priority"], "Must be from 0 to 65535.")
        tags = body.get("sourceTags", []) + body.get("targetTags", [])
        for tag in tags:
            check_name("resource.targetTags", tag)
        if tags and body.keys() & {"sourceServiceAccounts", "targetServiceAccounts"}:
            raise bad_request("Tags and service accounts cannot be used in the same rule.")
        by_identity = body.keys() & {"sourceTags", "sourceServiceAccounts"}
        if body["direction"] == "EGRESS" and by_identity:
            raise bad_request("An egress rule cannot have source tags or source service accounts.")
        if not by_identity:
            body.setdefault("sourceRanges" if body["direction"] == "INGRESS" else "destinationRanges", ["0.0.0.0/0"])
        for field in ("sourceRanges", "destinationRanges"):
            for text in body.get(field, []):
                try:
                    ip_network(text, strict=False)
                except ValueError:
                    raise invalid(f"resource.{field}", text, "Must be an IP address or a CIDR range.") from None
        yield Networks(self.store).link(resource, body, "network").key


def _check_rule(rule: Json) -> None:
    protocol = rule["IPProtocol"] = rule.get("IPProtocol", "").lower()
    if not is_protocol(protocol):
        raise invalid("resource.allowed.IPProtocol", protocol, "Must be a well-known protocol or a protocol number.")
    for ports in rule.get("ports", []):
        if protocol not in PROTOCOLS_WITH_PORTS:
            raise invalid("resource.allowed.ports", ports, "Ports may only be specified for TCP, UDP and SCTP.")
        if not is_port_range(ports):
            raise invalid("resource.allowed.ports", ports, "Must be a port or a range of ports, from 0 to 65535.")
