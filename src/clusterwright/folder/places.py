"""Where each module, setting and variable stood in the user's own files, for messages about a folder."""

import json
from contextlib import suppress
from pathlib import Path

from clusterwright.blueprint.model import Blueprint
from clusterwright.diagnostics import Span, printable
from clusterwright.expand.expansion import Expansion
from clusterwright.folder import layout
from clusterwright.folder.files import text_file

VARIABLES = "vars"  # no module has this id

Places = dict[str, str]  # FILE:LINE, by ID, ID.SETTING and vars.NAME


def remember_places(root: Path, expansion: Expansion) -> None:
    places = {f"{VARIABLES}.{name}": _line(entry.key) for name, entry in expansion.written.variables.items()}
    for module_id, instance in expansion.instances.items():
        places[module_id] = _line(instance.spec.id.span)
        for name, setting in instance.settings.items():
            places[f"{module_id}.{name}"] = _line(setting.key)
    text_file(json.dumps(places)).write(root / layout.PLACES)


def load_places(root: Path, expanded: Blueprint) -> Places:
    """A folder that has no such record, or half of one, gives the modules' lines in its expanded blueprint."""
    with suppress(OSError, ValueError, AttributeError):
        return {key: printable(place) for key, place in json.loads((root / layout.PLACES).read_bytes()).items()}
    return {spec.id.value: _line(spec.id.span) for group in expanded.groups for spec in group.modules}


def _line(span: Span) -> str:
    name = span.document.name
    return name if name.startswith("--") else f"{name}:{span.line}"  # a flag has no lines
