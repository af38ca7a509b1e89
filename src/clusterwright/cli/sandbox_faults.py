"""`sandbox fault`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from clusterwright.cli.options import WholeNumber
from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import UserError, listed
from clusterwright.terminal import echo

if TYPE_CHECKING:
    from clusterwright.sandbox.faults import Fault

_ANYWHERE = ("count", "project", "region", "zone")
_OPTIONS = {
    "stockout": ("machine_type", "limit"),
    "quota": ("machine_type", "limit"),
    "api-disabled": ("service",),
    "missing": ("image", "network", "reservation"),
    "flaky": ("service", "method", "status"),
    "slow": ("service", "method", "seconds"),
    "no-roles": (),
}


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _described(found: Fault) -> str:
    settings = found.settings()
    return " ".join([str(settings.pop("kind")), *(f"{_flag(name)} {value}" for name, value in settings.items())])


def define(parser: Parser) -> None:
    parser.description = "Make the sandbox fail as the real cloud can."

    command = parser.add_command("add").runs(_add)
    command.add_argument("kind", choices=_OPTIONS)
    command.add_argument("--zone", help="Only in this zone. For a quota, in its region.")
    command.add_argument("--region", help="Only in this region.")
    command.add_argument("--project", help="Only in this project.")
    command.add_argument("--count", type=WholeNumber(1, 10**9), help="End after this many requests have met it.")
    command.add_argument("--machine-type", help="stockout, quota: only this machine type or family.")
    command.add_argument(
        "--limit", type=WholeNumber(0, 10**9), help="stockout, quota: how many running VMs fit. Default: 0."
    )
    command.add_argument("--image", help="missing: an image or image family.")
    command.add_argument("--network", help="missing: a network or subnetwork.")
    command.add_argument("--reservation", help="missing: a reservation.")
    command.add_argument(
        "--service", help="api-disabled, flaky, slow: only this API. For api-disabled the default is compute."
    )
    command.add_argument("--method", help="flaky, slow: only this method, such as bulkInsert or instances.list.")
    command.add_argument("--status", type=int, choices=[429, 503], help="flaky: only this status.")
    command.add_argument(
        "--seconds", type=float, metavar="SECONDS", help="slow: each request's delay, up to 600. Default: 2."
    )

    command = parser.add_command("list").runs(_list)
    command.add_switch("--json", dest="as_json", help="Print a JSON array.")

    command = parser.add_command("clear").runs(_clear)
    command.add_argument("which", times="?")


def _add(kind: str, **options: Any) -> None:
    """Add a fault. It lasts until it is cleared, or its --count is spent."""
    from clusterwright.sandbox.control import default_directory
    from clusterwright.sandbox.fault_list import add_fault
    from clusterwright.sandbox.faults import Fault

    given = {name: value for name, value in options.items() if value is not None}
    if kind == "no-roles" and given.keys() - {"project"}:
        raise UserError("no-roles takes only --project")
    for name in sorted(given.keys() - {*_ANYWHERE, *_OPTIONS[kind]}):
        raise UserError(f"{kind} takes no {_flag(name)}", f"its own flags are {listed(map(_flag, _OPTIONS[kind]))}")
    _check_place(kind, given)
    _check_subject(kind, given)
    _check_calls(kind, given)
    added = Fault(kind, **given)
    echo(f"Added fault {add_fault(default_directory(), added)}: {_described(added)}")


def _check_place(kind: str, given: dict[str, Any]) -> None:
    from clusterwright.gcp.locations import may_be_region, may_be_zone, region_of

    if "zone" in given and not may_be_zone(given["zone"]):
        raise UserError(f"{given['zone']!r} is not a zone, such as us-central1-a")
    if "region" in given and not may_be_region(given["region"]):
        raise UserError(f"{given['region']!r} is not a region, such as us-central1")
    if "zone" in given and given.get("region") not in (None, region_of(given["zone"])):
        raise UserError(f"the zone {given['zone']} is not in {given['region']}")
    if "project" in given and not re.fullmatch(r"[a-z][-a-z0-9.:]*", given["project"]):
        raise UserError(f"{given['project']!r} is not a project's ID")
    if kind == "quota" and "zone" in given:
        given["region"] = region_of(given.pop("zone"))


def _check_subject(kind: str, given: dict[str, Any]) -> None:
    from clusterwright.gcp.machines import find_machine, known_machines

    if (machine := given.get("machine_type")) is not None:
        family = any(name.startswith(f"{machine}-") for name in known_machines())
        if not (family or find_machine(machine) or re.fullmatch(r"v\d\w*(-\d+)?", machine)):
            raise UserError(f"{machine!r} is not a machine type, a family such as n2, or a TPU type")
    if kind == "missing" and not given.keys() & _OPTIONS[kind]:
        raise UserError("name what is missing with --image, --network or --reservation")
    if given.keys() & {"image", "network"} and given.keys() & {"zone", "region"}:
        raise UserError("an image or network is missing everywhere: leave out --zone and --region")
    for name in given.keys() & _OPTIONS["missing"]:
        given[name] = given[name].rpartition("/")[2]
        if not re.fullmatch(r"[a-z][-a-z0-9]*", given[name]):
            raise UserError(f"{_flag(name)} takes a name of lowercase letters, digits and hyphens")


def _check_calls(kind: str, given: dict[str, Any]) -> None:
    from clusterwright.sandbox.discovery import load_api
    from clusterwright.sandbox.services import SERVICES

    if kind == "slow" and not 0 < given.setdefault("seconds", 2.0) <= 600:
        raise UserError("--seconds must be more than 0, and at most 600")
    if kind == "api-disabled":
        given.setdefault("service", "compute")
    if "service" in given:
        given["service"] = given["service"].removesuffix(".googleapis.com").replace("sqladmin", "sql")
        if given["service"] not in SERVICES:
            raise UserError(f"the sandbox has no API {given['service']!r}", f"it has {', '.join(SERVICES)}")
    if "method" in given:
        apis = [given["service"]] if "service" in given else SERVICES
        if not any(given["method"] in method.names for api in apis for method in load_api(api).methods):
            raise UserError(f"there is no method {given['method']!r}", "give one such as bulkInsert or instances.list")


def _list(as_json: bool) -> None:
    """List the faults."""
    import json

    from clusterwright.sandbox.control import default_directory
    from clusterwright.sandbox.fault_list import list_faults

    found = list_faults(default_directory())
    if as_json:
        echo(json.dumps([{"number": each.number, **each.settings()} for each in found], indent=2))
    else:
        echo("\n".join(f"{each.number}  {_described(each)}" for each in found) or "There are no faults.")


def _clear(which: str | None) -> None:
    """Remove all faults, or those that WHICH names by number or kind."""
    from clusterwright.sandbox.control import default_directory
    from clusterwright.sandbox.fault_list import clear_faults

    chosen = clear_faults(default_directory(), which)
    if not chosen and which not in (None, *_OPTIONS):
        raise UserError(
            f"there is no fault {which!r}", "`clusterwright sandbox fault list` gives their numbers and kinds"
        )
    echo(f"Removed {len(chosen)} fault{'' if len(chosen) == 1 else 's'}.")
