"""Brings a group's state up to date after an apply that was killed, or that failed."""

from dataclasses import replace
from pathlib import Path

from clusterwright.deploy.cloud.listing import KIND_OF_TYPE
from clusterwright.deploy.notices import show_problem
from clusterwright.deploy.recovery.adoption import Examiner, Verdict, unrecorded
from clusterwright.deploy.recovery.journal import Creation, Journal, planned_creations
from clusterwright.deploy.terraform.passing_errors import may_pass
from clusterwright.deploy.terraform.running import Terraform, TerraformFailed
from clusterwright.deploy.workbench import Workbench
from clusterwright.folder.files import PRIVATE, File
from clusterwright.folder.state import uses_backend
from clusterwright.terminal import echo

_NOT_THERE = "Cannot import non-existent remote object"


def resume(bench: Workbench, terraform: Terraform) -> None:
    """Safe to kill too: the journal goes last."""
    journal = Journal(bench, terraform.group)
    if not journal.exists():
        return
    _restore_emptied_state(terraform.group.directory)
    examiner = Examiner(bench)
    for creation in unrecorded(journal.begun(), terraform.held()):
        verdict = examiner.examine(_named(creation, terraform), terraform.held())
        verdict = _adopt(terraform, verdict) if verdict.id else verdict
        if verdict.doubt:
            by_hand = f"`terraform import '{creation.address}' ID` in {terraform.group.directory}"
            show_problem("warning", str(verdict), f"if it exists and is yours, delete it or run {by_hand}")
        elif verdict.id:
            echo(f"  {verdict}")
    journal.end()


def _restore_emptied_state(directory: Path) -> None:
    """Terraform empties the file before each write. The backup is the state as the apply found it."""
    state, backup = directory / "terraform.tfstate", directory / "terraform.tfstate.backup"
    if state.exists() and not state.stat().st_size and backup.exists() and not uses_backend(directory):
        File(backup, PRIVATE).replace(state)


def _named(creation: Creation, terraform: Terraform) -> Creation:
    """A name that came from another resource was unknown in that run's plan, and is known in a new one."""
    if creation.is_named or creation.type not in KIND_OF_TYPE:
        return creation
    try:
        planned = planned_creations(terraform.read_resources(terraform.plan()))
    except TerraformFailed as error:
        if may_pass(error):
            raise
        return creation
    return next(
        (replace(creation, values=each.values) for each in planned if each.address == creation.address), creation
    )


def _adopt(terraform: Terraform, verdict: Verdict) -> Verdict:
    creation = verdict.creation
    taken = any(held.address == creation.address for held in terraform.held())
    if taken and not creation.old_one_deleted:
        return replace(verdict, doubt=f"the one that it was to replace is still there. Its id is {verdict.id}")
    try:
        if taken:
            terraform.forget(creation.address)
        terraform.adopt(creation.address, verdict.id)
    except TerraformFailed as error:
        if may_pass(error):
            raise
        if _NOT_THERE in error.message:
            return Verdict(creation)
        return replace(verdict, doubt=f"Terraform could not import it. Its id is {verdict.id}; {error.hint}")
    return verdict
