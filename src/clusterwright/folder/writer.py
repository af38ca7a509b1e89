"""Writes a rendering into a folder, in place. State is never moved, copied or deleted.

New content goes to a side directory first. The manifest then announces it, and each file or new directory is renamed
into place. So a run that is killed at any point leaves a folder that the next run can finish.
"""

import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from clusterwright.diagnostics import UserError, listed
from clusterwright.expand import staging
from clusterwright.folder import layout, toolkit
from clusterwright.folder.files import PRIVATE, File, Files, digest_of, text_file
from clusterwright.folder.lock import locked
from clusterwright.folder.manifest import Manifest, load_manifest
from clusterwright.folder.overwrite import (
    live_groups,
    refuse_foreign_directory,
    refuse_losing_track,
    refuse_unsafe_overwrite,
)
from clusterwright.folder.render import Rendering

_GITIGNORE = f"""\
# State, and files that may hold secrets
*.tfstate
*.tfstate.*
*.tfvars
*.tfvars.json
*.pkrvars.hcl
/{layout.OWN}/packer/
/{layout.LOGS}/
/{layout.REPLACED}/

# Made again when needed
.terraform/
packer_cache/
crash.log
crash.*.log
/{layout.LOCK}
/{layout.INCOMING}/
/{layout.SCRATCH}/

# Personal changes
/*/override.tf
/*/override.tf.json
/*/*_override.tf
/*/*_override.tf.json
"""


def write_folder(root: Path, new: Rendering, overwrite: bool = False, force: bool = False) -> list[str]:
    """Returns what the user should be warned of."""
    refuse_foreign_directory(root)
    root.mkdir(mode=0o700, parents=True, exist_ok=True)  # Terraform writes its state readable by all
    (root / layout.OWN).mkdir(exist_ok=True)
    with locked(root):
        found = load_manifest(root)
        refuse_unsafe_overwrite(root, found, new, overwrite or force)
        warnings = [toolkit.set_aside(root)] if found is None and toolkit.made(root) else []
        return warnings + _write(root, found or Manifest(new.sandbox), new, force)


def _write(root: Path, old: Manifest, new: Rendering, force: bool) -> list[str]:
    live = live_groups(root, old)
    if not force:
        refuse_losing_track(root, old, new, live)
    abandoned = {group: location for group, location in live.items() if group not in new.states}
    stands_on = {
        group: sorted({*new.needs.get(group, ()), *(old.stands_on.get(group, ()) if group in live else ())})
        for group in new.states | abandoned
    }
    ours = old.files | (old.pending or {})
    wanted = {name: file.digest for name, file in new.files.items()}
    kept = {name: digest for name, digest in ours.items() if name not in wanted and _serves(name, abandoned)}
    at_stake = _below_what_exists(root, ours | wanted)
    present = {name: digest_of(root / name) for name in at_stake if name not in kept and (root / name).is_file()}
    edited = [
        name
        for name, digest in present.items()
        if digest not in (old.files.get(name), ours.get(name), wanted.get(name))
    ]
    _refuse_obstacles(root, [name for name in at_stake if name in wanted], present.keys() - wanted.keys())
    if (foreign := [name for name in edited if name not in ours]) and not force:
        hint = f"rename it, or add --force to move it to {layout.REPLACED}/"
        raise UserError(f"a file of your own is in the way of one that we write: {listed(foreign)}", hint)

    changed = [
        name for name in wanted if present.get(name) != wanted[name] or _mode_differs(root / name, new.files[name])
    ]
    incoming = root / layout.INCOMING
    ignoring = {} if (root / ".gitignore").exists() else {".gitignore": text_file(_GITIGNORE)}  # the user's to edit
    _set_out(incoming, ignoring | {name: new.files[name] for name in changed})
    warnings = [_keep_a_copy(root, name, present[name]) for name in edited]

    old._replace(files=present | kept, pending=wanted).save(root)
    _remove(root, present.keys() - wanted.keys())
    (root / layout.ARTIFACTS).mkdir(mode=0o700, exist_ok=True)
    _move_in(incoming, root)
    Manifest(new.sandbox, wanted | kept, None, new.states, abandoned, stands_on).save(root)
    return warnings + [
        f"the group `{group}` has left the blueprint and may hold resources; "
        f"`clusterwright destroy {root} --only {group}` removes them"
        for group in abandoned
    ]


def _below_what_exists(root: Path, names: Collection[str]) -> list[str]:
    """Nothing can be in the way of the others, which in a new folder are nearly all."""
    tops = {top for top in {name.partition("/")[0] for name in names} if (root / top).exists()}
    return [name for name in names if name.partition("/")[0] in tops]


def _set_out(incoming: Path, files: Files) -> None:
    if incoming.exists():  # of a run that was killed
        import shutil

        shutil.rmtree(incoming)
    incoming.mkdir(mode=0o700)
    for directory in _directories(files):
        os.mkdir(f"{incoming}/{directory}")  # noqa: PTH102
    for name, file in files.items():
        file.create(f"{incoming}/{name}")


def _move_in(source: Path, target: Path) -> None:
    for path in sorted(source.iterdir()):
        if path.is_dir() and (target / path.name).is_dir():
            _move_in(path, target / path.name)
        else:
            path.replace(target / path.name)
    source.rmdir()


def _directories(names: Iterable[str]) -> list[str]:
    """All that hold these files, each before those inside it."""
    found = set()
    for name in names:
        while (name := name.rpartition("/")[0]) and name not in found:
            found.add(name)
    return sorted(found)


def _serves(name: str, abandoned: Collection[str]) -> bool:
    """Whether destroying an abandoned group could need this file."""
    shared = name.startswith((f"{layout.EMBEDDED}/", f"{staging.DIRECTORY}/"))
    return name.partition("/")[0] in abandoned or (shared and bool(abandoned))


def _refuse_obstacles(root: Path, wanted: Collection[str], leaving: Collection[str]) -> None:
    """A file where we need a directory, or the reverse, would stop the renames halfway."""
    blocking = [root / path for path in _directories(wanted) if (root / path).is_file()]
    for directory in filter(Path.is_dir, (root / name for name in wanted)):
        blocking += [path for path in (directory, *directory.rglob("*")) if not (path.is_dir() and any(path.iterdir()))]
    if stuck := sorted(str(path) for path in blocking if path.relative_to(root).as_posix() not in leaving):
        raise UserError(f"a file of your own is in the way of one that we write: {listed(stuck)}", "move it")


def _mode_differs(path: Path, file: File) -> bool:
    mode = path.stat().st_mode
    return bool((mode ^ file.mode) & 0o100 or mode & ~file.mode & 0o044)


def _keep_a_copy(root: Path, name: str, digest: str) -> str:
    copy = root / layout.REPLACED / f"{name}.{digest[:8]}"
    copy.parent.mkdir(parents=True, exist_ok=True)
    File(root / name, PRIVATE).replace(copy)
    return f"{root / name} had changes of your own, which are now in {copy}"


def _remove(root: Path, names: Iterable[str]) -> None:
    for name in names:
        (root / name).unlink()
        with suppress(OSError):  # stops at the first directory that holds something else
            for parent in Path(name).parents[:-1]:
                (root / parent).rmdir()
