"""The built-in modules, by path."""

import posixpath
from collections.abc import Mapping
from pathlib import Path

from clusterwright.modules.files import FACTS_FILE, METADATA_FILE, is_working_state
from clusterwright.modules.shelf import Content, Shelf

LIBRARY = Path(__file__).resolve().parent.parent / "library"
BETA_FILES = "beta"
_SHARED_PARTS = "internal"
_NOT_FOR_TERRAFORM = frozenset((BETA_FILES, "README.md", METADATA_FILE, FACTS_FILE, "__pycache__"))


def library_path(source: str) -> str:
    """`ROLE/NAME` for a built-in source under either prefix."""
    return posixpath.normpath(source.removeprefix("community/").removeprefix("modules/").lstrip("/"))


def is_offered(shelf: Shelf, library: Path, path: str) -> bool:
    """Whether `offered` lists it. Names are compared here, since a file system may overlook their case."""
    role, _, name = path.partition("/")
    if role == _SHARED_PARTS or shelf.entries(str(library)).get(role) != "directory":
        return False
    is_there = shelf.entries(f"{library}/{role}").get(name) == "directory"
    return is_there and METADATA_FILE in shelf.entries(f"{library}/{path}")


def offered(library: Path) -> list[str]:
    """`ROLE/NAME` of every module that a blueprint may name."""
    found = (path.parent for path in library.glob(f"*/*/{METADATA_FILE}"))
    return sorted(f"{path.parent.name}/{path.name}" for path in found if path.parent.name != _SHARED_PARTS)


def deployed_files(shelf: Shelf, directory: str) -> Mapping[str, Content]:
    """Those of a built-in module that Terraform gets. Its code must neither read nor list any other."""
    return shelf.tree(directory, _is_not_for_terraform)


def _is_not_for_terraform(name: str) -> bool:
    return name in _NOT_FOR_TERRAFORM or is_working_state(name)
