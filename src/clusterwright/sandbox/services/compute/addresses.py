"""Reserved addresses, and ranges allocated for private service access."""

from collections.abc import Iterator
from ipaddress import IPv4Network

from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import in_use, invalid
from clusterwright.sandbox.services.compute.common import BASE, Compute
from clusterwright.sandbox.services.compute.networks import Networks, Subnetworks
from clusterwright.sandbox.services.compute.ranges import (
    address_key,
    check_address,
    claim_ranges,
    free_address,
    free_range,
    parse_range,
)
from clusterwright.sandbox.store import Resource


class Addresses(Compute):
    type = "compute.address"
    scope = "regions"
    plural = "addresses"

    def settle(self, resource: Resource, old: Json | None) -> Iterator[str]:
        body, subnetwork = resource.body, None
        body.setdefault("networkTier", "PREMIUM")
        if body.setdefault("addressType", "EXTERNAL") == "INTERNAL":
            body.setdefault("purpose", "GCE_ENDPOINT")
            body.setdefault("subnetwork", "default")
            subnetwork = Subnetworks(self.store).link(resource, body, "subnetwork")
            yield subnetwork.key
        elif "subnetwork" in body:
            raise invalid("resource.subnetwork", body["subnetwork"], "Only an internal address has a subnetwork.")
        if not body.get("address"):
            body["address"] = free_address(self.store, subnetwork)
        elif subnetwork:
            check_address(subnetwork, "resource.address", body["address"])
        key = resource.private["address"] = address_key(subnetwork, body["address"])
        if not old and self.store.users(key, self.type):
            raise invalid("resource.address", body["address"], "Specified IP address is already reserved.")
        yield key

    def show(self, resource: Resource) -> Json:
        users = [BASE + user.path for user in self.users(resource)]
        return super().show(resource) | {"users": users, "status": "IN_USE" if users else "RESERVED"}

    def release(self, resource: Resource) -> None:
        for user in self.users(resource):
            raise in_use(self.noun, resource.path, user.path)

    def users(self, resource: Resource) -> list[Resource]:
        """A router names the resource, and a VM the address itself."""
        holders = self.store.users(resource.private.get("address", ""), "compute.instance")
        return self.store.users(resource.key) + holders


class GlobalAddresses(Addresses):
    scope = "global"

    def settle(self, resource: Resource, old: Json | None) -> Iterator[str]:
        body = resource.body
        if body.get("addressType") != "INTERNAL":
            yield from super().settle(resource, old)
            return
        network = Networks(self.store).link(resource, body, "network")
        length = body.get("prefixLength", 32)
        if not 8 <= length <= (30 if body.get("purpose") == "VPC_PEERING" else 32):
            raise invalid("resource.prefixLength", body.get("prefixLength", ""), "Must be from 8 to 30.")
        if body.get("address"):
            block = parse_range("resource.address", f"{body['address']}/{length}")
        else:
            block = free_range(self.store, network, length, IPv4Network("10.0.0.0/8"))
        claim_ranges(self.store, network, resource, "resource.address", [block])
        body.update(address=str(block.network_address), networkTier="PREMIUM")
        yield network.key
