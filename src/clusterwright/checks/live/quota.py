"""Compares quotas with the cluster when it is idle, and when it is fully scaled."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from clusterwright.checks.live.cloud import Cloud
from clusterwright.checks.live.demand import Demand, of_resources, of_vms
from clusterwright.checks.live.holdings import Ownership
from clusterwright.checks.live.limits import Quota, Quotas
from clusterwright.checks.live.plan import Plan
from clusterwright.checks.live.questions import Answers, Finding, Question, Unanswered, growth, narrowed
from clusterwright.diagnostics import UserError
from clusterwright.preview.machines import VmSet
from clusterwright.preview.parts import Part
from clusterwright.tuples import NamedTuple

VALIDATOR = "test_quota_availability"


class _Wants(NamedTuple):
    project: Part
    vms: list[VmSet]
    others: list[Demand]


class _Standing(NamedTuple):
    others: float  # what the rest of the project draws
    running: float  # what this deployment draws
    stopped: float  # what it would draw besides, if its stopped VMs ran; deploying does not start them


def questions(plan: Plan) -> Iterator[Question]:
    if not plan.is_on(VALIDATOR):
        return
    by_project: dict[str | None, _Wants] = {}
    for vms in plan.vms:
        project = plan.project(vms.project)
        by_project.setdefault(project.text, _Wants(project, [], [])).vms.append(vms)
    for project, demand in of_resources(plan):
        by_project.setdefault(project.text, _Wants(project, [], [])).others.append(demand)
    chosen: list[tuple[_Wants, str | None]] = [(wants, None) for name, wants in by_project.items() if name]
    if entries := plan.listed(VALIDATOR):
        chosen = [
            (wants, given["region"].text if "region" in given else None)
            for given in entries
            for wants, _ in chosen
            if "project_id" in given and given["project_id"].text == wants.project.text
        ]
    for wants, region in chosen:
        subject = f"the quotas of `{wants.project.text}`"
        yield Question(VALIDATOR, wants.project, subject, wants.project, partial(_suffice, plan, wants, region))


def _suffice(plan: Plan, wants: _Wants, only_region: str | None, cloud: Cloud) -> Answers:
    project = str(wants.project.text)
    quotas, drawn = Quotas(cloud, project, Ownership(plan)), dict[Quota, list[Demand]]()
    for demand in (*(demand for vms in wants.vms for demand in of_vms(plan, vms, cloud)), *wants.others):
        try:
            if only_region in (None, demand.region or only_region) and (
                quota := quotas.drawn_on(demand.draw.metrics, demand.region)
            ):
                drawn.setdefault(quota, []).append(demand)
        except UserError as error:
            yield Unanswered(f"the quota {demand.draw.metrics[-1]}", wants.project, error)
    for quota, demands in drawn.items():
        known_usage = quota.limit if quota.usage is None else quota.usage
        try:  # nothing is listed while there is surely room
            if quota.limit != float("inf") and known_usage + sum(_amount(d, d.most) for d in demands) > quota.limit:
                yield from _compare(project, quota, demands, _standing(quotas, quota, demands))
        except UserError as error:
            yield Unanswered(f"the quota {quota.metric}", wants.project, error)


def _amount(demand: Demand, count: Part) -> float:
    """A size that is unknown is at least the idle one."""
    return demand.draw.amount * float((demand.idle.number or 0) if count.number is None else count.number)


def _standing(quotas: Quotas, quota: Quota, demands: Sequence[Demand]) -> _Standing:
    total = defaultdict[tuple[bool, bool], float](float)
    reserved = 0.0
    for region in dict.fromkeys(demand.region for demand in demands):
        for draw, own, drawing in quotas.holdings(quota.metric, region):
            if quota.metric in draw.metrics and quotas.drawn_on(draw.metrics, region) == quota:
                total[own, drawing] += draw.amount
        if sizes := {place: d.draw.amount for d in demands if d.region == region for place in d.reservable}:
            reserved += sum(room * sizes.get(place, 0) for place, room in quotas.open_reservations(region))
    running = total[True, True]
    others = total[False, True] if quota.usage is None else max(0, quota.usage - running - reserved)
    return _Standing(others, running, total[True, False])


def _compare(project: str, quota: Quota, demands: Sequence[Demand], standing: _Standing) -> Answers:
    idle, most = sum(_amount(d, d.idle) for d in demands), sum(_amount(d, d.most) for d in demands)
    available = max(0, quota.limit - standing.others)
    blocked = idle - standing.stopped > max(available, standing.running)
    if not blocked and most <= max(available, standing.running):
        return
    shares = Counter[str]()
    for demand in demands:
        shares[demand.subject] += round(_amount(demand, demand.idle if blocked else demand.most))
    largest = max(demands, key=lambda demand: _amount(demand, demand.idle if blocked else demand.most))
    count = largest.idle if blocked else growth(largest.idle, largest.most)
    cause = narrowed(largest.cause, lambda origin: origin.text == largest.cause.text)
    parts = (cause, count) if largest.draw.amount > available else (count, cause)

    needs = f"{idle:,.0f}" if idle == most else f"{idle:,.0f} when idle and {most:,.0f} fully scaled"
    has = f"the limit is {quota.limit:,.0f}"
    if standing.others:
        has = f"other work leaves {available:,.0f} of {quota.limit:,.0f}"
    message = f"of the quota {quota.metric} in {quota.region or 'all regions'}, the cluster needs {needs}, and {has}"
    if len(named := [f"{subject}: {share:,}" for subject, share in shares.most_common(3) if share]) > 1:
        message += f" ({'; '.join(named)})"
    hint = (
        f"ask for less, or have {quota.metric} raised to {most + standing.others:,.0f} at "
        f"https://console.cloud.google.com/iam-admin/quotas?project={project}"
    )
    yield Finding("quota" if blocked else "quota-at-scale", message, hint, parts, "error" if blocked else "warning")
