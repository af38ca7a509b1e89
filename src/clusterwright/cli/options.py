"""Options, and kinds of value, that several commands share."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from clusterwright.cli.parameter import BadValue
from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import UserError, listed


def readable_path(text: str) -> Path:
    """It need not exist."""
    if os.access(text, os.F_OK) and not os.access(text, os.R_OK):
        raise BadValue(f"{text} is not readable")
    return Path(text)


def file_path(text: str) -> Path:
    if os.access(text, os.F_OK) and Path(text).is_dir():
        raise BadValue(f"{text} is a directory")
    return readable_path(text)


def directory_path(text: str) -> Path:
    if os.access(text, os.F_OK) and Path(text).is_file():
        raise BadValue(f"{text} is a file")
    return readable_path(text)


class WholeNumber:
    metavar = "INTEGER"

    def __init__(self, least: int, most: int | None = None) -> None:
        self._least, self._most = least, most
        self.limits = f"{least} or more" if most is None else f"{least} to {most}"

    def __call__(self, text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise BadValue(f"`{text}` is not a whole number") from None
        if number < self._least or (self._most is not None and number > self._most):
            raise BadValue(f"it must be {self.limits}, and is {number}")
        return number


def _comma_list(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _add_names(parser: Parser, flag: str, kind: str, meaning: str, default: tuple[()] | None) -> None:
    parser.add_argument(flag, times="*", type=_comma_list, default=default, metavar=f"{kind},...", help=meaning)


def add_blueprint_options(parser: Parser) -> None:
    add = parser.add_argument
    replaces = "A YAML file whose vars and terraform_backend_defaults replace the blueprint's."
    add("-d", "--deployment-file", type=readable_path, metavar="PATH", help=replaces)
    add("--vars", dest="variables", times="*", default=(), metavar="NAME=VALUE,...", help="Set variables.")
    add("--backend-config", times="*", default=(), metavar="KEY=VALUE,...", help="Replace the default backend.")
    levels = ["ERROR", "WARNING", "IGNORE"]
    add("-l", "--validation-level", type=str.upper, choices=levels, help="What a failed validator does.")
    _add_names(parser, "--skip-validators", "NAME", "Switch validators off.", default=())
    parser.add_switch("--add-creator-label", help="Label resources with your user name.")


def add_creation_options(parser: Parser) -> None:
    add_blueprint_options(parser)
    add, switch = parser.add_argument, parser.add_switch
    where = "The directory in which to write the folder. [default: the working directory]"
    add("-o", "--out", type=directory_path, metavar="DIRECTORY", help=where)
    switch("-w", "--overwrite-deployment", help="Update a folder that exists, keeping its state.")
    switch("--force", help="As -w, even if a group with resources is dropped or its state moves.")
    switch("--sandbox", help="Write NAME.sandbox, which deploys to the local sandbox.")
    booting = "With --sandbox: really run each VM (Linux). The folder remembers it."
    switch("--boot", "--no-boot", opposite="--no-boot", default=None, help=booting)


def add_artifacts_option(parser: Parser) -> None:
    where = "Where outputs are exported. [default: FOLDER/.ghpc/artifacts]"
    parser.add_argument("-a", "--artifacts", type=directory_path, metavar="DIRECTORY", help=where)


def add_group_options(parser: Parser) -> None:
    add_artifacts_option(parser)
    # The API refuses an empty `only`, so that an unset shell variable does not select everything.
    _add_names(parser, "--only", "GROUP", "Only these groups.", default=None)
    _add_names(parser, "--skip", "GROUP", "All groups but these.", default=())


def add_approval_option(parser: Parser) -> None:
    parser.add_switch("--auto-approve", help="Do not ask before changing anything.")


def add_data_loss_option(parser: Parser) -> None:
    meaning = "Let these modules' file systems, buckets, disks and databases be deleted or replaced."
    _add_names(parser, "--allow-data-loss", "MODULE", meaning, default=())


def add_timeout_option(parser: Parser, seconds: int, least: int = 0, meaning: str = "Seconds to wait.") -> None:
    parser.add_argument("--timeout", type=WholeNumber(least), default=seconds, help=meaning)


def placement(creation: dict[str, Any]) -> dict[str, Any]:
    """Takes out of the creation options the keywords of `api.create`, which leaves those of `api.load`."""
    taken = {name: creation.pop(name) for name in ("out", "force", "sandbox", "boot")}
    return taken | {"overwrite": creation.pop("overwrite_deployment")}


def refuse_with_a_folder(folder: Path, creation: Mapping[str, Any]) -> None:
    given = [name for name, value in creation.items() if value]
    if flags := ["--vars" if name == "variables" else f"--{name.replace('_', '-')}" for name in given]:
        raise UserError(
            f"{listed(flags)} only goes with a blueprint, and {folder} is a folder",
            "leave it out: a folder remembers how it was created. To change it, give the blueprint with -w",
        )
