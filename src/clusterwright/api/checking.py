from pathlib import Path
from typing import Unpack

from clusterwright.api.listener import SILENT, Listener
from clusterwright.api.loading import Blueprint, Options, expand_and_check
from clusterwright.authoring.verdicts import Verdict, verdict_on
from clusterwright.diagnostics import Report, listed
from clusterwright.folder.attachments import missing_attachments
from clusterwright.folder.render import folder_name


def check(
    blueprint: Blueprint | str | Path,
    *,
    cloud: bool = False,
    sandbox: bool = False,
    listener: Listener = SILENT,
    **options: Unpack[Options],
) -> Verdict:
    """Find the mistakes that `create` would, and write nothing. A bad or missing file is a verdict, not an exception.

    `cloud` also checks the project, as `deploy` does, and `sandbox` asks the sandbox in its place.
    With a path, the other keywords are those of `load`.
    """
    if options and isinstance(blueprint, Blueprint):
        raise TypeError(f"the blueprint is loaded already: give {listed(options)} to `load`")

    def checks(path: Path, report: Report) -> None:
        if isinstance(blueprint, Blueprint):
            preview = blueprint.preview
            report.extend(blueprint.diagnostics)
        else:
            preview = expand_and_check(path, report, options)
        report.extend(missing_attachments(preview.expansion, Path(folder_name(preview.expansion, sandbox))))
        if (cloud or sandbox) and not report.has_errors:
            from clusterwright.api.live import check_live

            report.extend(check_live(preview, sandbox, listener))

    return verdict_on(blueprint.path if isinstance(blueprint, Blueprint) else Path(blueprint), checks)
