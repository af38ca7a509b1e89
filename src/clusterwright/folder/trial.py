"""A copy of a folder in which an edited blueprint can be planned, so that the folder stays as it is."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from clusterwright.diagnostics import UserError
from clusterwright.folder import layout
from clusterwright.folder.lock import locked
from clusterwright.folder.overwrite import refuse_foreign_directory
from clusterwright.folder.render import Rendering
from clusterwright.folder.writer import write_folder

_NOT_COPIED = (
    layout.LOGS,
    layout.SCRATCH,
    layout.REPLACED,
    layout.INCOMING,
    f"{layout.OWN}/previous_deployment_groups",
)


@contextmanager
def overwritten_copy(root: Path, new: Rendering, force: bool) -> Iterator[Path]:
    """It lies beside the folder, so that a path that leads out of the one leads to the same place from the other."""
    refuse_foreign_directory(root)
    with ExitStack() as stack:
        if (root / layout.OWN).is_dir():
            stack.enter_context(locked(root))
            real = root.resolve()
            copy = real.with_name(layout.TRIAL_PREFIX + real.name)
            shutil.rmtree(copy, ignore_errors=True)  # of a run that was killed
            copy.mkdir(mode=0o700)
            stack.callback(shutil.rmtree, copy, ignore_errors=True)
            _copy(real, copy, {real / name for name in _NOT_COPIED})
        else:
            beside = root.parent.absolute() if root.parent.is_dir() else None
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory(f"-{root.name}", layout.TRIAL_PREFIX, beside)))
        try:
            write_folder(copy, new, overwrite=True, force=force)
            yield copy
        except UserError as error:
            error.message, error.hint = (text.replace(str(copy), str(root)) for text in (error.message, error.hint))
            raise


def _copy(source: Path, target: Path, left_out: set[Path]) -> None:
    """Links are followed, or the overwrite would reach through them. Terraform's own are kept."""
    for path in (path for path in source.iterdir() if path not in left_out):
        if path.name == ".terraform":
            shutil.copytree(path, target / path.name, symlinks=True, copy_function=_link_or_copy)
        elif path.is_dir() and path.name not in (".git", "packer_cache"):
            (target / path.name).mkdir()
            _copy(path, target / path.name, left_out)
        elif path.is_file():
            shutil.copy(path, target / path.name)


def _link_or_copy(source: str, target: str) -> None:
    """A provider is over 100 MB, and one that is shared already is never written to."""
    if Path(source).stat().st_nlink > 1:
        os.link(source, target)
    else:
        shutil.copy(source, target)
