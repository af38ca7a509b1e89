import shlex
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import click

from clusterwright.cli.options import creation_options, group_options, refuse_with_a_folder

_HAS_CHANGES = 2


@click.command("plan")
@click.argument("target", metavar="FOLDER|BLUEPRINT", type=click.Path(path_type=Path))
@group_options
@click.option("--detailed-exitcode", is_flag=True, help="Exit with 2 if anything would change.")
@creation_options
def command(
    target: Path,
    artifacts: Path | None,
    only: tuple[str, ...],
    skip: tuple[str, ...],
    detailed_exitcode: bool,
    **creation: Any,
) -> int:
    """Show what deploying a folder or an edited blueprint would change."""
    from clusterwright.cli.target import working_in
    from clusterwright.deploy.approval import show_warnings
    from clusterwright.deploy.guard import permission
    from clusterwright.deploy.plan_text import group_plan_lines, total_line
    from clusterwright.deploy.planning import plan
    from clusterwright.deploy.review import Reviewer

    plans = []
    with _folder_of(target, creation) as root, working_in(root, artifacts, only, skip) as (bench, selected):
        reviewer = Reviewer(bench.deployment)
        for found in plan(bench, selected, reviewer):
            show_warnings(found.warnings)
            click.echo("\n".join(group_plan_lines(found)))
            plans.append(found)
        for line in total_line(reviewer.estimate, bench.deployment.groups):
            click.echo(line)
    show_warnings(
        [
            f"`{group.name}` has left the blueprint, and `deploy` leaves it as it is"
            for group in bench.deployment.abandoned
        ]
    )
    if not any(found.pending for found in plans):
        click.echo("\nNothing to do.")
        return 0
    reviews = [found.review for found in plans if found.review]
    if losses := [loss for review in reviews for loss in review.refused]:
        ways = [*(way for review in reviews for way in review.ways_to_keep), f"to lose it, add {permission(losses)}"]
        click.echo("\n  ".join(["\n`deploy` will refuse to delete that data:", *ways]))
    elif target.is_dir():
        chosen = [f"--{flag}={','.join(names)}" for flag, names in (("only", only), ("skip", skip)) if names]
        click.echo(f"\nTo apply this:\n  {shlex.join(['clusterwright', 'deploy', str(target), *chosen])}")
    else:
        click.echo("\nNothing was changed. To apply this, run `deploy -w` with the same blueprint and flags.")
    return _HAS_CHANGES if detailed_exitcode else 0


def _folder_of(target: Path, creation: dict[str, Any]) -> AbstractContextManager[Path]:
    if target.is_dir():
        refuse_with_a_folder(target, creation)
        return nullcontext(target)
    from clusterwright.cli.pipeline import expand_and_check, trial_folder
    from clusterwright.diagnostics import Report

    report, placement = Report(), {name: creation.pop(name) for name in ("out", "force", "sandbox")}
    del creation["overwrite_deployment"], creation["boot"]  # taken so that `deploy`'s flags can be given unchanged
    return trial_folder(expand_and_check(target, report, **creation).expansion, report, **placement)
