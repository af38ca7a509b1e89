"""Many VMs in one request, in a zone or across a region."""

import re
import uuid
from collections import Counter
from dataclasses import dataclass, field

from clusterwright.gcp.locations import may_be_zone, region_of, zones_in
from clusterwright.gcp.machines import zones_without
from clusterwright.sandbox.collection import Collection
from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import LateRefusal, Refusal, already_exists, bad_request, invalid, not_simulated
from clusterwright.sandbox.messages import Call
from clusterwright.sandbox.services.compute.common import BASE, check_location
from clusterwright.sandbox.services.compute.instances import Instances
from clusterwright.sandbox.services.compute.operations import failure, finished, target
from clusterwright.sandbox.services.compute.templates import check_names_only, find_template, instance_body
from clusterwright.sandbox.store import Resource
from clusterwright.sandbox.values import check_name

MOST_VMS = 5000


@dataclass
class Attempt:
    made: list[Resource] = field(default_factory=list)
    refusals: dict[str, LateRefusal] = field(default_factory=dict)  # by the zone that gave it


class _TooFew(Exception):
    pass


def place(call: Call, bodies: list[Json], least: int, room: dict[str, int], shape: str) -> Attempt:
    """Makes as many of the VMs as the zones of `room` take. If that is fewer than `least`, they are gone again."""
    if shape != "ANY_SINGLE_ZONE":
        return _attempt(call, bodies, least, room, balanced=shape == "BALANCED")
    tried: list[tuple[Attempt, str]] = []
    for zone, most in room.items():
        attempt = _attempt(call, bodies, len(bodies), {zone: most}, balanced=False)
        if len(attempt.made) == len(bodies):
            return attempt
        tried.append((attempt, zone))
    best, zone = max(tried, key=lambda pair: len(pair[0].made))
    return _attempt(call, bodies, least, {zone: room[zone]}, balanced=False) if len(best.made) >= least else best


def _attempt(call: Call, bodies: list[Json], least: int, room: dict[str, int], balanced: bool) -> Attempt:
    attempt, held, zones = Attempt(), Counter[str](), [zone for zone in room if room[zone]]
    try:
        with call.store.undoable():
            while zones and len(attempt.made) < len(bodies):
                zone = min(zones, key=held.__getitem__) if balanced else zones[0]
                body = bodies[len(attempt.made)]
                try:
                    with call.store.undoable():
                        path = f"projects/{call.project}/zones/{zone}/instances/{body['name']}"
                        attempt.made.append(Instances(call.store).create(call, path, body))
                    held[zone] += 1
                except LateRefusal as refusal:
                    attempt.refusals[zone] = refusal
                if zone in attempt.refusals or held[zone] == room[zone]:
                    zones.remove(zone)
            if len(attempt.made) < least:
                raise _TooFew
    except _TooFew:
        pass
    return attempt


def offering(zones: list[str], machine_type: str) -> list[str]:
    lacking = zones_without(machine_type.partition("-")[0])
    return [zone for zone in zones if zone not in lacking] or zones


