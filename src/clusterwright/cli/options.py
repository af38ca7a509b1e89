"""Options that several commands share."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from clusterwright.diagnostics import UserError, listed

Decorated = TypeVar("Decorated", bound=Callable[..., Any])


def _comma_list(_context: click.Context, _parameter: click.Parameter, given: Sequence[str]) -> tuple[str, ...]:
    return tuple(name.strip() for argument in given for name in argument.split(",") if name.strip())


def _filled_comma_list(context: click.Context, parameter: click.Parameter, given: Sequence[str]) -> tuple[str, ...]:
    names = _comma_list(context, parameter, given)
    if given and not names:  # an unset shell variable must not select everything
        raise click.BadParameter("it is empty")
    return names


def _all_of(*options: Callable[[Any], Any]) -> Callable[[Decorated], Decorated]:
    def decorate(function: Decorated) -> Decorated:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


blueprint_options = _all_of(
    click.option(
        "-d",
        "--deployment-file",
        type=click.Path(path_type=Path),
        help="A YAML file whose vars and terraform_backend_defaults replace the blueprint's.",
    ),
    click.option("--vars", "variables", multiple=True, metavar="NAME=VALUE,...", help="Set variables."),
    click.option("--backend-config", multiple=True, metavar="KEY=VALUE,...", help="Replace the default backend."),
    click.option(
        "-l",
        "--validation-level",
        type=click.Choice(["ERROR", "WARNING", "IGNORE"], case_sensitive=False),
        help="What a failed validator does.",
    ),
    click.option(
        "--skip-validators", multiple=True, callback=_comma_list, metavar="NAME,...", help="Switch validators off."
    ),
    click.option("--add-creator-label", is_flag=True, help="Label resources with your user name."),
)

creation_options = _all_of(
    blueprint_options,
    click.option(
        "-o",
        "--out",
        type=click.Path(file_okay=False, path_type=Path),
        help="The directory in which to write the folder. [default: the working directory]",
    ),
    click.option("-w", "--overwrite-deployment", is_flag=True, help="Update a folder that exists, keeping its state."),
    click.option("--force", is_flag=True, help="As -w, even if a group with resources is dropped or its state moves."),
    click.option("--sandbox", is_flag=True, help="Write NAME.sandbox, which deploys to the local sandbox."),
    click.option(
        "--boot/--no-boot", default=None, help="With --sandbox: really run each VM (Linux). The folder remembers it."
    ),
)

artifacts_option = click.option(
    "-a",
    "--artifacts",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where outputs are exported. [default: FOLDER/.ghpc/artifacts]",
)

group_options = _all_of(
    artifacts_option,
    click.option("--only", multiple=True, callback=_filled_comma_list, metavar="GROUP,...", help="Only these groups."),
    click.option("--skip", multiple=True, callback=_comma_list, metavar="GROUP,...", help="All groups but these."),
)

approval_option = click.option("--auto-approve", is_flag=True, help="Do not ask before changing anything.")

data_loss_option = click.option(
    "--allow-data-loss",
    multiple=True,
    callback=_comma_list,
    metavar="MODULE,...",
    help="Let these modules' file systems, buckets, disks and databases be deleted or replaced.",
)


def placement(creation: dict[str, Any]) -> dict[str, Any]:
    """Takes out of `creation_options` the keywords of `api.create`, which leaves those of `api.load`."""
    taken = {name: creation.pop(name) for name in ("out", "force", "sandbox", "boot")}
    return taken | {"overwrite": creation.pop("overwrite_deployment")}


def refuse_with_a_folder(folder: Path, creation: Mapping[str, Any]) -> None:
    parameters = click.get_current_context().command.params
    if flags := [max(parameter.opts, key=len) for parameter in parameters if creation.get(parameter.name or "")]:
        raise UserError(
            f"{listed(flags)} only goes with a blueprint, and {folder} is a folder",
            "leave it out: a folder remembers how it was created. To change it, give the blueprint with -w",
        )


def downloads_allowed() -> bool:
    return bool(click.get_current_context().meta.get("download_dependencies", True))
