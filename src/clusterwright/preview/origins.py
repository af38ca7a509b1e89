"""Where in a blueprint a value comes from, and which of those places to point at."""

import re
from collections.abc import Iterable
from typing import Literal

from clusterwright.diagnostics import Located, Span
from clusterwright.tuples import NamedTuple

_MOST_RELATED = 3


class Origin(NamedTuple):
    # `wiring` names a module's output, by `use` or in an expression. `default` stands for a setting that is left out.
    kind: Literal["setting", "variable", "wiring", "default"]
    name: str  # a setting or a variable with the path into it, such as `disks[0].size`; for `wiring`, the module's id
    module_id: str  # whose setting it is
    span: Span  # the value's text; for a default, the module's id or the mapping that lacks the key
    key: Span  # the key of that value
    text: str = ""  # the value, if it is a single one
    direct: bool = True  # False if it only decided which value was taken

    @property
    def is_written(self) -> bool:
        return self.kind in ("setting", "variable")

    def __str__(self) -> str:
        return f"the variable `{self.name}`" if self.kind == "variable" else f"`{self.name}` of `{self.module_id}`"


def ranked(origins: Iterable[Origin], message: str = "") -> list[Origin]:
    """The likeliest text to edit first. A message names the setting that it is about, or else quotes its value."""

    def rank(origin: Origin) -> tuple[object, ...]:
        words = re.findall(r"[A-Za-z_][\w-]*", origin.name)
        named = min((at for word in words[:1] + words[-1:] if (at := _position(word, message)) >= 0), default=-1)
        quoted = len(origin.text) > 1 and _position(origin.text, message) >= 0
        kind = ("setting", "variable", "default", "wiring").index(origin.kind)
        mention = (named < 0 and not quoted, kind, named < 0, named, not quoted)
        # Of two that clash, the later one is the intruder.
        return not origin.is_written, *mention[:1], not origin.direct, *mention[1:], -origin.span.line

    distinct: dict[tuple[Span, str], Origin] = {}
    for origin in sorted(origins, key=rank):
        distinct.setdefault((origin.span, origin.name), origin)
    return list(distinct.values())


def others(origins: list[Origin]) -> tuple[Located[str], ...]:
    """The runners-up of `ranked`, for a diagnostic's `related`."""
    places = {origin.span: origin for origin in origins[1:] if origin.is_written and origin.span != origins[0].span}
    return tuple(Located(str(origin), span) for span, origin in places.items())[:_MOST_RELATED]


def _position(word: str, message: str) -> int:
    found = word in message and re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", message)
    return found.start() if found else -1
