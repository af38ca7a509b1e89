"""How much room text takes. No font is embedded, so these are generous widths for Arial and its stand-ins."""

import unicodedata
from functools import lru_cache

_EMS = {
    letter: width
    for letters, width in (
        ("ijl'|", 0.27),
        (" .,:;/\\!·ftI[]", 0.32),
        ('r-()"*', 0.38),
        ("cksvxyzJ", 0.54),
        ("abdeghnopqu0123456789_$#?\N{EN DASH}L", 0.6),
        ("ABEFKPSTVXYZ&\N{MULTIPLICATION SIGN}≥+=<>~", 0.7),
        ("CDGHNOQRUw", 0.79),
        ("mM%", 0.92),
    )
    for letter in letters
}
_BOLD = 1.1
_BREAK_AFTER = " -_/,."
_MOST_LINES = 3


def printable(text: str) -> str:
    """On one line, with nothing that XML forbids or that would reorder the text around it."""
    return "".join(letter if letter.isprintable() else "\N{REPLACEMENT CHARACTER}" for letter in " ".join(text.split()))


def width_of(text: str, size: float, bold: bool = False) -> float:
    return sum(map(_ems, text)) * size * (_BOLD if bold else 1)


def wrapped(text: str, room: float, size: float, bold: bool = False) -> list[str]:
    """Lines that fit the room. A text that needs more than a few ends in an ellipsis."""
    lines: list[str] = []
    rest = printable(text)
    while rest and len(lines) < _MOST_LINES:
        end = _fitting(rest, room, size, bold)
        if end < len(rest) and len(lines) == _MOST_LINES - 1:
            return [*lines, rest[: _fitting(rest, room - width_of("…", size, bold), size, bold)] + "…"]
        if end < len(rest):
            spaced = rest.rfind(" ", 1, end + 1) + 1
            end = spaced or max(rest.rfind(mark, 1, end) for mark in _BREAK_AFTER) + 1 or end
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return lines


def _fitting(text: str, room: float, size: float, bold: bool) -> int:
    for count, letter in enumerate(text):
        room -= width_of(letter, size, bold)
        if room < 0:
            return max(count, 1)
    return len(text)


@lru_cache(maxsize=4096)
def _ems(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    return _EMS.get(unicodedata.normalize("NFD", letter)[0], 1.05)
