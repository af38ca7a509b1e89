"""Has a managed instance group make some of its VMs again, from its current template."""

from collections.abc import Sequence

from clusterwright.deploy.approval import confirm
from clusterwright.deploy.cloud.vm_groups import GroupMember, VmGroup, read_group
from clusterwright.deploy.pace import Pace
from clusterwright.diagnostics import UserError, listed, printable
from clusterwright.gcp.client import ApiError, Client
from clusterwright.gcp.operations import finish
from clusterwright.terminal import echo

_MOST_NAMED = 1000  # in one request


def chosen_members(group: VmGroup, names: Sequence[str] | None, every_vm: bool) -> list[GroupMember]:
    members = (each for each in group.members if each.path and each.action != "DELETING")
    return [each for each in members if (every_vm or each.outdated if names is None else each.name in names)]


def approved(names: Sequence[str], auto_approve: bool) -> bool:
    echo(f"To be deleted and made again, all at once: {listed(names)}.")
    echo("What runs on them is ended, and of their disks only the stateful ones are kept.")
    return auto_approve or confirm("Replace them?")


def order_replacement(client: Client, group: VmGroup, members: Sequence[GroupMember]) -> None:
    for start in range(0, len(members), _MOST_NAMED):
        body = {"instances": [each.path for each in members[start : start + _MOST_NAMED]], "minimalAction": "REPLACE"}
        try:
            finish(client, client.send("compute", f"{group.path}/applyUpdatesToInstances", body))
        except ApiError as error:
            raise UserError(f"cannot update `{group.name}`: {printable(error.message)}", error.hint) from None


def await_replacement(client: Client, group: VmGroup, timeout: float, pace: Pace) -> None:
    """Until the group has nothing left to do. With a health check, that is once its VMs have passed it."""
    said: set[str] = set()
    busy: list[GroupMember] = []
    for _ in pace.rounds(timeout):
        if not (now := read_group(client, group.path)):
            raise UserError(f"the instance group `{group.name}` has been deleted", "deploy again")
        if not (busy := [each for each in now.members if each.action != "NONE"]):
            return
        for line in sorted({f"  {each.name}: {each.trouble or each.action.lower()}" for each in busy} - said):
            said.add(line)
            echo(printable(line))
    raise UserError(
        f"after {timeout:.0f} s, `{group.name}` is still working on {listed(each.name for each in busy)}",
        "it goes on by itself: `clusterwright status` and `clusterwright logs` show how far it is",
    )
