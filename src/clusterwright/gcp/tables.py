"""The tables in data/. They are a snapshot: that something is absent does not prove that Google lacks it."""

from functools import cache
from pathlib import Path


def rows(name: str) -> list[list[str]]:
    return [line.split(",") for line in _text(name).splitlines()[2:]]  # after the credit and the header


def row(name: str, key: str) -> list[str] | None:
    """The one whose first field is `key`, found without parsing the others."""
    text = _text(name)
    start = text.find(f"\n{key},", text.index("\n") + 1) + 1
    fields = text[start : text.index("\n", start)].split(",")
    return fields if start and fields[0] == key else None


def as_of(name: str) -> str:
    """The date of a table's source."""
    return _text(name).partition("\n")[0].rpartition(" ")[2]


@cache
def _text(name: str) -> str:
    return (Path(__file__).parent / "data" / f"{name}.csv").read_text(encoding="utf-8")
