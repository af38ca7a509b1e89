import shlex
from pathlib import Path
from typing import Any

from clusterwright import api
from clusterwright.cli.listening import Printer
from clusterwright.cli.options import (
    add_creation_options,
    add_group_options,
    placement,
    readable_path,
    refuse_with_a_folder,
)
from clusterwright.cli.output import print_warning
from clusterwright.cli.parser import Parser
from clusterwright.terminal import echo

_HAS_CHANGES = 2


def define(parser: Parser) -> None:
    parser.runs(_plan, downloads=True)
    parser.add_argument("target", type=readable_path, metavar="FOLDER|BLUEPRINT")
    add_group_options(parser)
    parser.add_switch("--detailed-exitcode", help="Exit with 2 if anything would change.")
    add_creation_options(parser)


def _plan(
    target: Path,
    artifacts: Path | None,
    only: tuple[str, ...] | None,
    skip: tuple[str, ...],
    detailed_exitcode: bool,
    download: bool,
    **creation: Any,
) -> int:
    """Show what deploying a folder or an edited blueprint would change."""
    from clusterwright.deploy.plan_text import total_line
    from clusterwright.deploy.review.guard import permission

    given: api.Blueprint | Path = target
    where = {}
    if target.is_dir():
        refuse_with_a_folder(target, creation)
    else:
        where = placement(creation)
        del where["overwrite"], where["boot"]  # taken so that `deploy`'s flags can be given unchanged
        given = api.load(target, **creation)
    plan = api.plan(
        given,
        only=only,
        skip=skip,
        artifacts=artifacts,
        download=download,
        listener=Printer(),
        **where,
    )
    for line in total_line(plan.cost, plan.deployment.groups):
        echo(line)
    for group in plan.deployment.abandoned:
        print_warning(f"`{group.name}` has left the blueprint, and `deploy` leaves it as it is")
    if not plan.pending:
        echo("\nNothing to do.")
        return 0
    if plan.losses:
        ways = [way for group in plan.groups if group.review for way in group.review.ways_to_keep]
        ways.append(f"to lose it, add {permission(plan.losses)}")
        echo("\n  ".join(["\n`deploy` will refuse to delete that data:", *ways]))
    elif target.is_dir():
        chosen = [f"--{flag}={','.join(names)}" for flag, names in (("only", only), ("skip", skip)) if names]
        echo(f"\nTo apply this:\n  {shlex.join(['clusterwright', 'deploy', str(target), *chosen])}")
    else:
        echo("\nNothing was changed. To apply this, run `deploy -w` with the same blueprint and flags.")
    return _HAS_CHANGES if detailed_exitcode else 0
