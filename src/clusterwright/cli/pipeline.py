"""The way from a blueprint to its folder, which `expand`, `create` and `deploy` share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from clusterwright import __version__
from clusterwright.blueprint.overrides import Overrides, apply_overrides
from clusterwright.blueprint.structure import read_blueprint
from clusterwright.checks.offline import check
from clusterwright.cli.output import print_diagnostics, print_warning
from clusterwright.diagnostics import Report
from clusterwright.expand.expander import expand
from clusterwright.expand.expansion import Expansion
from clusterwright.expand.providers import beta_settings
from clusterwright.folder.attachments import missing_attachments
from clusterwright.folder.places import remember_places
from clusterwright.folder.render import folder_name, render
from clusterwright.folder.writer import write_folder
from clusterwright.modules.finder import ModuleFinder
from clusterwright.preview.preview import Preview


def expand_and_check(
    path: Path,
    report: Report,
    *,
    deployment_file: Path | None,
    variables: Sequence[str],
    backend_config: Sequence[str],
    validation_level: str | None,
    skip_validators: Sequence[str],
    add_creator_label: bool,
) -> Preview:
    overrides = Overrides(deployment_file, variables, backend_config, validation_level, skip_validators)
    blueprint = apply_overrides(read_blueprint(path, report), overrides, report)
    if (by := blueprint.expanded_by) and by.value != __version__:
        report.warning("expanded", "`ghpc_version` is written by `expand`, and is ignored here", by.span, "remove it")
    creator = None
    if add_creator_label:
        import getpass

        creator = getpass.getuser()
    preview = Preview(expand(blueprint, ModuleFinder(Path()), report, creator))
    report.extend(check(preview, date.today()))
    if report:
        from clusterwright.checks.redaction import without_secret_values

        report[:] = without_secret_values(preview, report)
    return preview


def create_folder(
    expansion: Expansion, report: Report, *, out: Path | None, overwrite_deployment: bool, force: bool, sandbox: bool
) -> Path:
    root = _ready_to_write(expansion, report, out, sandbox)
    for warning in write_folder(root, render(expansion, root, sandbox), overwrite_deployment, force):
        print_warning(warning)
    remember_places(root, expansion)
    return root


@contextmanager
def trial_folder(
    expansion: Expansion, report: Report, *, out: Path | None, force: bool, sandbox: bool
) -> Iterator[Path]:
    """What `create -w` would leave, in a copy that is thrown away."""
    from clusterwright.folder.trial import overwritten_copy

    root = _ready_to_write(expansion, report, out, sandbox)
    with overwritten_copy(root, render(expansion, root, sandbox), force) as copy:
        remember_places(copy, expansion)
        yield copy


def _ready_to_write(expansion: Expansion, report: Report, out: Path | None, sandbox: bool) -> Path:
    root = (out or Path()) / folder_name(expansion, sandbox)
    report.extend(missing_attachments(expansion, root))
    if sandbox:
        _note_what_the_sandbox_leaves_out(expansion, report)
    report.refuse_if_errors()
    print_diagnostics(report)
    return root


def _note_what_the_sandbox_leaves_out(expansion: Expansion, report: Report) -> None:
    for instance in expansion.instances.values():
        for path in beta_settings(instance):
            message = f"the sandbox leaves out `{path}`, which needs the google-beta provider"
            key = instance.settings[path.partition(".")[0]].key
            report.warning("sandbox", message, key, "a real deployment does carry it out")
