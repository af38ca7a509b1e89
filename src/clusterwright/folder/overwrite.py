"""When writing over a folder would put state or a user's files at risk."""

from collections.abc import Mapping
from pathlib import Path

from clusterwright.diagnostics import UserError, listed
from clusterwright.expand.backends import state_location
from clusterwright.folder import layout, toolkit
from clusterwright.folder.manifest import Manifest
from clusterwright.folder.render import Rendering
from clusterwright.folder.state import file_holds_resources, holds_resources, uses_backend


def refuse_foreign_directory(root: Path) -> None:
    if root.exists() and not (root / layout.OWN).is_dir() and (not root.is_dir() or any(root.iterdir())):
        raise UserError(
            f"{root} exists and is not a deployment folder",
            "choose another place with -o, or another name with --vars deployment_name=NAME",
        )


def refuse_unsafe_overwrite(root: Path, old: Manifest | None, new: Rendering, overwrite: bool) -> None:
    if old is None:
        if not toolkit.made(root):
            return
        toolkit.refuse_while_in_use(root)
    elif old.sandbox != new.sandbox:
        raise UserError(
            f"{root} belongs to {'the sandbox' if old.sandbox else 'a real deployment'}",
            "move it away, or choose another place with -o",
        )
    if not overwrite:
        raise UserError(f"{root} already exists", "add -w to update it; its state and your own files are kept")


def live_groups(root: Path, manifest: Manifest) -> dict[str, str]:
    """Those that may hold resources, with where each one's state is."""
    states = manifest.abandoned | manifest.states
    return {group: location for group, location in states.items() if _may_hold_resources(root, group, location)}


def _may_hold_resources(root: Path, group: str, location: str) -> bool:
    """A remote state cannot be looked at here."""
    if location == state_location(group, None, {}):
        return holds_resources(root / group) or uses_backend(root / group)
    if "://" not in location:
        return file_holds_resources(root / location) or holds_resources(root / group)
    return not location.startswith("gs:///")  # with no bucket it was never deployed


def refuse_losing_track(root: Path, old: Manifest, new: Rendering, live: Mapping[str, str]) -> None:
    if dropped := [group for group in live if group in old.states and group not in new.states]:
        raise UserError(
            f"the blueprint no longer has the group {listed(dropped)}, which may still hold resources",
            f"run `clusterwright destroy {root} --only {','.join(dropped)}` first. If its state is remote, or to "
            "leave the resources running, add --force: the group's directory and state stay",
        )
    for group, location in live.items():
        if new.states.get(group, location) != location:
            raise UserError(
                f"this would move the state of `{group}` from {location} to {new.states[group]}",
                f"if it was never deployed, add --force. "
                f"To move it: `terraform -chdir={root / group} init`, this command with --force, "
                f"then `terraform -chdir={root / group} init -migrate-state`",
            )
