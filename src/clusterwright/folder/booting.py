"""Whether a sandbox folder's VMs really boot. The folder remembers it."""

from pathlib import Path

from clusterwright.diagnostics import UserError
from clusterwright.folder import layout
from clusterwright.folder.manifest import load_manifest

_MARK = f"{layout.OWN}/boots"


def boots(root: Path) -> bool:
    return (root / _MARK).exists()


def refuse_change_while_deployed(root: Path, wanted: bool) -> None:
    """Booted and simulated VMs would be mixed, and could not work together."""
    from clusterwright.folder.overwrite import live_groups

    if wanted != boots(root) and (manifest := load_manifest(root)) and live_groups(root, manifest):
        raise UserError(
            f"{root} is deployed {'without' if wanted else 'with'} --boot, and its VMs cannot change over",
            f"run `clusterwright destroy {root}` first",
        )


def remember(root: Path, wanted: bool) -> None:
    if wanted:
        (root / _MARK).touch()
    else:
        (root / _MARK).unlink(missing_ok=True)
