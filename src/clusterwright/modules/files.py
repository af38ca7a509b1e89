"""The files of one directory that make up a module."""

from collections.abc import Mapping
from pathlib import Path

from clusterwright.modules.module import Kind
from clusterwright.modules.shelf import Content, Shelf, data_of

METADATA_FILE = "metadata.yaml"
FACTS_FILE = "facts.hcl"
SUFFIXES: Mapping[Kind, tuple[str, ...]] = {"terraform": (".tf", ".tf.json"), "packer": (".pkr.hcl", ".pkr.json")}


def configuration_names(shelf: Shelf, directory: str, kind: Kind) -> list[str]:
    """In the order in which the tool reads them. Hidden files are skipped; editors' backups have another suffix."""
    suffixes, entries = SUFFIXES[kind], shelf.entries(directory).items()
    return [name for name, what in entries if name.endswith(suffixes) and name[0] != "." and what != "directory"]


def configuration_files(directory: Path, kind: Kind) -> list[Path]:
    return [directory / name for name in configuration_names(Shelf(), str(directory), kind)]


def kinds_in(shelf: Shelf, directory: str) -> list[Kind]:
    return [kind for kind in SUFFIXES if configuration_names(shelf, directory, kind)]


def sources(shelf: Shelf, directory: str, kind: Kind, further: str = METADATA_FILE) -> dict[str, Content]:
    """A directory's configuration, and one further file if it has that."""
    names = configuration_names(shelf, directory, kind)
    if shelf.entries(directory).get(further) == "file":
        names.append(further)
    return {name: shelf.content(f"{directory}/{name}") for name in names}


def read_files(directory: Path, kind: Kind) -> dict[str, bytes]:
    return data_of(sources(Shelf(), str(directory), kind))


def is_working_state(name: str) -> bool:
    return name in (".git", ".terraform") or ".tfstate." in f"{name.lstrip('.')}."
