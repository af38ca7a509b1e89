"""From a file to a checked `Blueprint`, with which everything else begins."""

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Literal, TypedDict, Unpack

from clusterwright import __version__
from clusterwright.api.arguments import Names, names, optional_path
from clusterwright.blueprint.model import VALIDATION_LEVELS
from clusterwright.blueprint.overrides import Overrides, apply_overrides
from clusterwright.blueprint.structure import read_blueprint
from clusterwright.checks.offline import check
from clusterwright.diagnostics import Diagnostic, Report, UserError, in_reading_order, listed
from clusterwright.expand.expander import expand
from clusterwright.modules.finder import ModuleFinder
from clusterwright.preview.preview import Preview
from clusterwright.tuples import NamedTuple

Level = Literal["ERROR", "WARNING", "IGNORE"]


class Options(TypedDict, total=False):
    """The keywords of `load` and `check`. In place of a mapping, a list holds the flag's arguments, as typed."""

    variables: Mapping[str, object] | Sequence[str]
    deployment_file: str | Path | None
    backend_config: Mapping[str, str] | Sequence[str]
    validation_level: Level | None
    skip_validators: Names
    add_creator_label: bool


class Blueprint(NamedTuple):
    """A file as `load` read it. Later edits of the file do not reach it."""

    path: Path
    diagnostics: tuple[Diagnostic, ...]
    preview: Preview  # internal


def load(path: str | Path, **options: Unpack[Options]) -> Blueprint:
    """Read a blueprint, fetch its remote modules, and run the checks that need no account.

    Mistakes are in the result's `diagnostics`. If one is an error, whatever is given the result, but for `check`,
    raises `Refused`. So does `load` itself if nothing can be made of the text.

    The keywords are the flags of the same names: `variables` (--vars), `deployment_file`, `backend_config`,
    `validation_level`, `skip_validators` and `add_creator_label`.
    """
    report = Report()
    preview = expand_and_check(Path(path), report, options)
    return Blueprint(Path(path), tuple(in_reading_order(report)), preview)


def loaded(blueprint: Blueprint | str | Path) -> Blueprint:
    return blueprint if isinstance(blueprint, Blueprint) else load(blueprint)


def folder_given(target: Blueprint | str | Path) -> Path | None:
    return Path(target) if not isinstance(target, Blueprint) and Path(target).is_dir() else None


def expand_and_check(path: Path, report: Report, options: Options) -> Preview:
    overrides = overrides_of(options)
    blueprint = apply_overrides(read_blueprint(path, report), overrides, report)
    if (by := blueprint.expanded_by) and by.value != __version__:
        report.warning("expanded", "`ghpc_version` is written by `expand`, and is ignored here", by.span, "remove it")
    creator = None
    if options.get("add_creator_label"):
        import getpass

        creator = getpass.getuser()
    preview = Preview(expand(blueprint, ModuleFinder(Path()), report, creator))
    report.extend(check(preview, date.today()))
    if report:
        from clusterwright.checks.redaction import without_secret_values

        report[:] = without_secret_values(preview, report)
    return preview


def overrides_of(options: Options) -> Overrides:
    if unknown := [name for name in options if name not in Options.__optional_keys__]:
        raise TypeError(f"unexpected keyword {listed(unknown)}; a blueprint takes {listed(Options.__annotations__)}")
    if (level := options.get("validation_level")) not in (None, *VALIDATION_LEVELS):
        raise UserError(f"`{level}` is not a validation level", f"the levels are {listed(VALIDATION_LEVELS)}")
    variables, backend = options.get("variables", ()), options.get("backend_config", ())
    return Overrides(
        optional_path(options.get("deployment_file")),
        variables if isinstance(variables, Mapping) else names(variables),
        backend if isinstance(backend, Mapping) else names(backend),
        level,
        names(options.get("skip_validators", ())),
    )
