"""The record of what we wrote into a folder. Only what it lists is ever replaced or removed."""

import json
from pathlib import Path, PurePosixPath

from clusterwright.diagnostics import UserError
from clusterwright.folder import layout
from clusterwright.folder.files import text_file
from clusterwright.tuples import NamedTuple

FORMAT = 1


class Manifest(NamedTuple):
    """Its mappings are replaced, never changed."""

    sandbox: bool
    files: dict[str, str] = {}  # noqa: RUF012 - path to SHA-256
    pending: dict[str, str] | None = None  # likewise, of an overwrite that has not finished
    states: dict[str, str] = {}  # noqa: RUF012 - group to where its state is
    abandoned: dict[str, str] = {}  # noqa: RUF012 - likewise, of groups dropped with --force
    stands_on: dict[str, list[str]] = {}  # noqa: RUF012 - groups whose outputs it takes, or still has

    def save(self, root: Path) -> None:
        # A line for each entry. With `indent`, Python before 3.14 does not use its encoder in C.
        text = json.dumps({"format": FORMAT, **self._asdict()}, separators=(",\n ", ": "), sort_keys=True)
        text_file(text + "\n").replace(root / layout.MANIFEST)


def load_manifest(root: Path) -> Manifest | None:
    path = root / layout.MANIFEST
    if not path.exists():
        return None
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] > FORMAT:
            raise UserError(f"{root} was written by a newer Clusterwright", "upgrade clusterwright")
        manifest = Manifest(**{name: value for name, value in fields.items() if name != "format"})
        for name in manifest.files | (manifest.pending or {}) | manifest.states | manifest.abandoned:
            if name.startswith("/") or ".." in PurePosixPath(name).parts:
                raise ValueError(name)
    except (ValueError, KeyError, TypeError):
        hint = "restore it from a copy; plain Terraform still works in each group's directory"
        raise UserError(f"{path} is damaged", hint) from None
    return manifest


def record_deployed(root: Path, group: str, needs: list[str]) -> None:
    """Its resources now match its code, so it no longer stands on what an earlier blueprint gave it."""
    if (manifest := load_manifest(root)) and manifest.stands_on.get(group, needs) != needs:
        manifest._replace(stands_on=manifest.stands_on | {group: needs}).save(root)
