"""A group's plan in the blueprint's terms: what changes and why, what is lost, and what it costs."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from clusterwright.cost.estimate import Cost, Estimate, estimate, total
from clusterwright.deploy.review import guard
from clusterwright.deploy.review.forcing import Forcing, Reasons
from clusterwright.deploy.review.jobs import effects_on_jobs, jobs_submitted
from clusterwright.deploy.terraform.changes import Changes
from clusterwright.deploy.terraform.data_loss import Loss
from clusterwright.deploy.terraform.events import OUTSIDE_MODULES
from clusterwright.deploy.terraform.resource_changes import HIDDEN, Action, ResourceChange, Steps
from clusterwright.diagnostics import Report
from clusterwright.expand.expander import expand
from clusterwright.folder.deployment import DeployedGroup, Deployment
from clusterwright.folder.last_deploy import LastDeploy, digests_of, forget_last_deploy, load_last_deploy
from clusterwright.folder.manifest import load_manifest
from clusterwright.folder.places import load_places
from clusterwright.folder.recalling import with_copied_modules
from clusterwright.gcp.prices import Price
from clusterwright.modules.finder import ModuleFinder
from clusterwright.preview.following import spelled
from clusterwright.preview.preview import Preview
from clusterwright.tuples import NamedTuple

# Other values are never shown, since a secret need not be marked as one.
_HARMLESS = {"capacity_gb", "location", "machine_type", "name", "region", "size", "target_size", "tier", "type", "zone"}
_REASONS = {
    "replace_because_tainted": "an earlier deploy that left it unfinished",
    "replace_by_request": "Terraform's -replace",
}


class Step(NamedTuple):
    """Resources of one module and type to which the same happens, for the same reason."""

    module: str
    action: Action
    type: str
    attributes: tuple[str, ...]  # those that change, or that force the replacement
    because: Reasons
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Review:
    group: str
    changes: Changes
    steps: list[Step]
    jobs: list[str]  # what it does to running work
    cost: Cost | None  # of the group once this is applied, if it can be worked out
    cost_change: tuple[Price, Price] | None  # idle and at full scale, if the cost before is known
    refused: list[Loss]  # the part of `changes.losses` that was not allowed
    ways_to_keep: list[str]

    def refuse_data_loss(self) -> None:
        if self.refused:
            raise guard.DataAtRisk(self.group, self.refused, self.ways_to_keep)


class Reviewer:
    def __init__(self, deployment: Deployment, allow_data_loss: Collection[str] = ()) -> None:
        self._deployment = deployment
        self._allowed = allow_data_loss

    @cached_property
    def estimate(self) -> Estimate | None:
        return estimate(self._preview) if self._preview else None

    def review(self, group: DeployedGroup, changes: Changes) -> Review:
        last = None if changes.from_nothing else load_last_deploy(self._deployment.root, group.name)
        cost = self._cost(group)
        refused = guard.not_allowed(changes.losses, self._allowed)
        ways = guard.ways_to_keep(
            refused, changes.resources, group.name, self._deployment.blueprint, last.ids if last else {}
        )
        return Review(
            group=group.name,
            changes=changes,
            steps=self._steps(group, changes, last),
            jobs=effects_on_jobs(changes.resources, changes.losses) + jobs_submitted(changes),
            cost=cost,
            cost_change=(cost.idle - last.idle, cost.full - last.full) if cost and last else None,
            refused=refused,
            ways_to_keep=list(ways),
        )

    def forget(self, group: DeployedGroup) -> None:
        """For a group that holds nothing, whose record is of a deployment that was destroyed."""
        forget_last_deploy(self._deployment.root, group.name)

    def record(self, group: DeployedGroup) -> None:
        """Its resources now match the blueprint."""
        if self._preview and (cost := self._cost(group)):
            expansion = self._preview.expansion
            ids = {name: [each.value for each in one.spec.ids] for name, one in expansion.instances.items()}
            LastDeploy(ids, digests_of(expansion), cost.idle, cost.full).save(self._deployment.root, group.name)
        else:
            self.forget(group)

    @cached_property
    def _preview(self) -> Preview | None:
        """None for a folder of Cluster Toolkit's, whose modules are not ours, or if a source cannot be read now."""
        if load_manifest(self._deployment.root) is None:
            return None
        report = Report()
        expansion = expand(with_copied_modules(self._deployment), ModuleFinder(Path()), report)
        return None if report.has_errors else Preview(expansion)

    def _cost(self, group: DeployedGroup) -> Cost | None:
        if self.estimate is None:
            return None
        return total([self.estimate.modules[module] for module in group.modules])

    def _steps(self, group: DeployedGroup, changes: Changes, last: LastDeploy | None) -> list[Step]:
        changing = [each for each in changes.resources if each.action != "keep"]
        forcing, modules = None, {*group.modules, OUTSIDE_MODULES}
        if changing and self._preview:
            edited = last.changed_in(self._preview.expansion) if last else None
            places = load_places(self._deployment.root, self._deployment.blueprint)
            forcing = Forcing(self._preview, edited, places, changing)
        in_the_cloud = {each.module for each in changing if each.type != "terraform_data"}
        names: dict[Step, list[str]] = defaultdict(list)
        for each in (each for each in changing if each.type != "terraform_data" or each.module not in in_the_cloud):
            because = Reasons()
            if each.reason in _REASONS:
                because = Reasons((_REASONS[each.reason],))
            elif each.module not in modules:
                because = Reasons(("its removal from the group",) * each.reason.startswith("delete_because_no_"))
            elif forcing and each.action != "create":
                because = forcing.behind(each)
            names[Step(each.module, each.action, each.type, _attributes(each), because)].append(each.label)
        return [step._replace(names=tuple(found)) for step, found in names.items()]


def _attributes(resource: ResourceChange) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_attribute(resource, path) for path in resource.leading))


def _attribute(resource: ResourceChange, path: Steps) -> str:
    old, new = (resource.shown(values, path) for values in (resource.before, resource.after))
    if HIDDEN in (old, new):  # the keys of a sensitive map are secret too
        return str(path[0])
    name = spelled(str(path[0]), path[1:])
    return f"{name} {old} -> {new}" if old and new and old != new and path[-1] in _HARMLESS else name
