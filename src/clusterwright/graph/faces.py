"""What is written on a card, and where."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from clusterwright.graph.lettering import width_of, wrapped
from clusterwright.graph.model import Card
from clusterwright.tuples import NamedTuple

PADDING = 10
ICON = 28
MARK_HEIGHT = 16
WIDEST = 270
_NARROWEST = 140
_BESIDE_ICON = PADDING + ICON + 8

Style = Literal["id", "kind", "headline", "detail", "cost"]
FONTS: dict[Style, tuple[float, bool]] = {  # the size, and whether it is bold
    "id": (15, True),
    "kind": (10, False),
    "headline": (13, True),
    "detail": (12, False),
    "cost": (12, False),
}


class Text(NamedTuple):
    text: str
    style: Style
    x: float  # from the card's left edge; if negative, the text ends that far from its right edge
    baseline: float


class Mark(NamedTuple):
    """A letter that stands for a module, in place of a line to it."""

    module_id: str
    letter: str
    x: float  # as for a text
    top: float


class Face(NamedTuple):
    width: float  # the least; a card may be drawn wider
    height: float
    texts: tuple[Text, ...]
    marks: tuple[Mark, ...]
    is_marked: bool  # whether it has a letter of its own


def mark_width(letter: str) -> float:
    return MARK_HEIGHT + 8 * (len(letter) - 1)


def face_of(card: Card, own_letter: str, used: Sequence[tuple[str, str]]) -> Face:
    """`used` has the id and letter of each module that the card names by its mark."""
    writer = _Writer()
    corner = mark_width(own_letter) + 6 if own_letter else 0
    if own_letter:
        writer.marks.append(Mark(card.id, own_letter, -PADDING, PADDING - 1))
    writer.write(card.id, "id", _BESIDE_ICON, corner)
    writer.write(card.kind, "kind", _BESIDE_ICON, corner)
    writer.bottom = max(writer.bottom, PADDING + ICON) + 2 * bool(card.headlines or card.details or used or card.cost)
    for text in card.headlines:
        writer.write(text, "headline")
    for text in card.details:
        writer.write(text, "detail")
    writer.finish(used, card.cost)
    height = writer.bottom + PADDING - 1
    return Face(ceil(writer.width), height, tuple(writer.texts), tuple(writer.marks), bool(own_letter))


class _Writer:
    def __init__(self) -> None:
        self.texts: list[Text] = []
        self.marks: list[Mark] = []
        self.width: float = _NARROWEST
        self.bottom: float = PADDING - 4

    def write(self, text: str, style: Style, left: float = PADDING, kept_free: float = 0) -> None:
        size, bold = FONTS[style]
        margins = abs(left) + PADDING + kept_free
        for line in wrapped(text, WIDEST - margins, size, bold):
            self.bottom += size + 3
            self.texts.append(Text(line, style, left, self.bottom - 2))
            self.width = max(self.width, margins + width_of(line, size, bold))

    def finish(self, used: Sequence[tuple[str, str]], cost: str) -> None:
        """Marks on the left, and the cost to their right if it fits."""
        x: float = PADDING
        for index, (module_id, letter) in enumerate(used):
            if not index or x + mark_width(letter) > WIDEST - PADDING:
                x, self.bottom = PADDING, self.bottom + MARK_HEIGHT + 3
            self.marks.append(Mark(module_id, letter, x, self.bottom - MARK_HEIGHT + 1))
            x += mark_width(letter) + 3
            self.width = max(self.width, x - 3 + PADDING)
        if cost and used and x + width_of(cost, *FONTS["cost"]) + PADDING < WIDEST:
            self.bottom -= MARK_HEIGHT
            self.write(cost, "cost", -PADDING, x - PADDING)
            self.bottom += 1
        else:
            self.write(cost, "cost", -PADDING)
