"""The sandbox's own requests, which end a VM as Google might: POST /sandbox/preempt?vm=NAME and /sandbox/kill."""

from collections.abc import Mapping

from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import Refusal, bad_request
from clusterwright.sandbox.services.compute.instances import Instances
from clusterwright.sandbox.store import Store

CAUSES = {"/sandbox/preempt": "preempted", "/sandbox/kill": "hostError"}


def interrupt(store: Store, cause: str, query: Mapping[str, str]) -> Json:
    """`vm` is a name, or a host name that starts with one."""
    name = query.get("vm", "").partition(".")[0]
    found = [
        vm
        for vm in store.scan(Instances.type)
        if vm.name == name
        and query.get("zone") in (None, vm.location)
        and query.get("project") in (None, vm.path.split("/")[1])
    ]
    if not found:
        raise Refusal(404, "notFound", f"The sandbox has no VM named '{name}'.")
    if len(found) > 1:
        raise bad_request(f"Several VMs have this name: {', '.join(vm.path for vm in found)}.")
    Instances(store).interrupt(found[0], cause)
    return {"name": name, "deleted": not store.get(found[0].key)}
