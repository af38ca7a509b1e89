"""Reads a managed instance group: its members, and which of them an update has not reached."""

from clusterwright.diagnostics import UserError
from clusterwright.gcp.client import ApiError, Client, Json
from clusterwright.gcp.links import last_name, path_in
from clusterwright.tuples import NamedTuple


class GroupMember(NamedTuple):
    name: str
    path: str  # empty until a zone has been chosen
    id: str  # empty while it has no VM
    action: str  # Google's word for what the group is doing to it, or NONE
    outdated: bool
    trouble: str  # why it has no VM, or is not healthy


class VmGroup(NamedTuple):
    path: str
    size: int
    members: tuple[GroupMember, ...]
    updates_itself: bool

    @property
    def name(self) -> str:
        return last_name(self.path)


def read_group(client: Client, path: str) -> VmGroup | None:
    """None if it does not exist."""
    try:
        group = client.get("compute", path)
        pages = client.pages("compute", f"{path}/listManagedInstances", verb="POST")
        entries = [entry for page in pages for entry in page.get("managedInstances", ())]
    except ApiError as error:
        if error.status == 404:
            return None
        raise
    status, current = group.get("status", {}), {_version(each) for each in group.get("versions", ())}
    # Google says of these only whether they have reached all VMs.
    configured = status.get("allInstancesConfig", {}).get("effective", True)
    configured &= status.get("stateful", {}).get("perInstanceConfigs", {}).get("allEffective", True)
    behind = ["version" in entry and _version(entry["version"]) not in current for entry in entries]
    members = (_member(entry, old or not configured) for entry, old in zip(entries, behind, strict=True))
    proactive = group.get("updatePolicy", {}).get("type") == "PROACTIVE"
    return VmGroup(path, group.get("targetSize", 0), tuple(members), proactive)


def member_paths(client: Client, path: str, unread: list[str]) -> list[str]:
    """If they cannot be read, `unread` is told why."""
    try:
        group = read_group(client, path)
    except UserError as error:
        unread.append(f"the VMs of the instance group {last_name(path)}: {error.message}")
        return []
    return [member.path for member in group.members] if group else []


def _version(version: Json) -> tuple[str, str]:
    return version.get("name", ""), path_in(version.get("instanceTemplate", "")).partition("?")[0]


def _member(entry: Json, outdated: bool) -> GroupMember:
    path, action = path_in(entry.get("instance", "")), entry.get("currentAction", "NONE")
    errors = entry.get("lastAttempt", {}).get("errors", {}).get("errors", ()) if action != "NONE" else ()
    troubles = [f"{error.get('code')}: {error.get('message')}" for error in errors]
    states = {health.get("detailedHealthState") for health in entry.get("instanceHealth", ())}
    troubles += ["it fails its health check"] * bool(action == "NONE" and states & {"UNHEALTHY", "TIMEOUT"})
    name = entry.get("name") or last_name(path)
    return GroupMember(name, path, entry.get("id", ""), action, outdated, next(iter(troubles), ""))
