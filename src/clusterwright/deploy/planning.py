"""Works out what `deploy` would do. It changes no resource, no state, and nothing that groups pass to each other."""

from collections.abc import Iterator, Mapping, Sequence

from clusterwright.deploy.groups import Groups
from clusterwright.deploy.images.fingerprint import fingerprint
from clusterwright.deploy.images.need import need_before, need_of, to_build
from clusterwright.deploy.review.reviewer import Review, Reviewer
from clusterwright.deploy.terraform.running import Terraform, TerraformFailed
from clusterwright.deploy.workbench import Workbench
from clusterwright.diagnostics import listed
from clusterwright.folder import handover
from clusterwright.folder.deployment import DeployedGroup
from clusterwright.hcl.values import Value
from clusterwright.tuples import NamedTuple


class GroupPlan(NamedTuple):
    group: DeployedGroup
    pending: bool  # whether a deploy would, or may, change anything
    review: Review | None = None  # None for a Packer group, and for one that cannot be planned yet
    waits_for: Sequence[str] = ()  # earlier groups whose outputs are not known until they are deployed
    warnings: Sequence[str] = ()
    build: str = ""  # what a Packer group would do


def plan(bench: Workbench, selected: Sequence[DeployedGroup], reviewer: Reviewer) -> Iterator[GroupPlan]:
    """Each group is planned with the outputs that the earlier ones are going to have, as far as those are known."""
    terraforms = Groups(bench).terraform
    planned: dict[str, Review | None] = {}
    unbuilt: list[str] = []
    for group in selected:
        offers = {
            earlier: _offer(bench, terraforms[earlier], set(names), planned) for earlier, names in group.needs.items()
        }
        if group.kind == "packer":
            found = _plan_build(bench, group, offers, unbuilt)
            unbuilt += [group.name] * found.pending
        else:
            found = _plan_group(terraforms[group.name], offers, reviewer, unbuilt)
            planned[group.name] = found.review
        yield found


class _Offer(NamedTuple):
    """An earlier group's outputs."""

    values: dict[str, Value]
    whole: bool
    certain: bool
    deployed: bool  # they are those that it has now


def _plan_build(
    bench: Workbench, group: DeployedGroup, offers: Mapping[str, _Offer], unbuilt: Sequence[str]
) -> GroupPlan:
    if unsure := [name for name, offer in offers.items() if not (offer.whole and offer.certain)]:
        return GroupPlan(group, True, waits_for=unsure, build=need_before(bench, group, unsure).words)
    outputs = {key: value for each in offers.values() for key, value in each.values.items()}
    inputs = fingerprint(bench.deployment, group, outputs, bench.environment)
    if changing := [name for name in inputs.bases if name in unbuilt]:
        need = to_build(f"it starts from the image of {listed(changing)}")
    else:
        need = need_of(bench, group, inputs)
    return GroupPlan(group, need.pending, build=need.words)


def _plan_group(
    terraform: Terraform, offers: Mapping[str, _Offer], reviewer: Reviewer, unbuilt: Sequence[str]
) -> GroupPlan:
    group = terraform.group
    if missing := [name for name, offer in offers.items() if not offer.whole]:
        return GroupPlan(group, True, waits_for=missing)
    try:
        changes = terraform.plan(inputs={key: value for each in offers.values() for key, value in each.values.items()})
    except TerraformFailed:
        # It may look up what they name, or an image.
        if ahead := [*(name for name, offer in offers.items() if not offer.deployed), *unbuilt]:
            return GroupPlan(group, True, waits_for=ahead)
        raise
    uncertain = [name for name, offer in offers.items() if not offer.certain]
    return GroupPlan(group, changes.pending, reviewer.review(group, changes), uncertain, terraform.warnings)


def _offer(bench: Workbench, earlier: Terraform, names: set[str], planned: Mapping[str, Review | None]) -> _Offer:
    now = handover.exported(bench.deployment, earlier.group.name)
    if earlier.has_state():  # which is the truth, but keeps no output that is null
        now = {name: None for name, was in now.items() if was is None}
        now |= {name: output.value for name, output in earlier.outputs().items()}
    review, coming = planned.get(earlier.group.name), {}
    if earlier.group.name not in planned:
        certain = True
    elif review is None or (review.changes.pending and review.changes.from_nothing):
        certain = False
    elif review.changes.pending:
        coming = earlier.planned_outputs()
        certain = names <= coming.keys()
    else:
        now, certain = dict.fromkeys(names) | now, True
    values = {name: value for name, value in (now | coming).items() if name in names}
    return _Offer(values, values.keys() == names, certain, values.items() <= now.items())
