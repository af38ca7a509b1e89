"""Destroys groups, last to first, and never one that another still stands on. Then asks the cloud what is left."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from clusterwright.deploy.approval import Answer, ask, confirm
from clusterwright.deploy.cloud.blockers import Blockers, blocker_lines, find_blockers, tells_of_use
from clusterwright.deploy.cloud.identity import remember_identity, whole_identity
from clusterwright.deploy.cloud.leftovers import Leftovers, find_leftovers
from clusterwright.deploy.groups import Groups
from clusterwright.deploy.images.record import recorded_groups
from clusterwright.deploy.images.removal import dispose_of_images
from clusterwright.deploy.notices import show_problem
from clusterwright.deploy.plan_text import destruction_lines
from clusterwright.deploy.recovery.retrying import Attempts
from clusterwright.deploy.selection import dependents
from clusterwright.deploy.terraform.held import Held
from clusterwright.deploy.terraform.running import Terraform, TerraformFailed
from clusterwright.deploy.workbench import Workbench
from clusterwright.diagnostics import UserError, listed
from clusterwright.folder import handover
from clusterwright.folder.deployment import DeployedGroup, Deployment
from clusterwright.folder.state import holds_resources
from clusterwright.gcp.client import ApiError, Client
from clusterwright.terminal import echo
from clusterwright.tuples import NamedTuple


class Destroyed(NamedTuple):
    left: list[str]  # the groups that still hold resources
    failed: bool
    abandoned: list[str]  # those that have left the blueprint, were not chosen, and hold resources
    leftovers: Leftovers  # what the cloud still has
    blockers: list[str]  # others' resources that were in the way


def destroy(
    bench: Workbench, selected: Sequence[DeployedGroup], auto_approve: bool, robust: bool, delete_images: bool = False
) -> Destroyed:
    deployment, groups = bench.deployment, Groups(bench)
    _refuse_while_needed(deployment, groups, selected)
    left: list[str] = []
    doomed: list[Held] = []
    in_the_way: list[str] = []
    failed = stopped = False

    def dispose(name: str, later: Sequence[DeployedGroup]) -> Answer:
        nonlocal failed
        terraforms = (groups.terraform[each.name] for each in later if each.kind == "terraform")
        standing = [
            each.group.name
            for each in terraforms
            if each.group.name in left or (each.group not in selected and each.holds_resources())
        ]
        try:
            answer = dispose_of_images(bench, name, delete_images, auto_approve, standing)
        except ApiError as error:
            show_problem("error", error.message, error.hint)
            failed, answer = failed or delete_images, "continue" if delete_images else "apply"
        left.extend([name] * (answer != "apply"))
        return answer

    for group in reversed(selected):
        if stopped:
            left += [group.name] * (group.kind == "terraform" or delete_images)
            continue
        echo(f"Group {group.name}")
        if group.kind == "packer":
            later = deployment.groups[deployment.groups.index(group) + 1 :]
            stopped = dispose(group.name, [*later, *deployment.abandoned]) == "stop"
        elif standing := [name for name in dependents(deployment, group.name) if name in left]:
            echo(f"  kept, because {listed(standing)} still needs it")
            left.append(group.name)
        else:
            try:
                answer = _destroy_group(bench, groups, group, auto_approve, robust, doomed)
            except TerraformFailed as error:
                show_problem("error", error.message, error.hint)
                blockers = _blockers(bench, groups, group, error)
                for line in blocker_lines(blockers):
                    echo(line, err=True)
                in_the_way += blockers.found
                failed, more = True, group is not selected[0]
                answer = "continue" if auto_approve or (more and _wants_to_go_on()) else "stop"
            left += [group.name] * (answer != "apply")
            stopped = answer == "stop"
    if not stopped and all(group in selected for group in deployment.groups):
        for name in sorted(
            recorded_groups(deployment.root) - {each.name for each in selected if each.kind == "packer"}
        ):
            echo(f"Group {name}, which has left the blueprint")
            dispose(name, [*deployment.groups, *deployment.abandoned])
    others = (group.name for group in deployment.abandoned if group not in selected)
    abandoned = [name for name in others if groups.terraform[name].holds_resources()]
    return Destroyed(left[::-1], failed, abandoned, _leftovers(bench, groups, selected, doomed), in_the_way)


def _wants_to_go_on() -> bool:
    """With nobody to answer, the failure and what is left must still be reported."""
    try:
        return confirm("Go on with the other groups?")
    except UserError:
        return False


def _refuse_while_needed(deployment: Deployment, groups: Groups, selected: Sequence[DeployedGroup]) -> None:
    names = {group.name for group in selected}
    for group in selected:
        others = (name for name in dependents(deployment, group.name) if name not in names)
        if standing := [name for name in others if groups.terraform[name].holds_resources()]:
            together = [*(each.name for each in selected), *standing]
            raise UserError(
                f"{listed(standing)} depends on the group `{group.name}` and still holds resources",
                f"destroy them together: --only {','.join(together)}",
            )


def _destroy_group(
    bench: Workbench, groups: Groups, group: DeployedGroup, auto_approve: bool, robust: bool, doomed: list[Held]
) -> Answer:
    deployment, terraform = bench.deployment, groups.terraform[group.name]
    attempts = Attempts(bench, terraform, destroy=True, robust=robust)
    attempts.resume()
    answer: Answer = "apply"
    if terraform.holds_resources():
        doomed += terraform.held()
        remember_identity(deployment, doomed)
        try:
            if group not in deployment.abandoned:  # which has the inputs that it was left with
                groups.take_inputs(group)
        except handover.NotExported:
            handover.import_last_known_inputs(deployment, group)
        changes = attempts.plan()
        echo("\n".join(destruction_lines(changes)))
        answer = ask(terraform.show_plan) if changes.pending and not auto_approve else "apply"
        if answer == "apply":
            attempts.apply(changes)
        if answer == "apply" and holds_resources(group.directory):
            raise TerraformFailed(
                f"another state in {group.directory} still holds resources",
                "look at `terraform workspace list` there, and for an errored.tfstate",
            )
    else:
        echo("  holds nothing")
    if answer == "apply":
        handover.export_outputs(deployment, group, {})
    return answer


def _blockers(bench: Workbench, groups: Groups, group: DeployedGroup, error: TerraformFailed) -> Blockers:
    if not tells_of_use(error.message):
        return Blockers([], [])
    ours, unread = _held_by(groups.terraform.values())
    stuck, _ = _held_by([groups.terraform[group.name]])
    found = find_blockers(Client(bench.environment), whole_identity(bench.deployment), error.message, stuck, ours)
    return Blockers(found.found, unread + found.unread)


def _leftovers(bench: Workbench, groups: Groups, selected: Sequence[DeployedGroup], doomed: list[Held]) -> Leftovers:
    identity = whole_identity(bench.deployment)
    if not identity.projects:
        return Leftovers([], [], ["anything: no state or variable names the project"] * bool(identity.types))
    chosen = [each for each in groups.terraform.values() if each.group in selected]
    spared, unread = _held_by(each for each in groups.terraform.values() if each not in chosen)
    unreached, _ = _held_by(chosen)
    identity.add(unreached)
    tpus = any("tpu" in module.source.value for group in bench.deployment.blueprint.groups for module in group.modules)
    found = find_leftovers(Client(bench.environment), identity, doomed + unreached, spared, tpus)
    return replace(found, unread=[*unread, *found.unread])


def _held_by(groups: Iterable[Terraform]) -> tuple[list[Held], list[str]]:
    """With the states that could not be read."""
    held, unread = [], []
    for terraform in groups:
        try:
            held += terraform.held()
        except TerraformFailed:
            unread.append(f"the state of `{terraform.group.name}`, whose resources may be among those above")
    return held, unread
