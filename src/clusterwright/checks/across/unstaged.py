"""Files that a module reads by a path that is relative to the blueprint, where Terraform does not run."""

from collections.abc import Iterator

from clusterwright.diagnostics import Diagnostic
from clusterwright.preview.preview import Preview

_MEANT_FOR_TERRAFORM = ("/", "~", "../", "modules/", "./modules/")


def files_will_be_found(preview: Preview) -> Iterator[Diagnostic]:
    for fact in preview.facts("reads"):
        for path in fact("paths"):
            if path.text and not path.text.startswith(_MEANT_FOR_TERRAFORM):
                message = f"`{path.text}` is looked for in the deployment folder, not beside the blueprint"
                hint = f'write $(ghpc_stage("{path.text}")) to have it copied there'
                yield Diagnostic("unstaged-file", message, path.span, hint, "warning")