class RegionInstances(Collection):
    type = Instances.type

    def bulk_insert(self, call: Call) -> Json:
        check_location(call.path)
        location = call.parameters.get("zone") or call.parameters["region"]
        count = int(call.body.get("count", 0))
        least = int(call.body.get("minCount", 0)) or count
        if not 1 <= count <= MOST_VMS:
            raise invalid("resource.count", count, f"Must be from 1 to {MOST_VMS}.")
        if not 1 <= least <= count:
            raise invalid("resource.minCount", least, "Must be from 1 to count.")
        properties = self._properties(call, Resource(self.key(call.path), self.type, "", location))
        room, shape = _zones(call, properties["machineType"], count)
        bodies = [properties | own for own in self._names(call, count, list(room))]
        attempt = place(call, bodies, least, room, shape)
        return self._report(call, bodies, attempt, least, next(iter(attempt.refusals or room)))

    def _properties(self, call: Call, origin: Resource) -> Json:
        if "instanceFlexibilityPolicy" in call.body:
            raise not_simulated("instanceFlexibilityPolicy")
        base: Json = {}
        if link := call.body.get("sourceInstanceTemplate"):
            base = find_template(self.store, origin, link, "sourceInstanceTemplate").body["properties"]
        properties = instance_body(base, call.body.get("instanceProperties", {}))
        check_names_only(properties, "resource.instanceProperties")
        for disk in properties.get("disks", []):
            if disk.get("diskEncryptionKey", {}).keys() & {"rawKey", "rsaEncryptedKey"}:
                raise bad_request("Bulk insert does not support customer-supplied encryption keys.")
        if properties.get("scheduling", {}).get("nodeAffinities"):
            raise bad_request("Bulk insert does not support sole tenancy.")
        return properties

    def _names(self, call: Call, count: int, zones: list[str]) -> list[Json]:
        """Each VM's own fields."""
        given, pattern = call.body.get("perInstanceProperties", {}), call.body.get("namePattern", "")
        if bool(given) == bool(pattern):
            raise bad_request("Exactly one of namePattern and perInstanceProperties must be set.")
        prefixes = [f"projects/{call.project}/zones/{zone}/instances/" for zone in zones]
        if given:
            if len(given) != count:
                raise invalid("resource.count", count, "Must equal the number of entries in perInstanceProperties.")
            for name in given:
                check_name("resource.perInstanceProperties", name)
                for prefix in prefixes:
                    if self.find(prefix + name):
                        raise already_exists(prefix + name)
            return [own | {"name": name} for name, own in given.items()]
        if not (parts := re.fullmatch(r"([^#]+)(#{1,18})([^#]*)", pattern)):
            raise invalid("resource.namePattern", pattern, "Must hold one run of # characters.")
        before, digits, after = parts[1], len(parts[2]), parts[3]
        like = re.compile(rf"{re.escape(before)}(\d{{{digits}}}){re.escape(after)}")
        existing = (vm.name for prefix in prefixes for vm in self.store.scan(self.type, self.key(prefix + before)))
        last = max((int(found[1]) for name in existing if (found := like.fullmatch(name))), default=0)
        if last + count >= 10**digits:
            raise invalid("resource.namePattern", pattern, "It has too few # characters for this many names.")
        check_name("resource.namePattern", f"{before}{'0' * digits}{after}")
        return [{"name": f"{before}{last + 1 + index:0{digits}}{after}"} for index in range(count)]

    def _report(self, call: Call, bodies: list[Json], attempt: Attempt, least: int, failed_zone: str) -> Json:
        """Stores each VM's own operation, which alone says why it failed."""
        group, project = {"operationGroupId": str(uuid.uuid4())}, call.parameters["project"]
        made, undone = Counter(vm.location for vm in attempt.made), len(attempt.made) < least
        for vm in attempt.made:
            for kind in ("insert", "delete") if undone else ("insert",):
                self.store.put_operation(*finished(project, f"zones/{vm.location}", kind, group | target(vm.body)))
        refusal = attempt.refusals.get(failed_zone)
        failed = bodies[len(attempt.made) :] if refusal else []
        for body in failed:
            link = {"targetLink": f"{BASE}projects/{project}/zones/{failed_zone}/instances/{body['name']}"}
            fields = group | link | failure(attempt.refusals[failed_zone])
            self.store.put_operation(*finished(project, f"zones/{failed_zone}", "insert", fields))
        statuses = {}
        for zone in [*made, *([failed_zone] if failed else [])]:
            lost = len(failed) if zone == failed_zone else 0
            counts = {"targetVmCount": made[zone] + lost, "createdVmCount": made[zone], "failedToCreateVmCount": lost}
            counts["deletedVmCount"] = made[zone] if undone else 0
            statuses[f"zones/{zone}"] = {"status": "DONE"} | {name: value for name, value in counts.items() if value}
        report: Json = {"kind": "compute#operation", "targetLink": f"{BASE}projects/{project}", **group}
        report["instancesBulkInsertOperationMetadata"] = {"perLocationStatus": statuses}
        if undone:
            message = f"Requested minimum count of {least} VMs could not be created."
            summary = Refusal(refusal.code if refusal else 503, "vmMinCountNotReached", message)
            report |= failure(summary, *attempt.refusals.values())
        return report


class ZoneInstances(Instances):
    def bulk_insert(self, call: Call) -> Json:
        return RegionInstances(self.store).bulk_insert(call)


def _zones(call: Call, machine_type: str, count: int) -> tuple[dict[str, int], str]:
    """How many VMs each allowed zone may take, and the target shape."""
    policy = call.body.get("locationPolicy", {})
    if "zone" in call.parameters:
        if policy.get("locations") or policy.get("zones"):
            raise bad_request("A location policy can name zones only in a regional request.")
        return {call.parameters["zone"]: count}, "ANY"
    region = call.parameters["region"]
    rules = {_zone_in(region, name): rule for name, rule in policy.get("locations", {}).items()}
    listed = [_zone_in(region, entry.get("zone", "")) for entry in policy.get("zones", [])]
    zones = [
        zone
        for zone in listed or dict.fromkeys([*zones_in(region), *rules])
        if rules.get(zone, {}).get("preference") != "DENY"
    ]
    if not zones:
        raise invalid("resource.locationPolicy", policy, "It allows no zone.")
    room = {
        zone: max(0, rules.get(zone, {}).get("constraints", {}).get("maxCount", count))
        for zone in offering(zones, machine_type)
    }
    return room, policy.get("targetShape", "ANY_SINGLE_ZONE")


def _zone_in(region: str, link: str) -> str:
    found = re.fullmatch(r"(?:.*/)?zones/([^/]+)", link)
    if not found or not may_be_zone(found[1]) or region_of(found[1]) != region:
        raise invalid("resource.locationPolicy", link, f"Must be zones/ZONE, with a zone of {region}.")
    return found[1]
