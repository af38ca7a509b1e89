"""Deploys groups, first to last or side by side. The first failure ends the run."""

import json
import os
import threading
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from clusterwright.deploy.approval import Answer, ask
from clusterwright.deploy.groups import Groups
from clusterwright.deploy.images.building import deploy_image
from clusterwright.deploy.notices import show_warnings
from clusterwright.deploy.plan_text import review_lines, total_line
from clusterwright.deploy.recovery.retrying import Attempts
from clusterwright.deploy.review.reviewer import Reviewer
from clusterwright.deploy.scheduling import in_turn, run_groups
from clusterwright.deploy.terraform.changes import Changes
from clusterwright.deploy.terraform.events import Event
from clusterwright.deploy.terraform.running import Output, Terraform
from clusterwright.deploy.workbench import Workbench
from clusterwright.folder.deployment import DeployedGroup
from clusterwright.folder.files import open_private
from clusterwright.folder.manifest import record_deployed
from clusterwright.terminal import echo
from clusterwright.tuples import NamedTuple


class Deployed(NamedTuple):
    outputs: Mapping[str, Mapping[str, Output]]  # by group
    not_applied: list[str]


def deploy(
    bench: Workbench,
    selected: Sequence[DeployedGroup],
    auto_approve: bool,
    json_output: bool,
    allow_data_loss: Collection[str] = (),
    parallel: bool = False,
    rebuild_images: bool = False,
) -> Deployed:
    groups, reviewer = Groups(bench), Reviewer(bench.deployment, allow_data_loss)
    for line in total_line(reviewer.estimate, bench.deployment.groups):
        echo(line)
    outputs, records = {}, threading.Lock()

    def deploy_group(group: DeployedGroup) -> Answer:
        with records:
            groups.take_inputs(group)
        if group.kind == "packer":
            return deploy_image(bench, group, auto_approve, rebuild_images)
        answer = _apply(bench, groups.terraform[group.name], reviewer, auto_approve, json_output)
        if answer == "apply":
            with records:
                reviewer.record(group)
                outputs[group.name] = groups.terraform[group.name].outputs()
                groups.export(group, outputs[group.name])
                record_deployed(bench.deployment.root, group.name, sorted(group.needs))
        return answer

    not_applied = run_groups(selected, deploy_group, parallel)
    return Deployed({group.name: outputs[group.name] for group in selected if group.name in outputs}, not_applied)


def _apply(bench: Workbench, terraform: Terraform, reviewer: Reviewer, auto_approve: bool, json_output: bool) -> Answer:
    def approval(changes: Changes, unasked: bool = True) -> Answer:
        return in_turn(lambda: _approval(terraform, reviewer, changes, unasked))

    attempts = Attempts(bench, terraform)
    changes = attempts.plan()
    answer = approval(changes, auto_approve)
    if changes.pending and answer == "apply":
        with _saving(terraform.group, json_output) as save:
            attempts.apply(changes, approval, save)
    return answer


def _approval(terraform: Terraform, reviewer: Reviewer, changes: Changes, auto_approve: bool) -> Answer:
    """Every plan that is applied comes through here."""
    if changes.from_nothing:
        reviewer.forget(terraform.group)
    review = reviewer.review(terraform.group, changes)
    show_warnings(terraform.warnings)
    echo("\n".join(review_lines(review)))
    review.refuse_data_loss()
    return ask(terraform.show_plan) if changes.pending and not auto_approve else "apply"


@contextmanager
def _saving(group: DeployedGroup, save: bool) -> Iterator[Callable[[Event], object]]:
    if not save:
        yield lambda _: None
        return
    with open_private(Path(f"gcluster_output-{str(group.directory).replace(os.sep, '.')}.json"), "wb") as file:
        yield lambda event: file.write(json.dumps(event).encode() + b"\n")
