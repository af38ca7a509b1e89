"""The size of each group's panel and the places in it, chosen so that the whole suits a slide."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import ceil, isqrt

from clusterwright.graph.faces import WIDEST, Face
from clusterwright.graph.lettering import printable, width_of
from clusterwright.graph.model import Group, Role
from clusterwright.graph.stacking import Slot
from clusterwright.tuples import NamedTuple

INSET = 16
GROUP_FONT = 14
GROUP_LABEL = "Group "
_GROUP_TITLE = 40
_BETWEEN_GROUPS = 24
_BETWEEN_CARDS = 14
_BETWEEN_COLUMNS = 44
_NARROWEST = 720  # what the heading needs
_SLIDE = 16 / 9
_SLIDE_AT_FULL_SIZE = 1100
_BENEATH = (Role.NETWORK, Role.ACCESS, Role.OTHER)
_AROUND_THE_GROUPS = 160  # about what the heading and the legend add to the height


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height


class _Shelf:
    """A grid of cards that have no lines."""

    def __init__(self, faces: Mapping[str, Face]) -> None:
        self._faces = faces
        self._cell = max((face.width for face in faces.values()), default=0)

    def width(self, most_rows: int) -> float:
        return ceil(len(self._faces) / most_rows) * (self._cell + _BETWEEN_CARDS) - _BETWEEN_CARDS

    def height(self, room: float) -> float:
        """With the gap that parts it from the columns."""
        return sum(height + _BETWEEN_CARDS for _, height in self._rows(room))

    def boxes(self, x: float, y: float, least_room: float, room: float) -> Iterator[tuple[str, Box]]:
        rows = self._rows(least_room)
        across = len(rows[0][0]) if rows else 1
        cell = _stretched(self._cell, (room + _BETWEEN_CARDS) / across - _BETWEEN_CARDS)
        for row, height in rows:
            for index, module_id in enumerate(row):
                yield module_id, Box(x + index * (cell + _BETWEEN_CARDS), y, cell, height)
            y += height + _BETWEEN_CARDS

    def _rows(self, room: float) -> list[tuple[list[str], float]]:
        ids, across = list(self._faces), int((room + _BETWEEN_CARDS) // (self._cell + _BETWEEN_CARDS))
        rows = (ids[start : start + across] for start in range(0, len(ids), across))
        return [(row, max(self._faces[module_id].height for module_id in row)) for row in rows]


class Contents:
    """What one group holds. Its measures are to be read once its slots are stacked."""

    def __init__(
        self, group: Group, columns: list[list[Slot]], slots: Mapping[str, Slot], faces: Mapping[str, Face]
    ) -> None:
        self.title = printable(group.name)
        self.columns = columns
        self.size = len(group.cards)
        self.ids = {slots[card.id]: card.id for card in group.cards if card.id in slots}
        widths = {slot: faces[module_id].width for slot, module_id in self.ids.items()}
        self.widths = [max(widths.get(slot, 0) for slot in column) for column in columns]
        loose = [card for card in group.cards if card.id not in slots]
        base = {card.id for card in loose if card.role in _BENEATH or faces[card.id].is_marked}
        self.above = _Shelf({card.id: faces[card.id] for card in loose if card.id not in base})
        self.below = _Shelf({card.id: faces[card.id] for card in loose if card.id in base})

    @cached_property
    def gaps(self) -> list[float]:
        """After each column. Steep lines get more room."""
        drops = (
            max((abs(slot.middle - other.middle) for slot in column for other in slot.right), default=0)
            for column in self.columns
        )
        return [_BETWEEN_COLUMNS + round(min(drop / 6, 120)) for drop in drops]

    @cached_property
    def band(self) -> tuple[float, float]:
        """The top and bottom of its columns."""
        edges = [slot.middle + side * slot.height / 2 for each in self.columns for slot in each for side in (-1, 1)]
        return (min(edges), max(edges)) if edges else (0, -_BETWEEN_CARDS)

    @property
    def columns_width(self) -> float:
        return sum(self.widths) + sum(self.gaps[:-1])

    def room(self, most_rows: int) -> float:
        title = width_of(GROUP_LABEL + self.title, GROUP_FONT, bold=True)
        return ceil(max(title, self.columns_width, self.above.width(most_rows), self.below.width(most_rows)))


class Frame(NamedTuple):
    contents: Contents
    box: Box
    zero: float  # how far below the panel's top a slot with a `middle` of 0 is
    least_room: float  # the inner width for which its shelves were measured

    def placed(self, x: float, y: float, height: float, stretch: float) -> "Frame":
        box = Box(x + self.box.x * stretch, y, self.box.width * stretch, height)
        return Frame(self.contents, box, self.zero + (height - self.box.height) / 2, self.least_room)

    def fill(self, cards: dict[str, Box], lanes: dict[Slot, Box]) -> None:
        """Adds the box of each card, and of each slot at the whole width of its column."""
        contents, x, room = self.contents, self.box.x + INSET, self.box.width - 2 * INSET
        cards.update(contents.above.boxes(x, self.box.y + _GROUP_TITLE, self.least_room, room))
        below = self.box.bottom - INSET - contents.below.height(self.least_room) + _BETWEEN_CARDS
        cards.update(contents.below.boxes(x, below, self.least_room, room))
        spare, gaps = room - contents.columns_width, len(contents.columns) - 1
        leads_right = any(slot.right for slot in contents.ids)
        for column, least, gap in zip(contents.columns, contents.widths, contents.gaps, strict=True):
            width = least if gaps else room
            for slot in column:
                lanes[slot] = lane = Box(x, self.box.y + self.zero + slot.middle - slot.height / 2, width, slot.height)
                if slot in contents.ids:
                    drawn = _stretched(least, width)
                    cards[contents.ids[slot]] = lane._replace(x=x + (width - drawn) * leads_right, width=drawn)
            x += width + gap + spare / max(gaps, 1)


class Arrangement(NamedTuple):
    width: float
    height: float
    frames: list[Frame]

    @property
    def awkwardness(self) -> float:
        """Mostly the width of the slide that would hold it, which decides how large its text is. Then its area."""
        slide = max(self.width, (self.height + _AROUND_THE_GROUPS) * _SLIDE, _SLIDE_AT_FULL_SIZE)
        return slide**3 * self.width * self.height


def arrange(strips: Sequence[Sequence[Contents]]) -> Arrangement:
    """Each strip is a run of groups that stay in one row."""
    largest = max((contents.size for strip in strips for contents in strip), default=1)
    tried = []
    for most_rows in _few_numbers(largest):
        framed = [_side_by_side(strip, most_rows) for strip in strips]
        total = sum(each.width + _BETWEEN_GROUPS for each in framed)
        tried += [_in_rows(framed, total / rows) for rows in _few_numbers(2 * isqrt(len(strips)))]
    return min(tried, key=lambda each: each.awkwardness)


def _side_by_side(strip: Sequence[Contents], most_rows: int) -> Arrangement:
    rooms = {contents: contents.room(most_rows) for contents in strip}
    top = min(contents.band[0] - contents.above.height(room) for contents, room in rooms.items())
    bottom = max(contents.band[1] + contents.below.height(room) for contents, room in rooms.items())
    height = _GROUP_TITLE + bottom - top + INSET
    frames: list[Frame] = []
    x = 0.0
    for contents, room in rooms.items():
        frames.append(Frame(contents, Box(x, 0, room + 2 * INSET, height), _GROUP_TITLE - top, room))
        x += room + (contents.gaps[-1] if contents.gaps else 0) + INSET
    return Arrangement(frames[-1].box.right, height, frames)


def _in_rows(strips: Sequence[Arrangement], room: float) -> Arrangement:
    rows: list[list[Arrangement]] = []
    widths: list[float] = []
    for strip in strips:
        if rows and widths[-1] + strip.width / 2 <= room:
            rows[-1].append(strip)
            widths[-1] += _BETWEEN_GROUPS + strip.width
        else:
            rows.append([strip])
            widths.append(strip.width)
    frames: list[Frame] = []
    widest, y = max(_NARROWEST, *widths), 0.0
    for row, width in zip(rows, widths, strict=True):
        x, height, gaps = 0.0, max(strip.height for strip in row), _BETWEEN_GROUPS * (len(row) - 1)
        stretch = (widest - gaps) / (width - gaps)
        for strip in row:
            frames += (frame.placed(x, y, height, stretch) for frame in strip.frames)
            x += strip.width * stretch + _BETWEEN_GROUPS
        y += height + _BETWEEN_GROUPS
    return Arrangement(widest, y - _BETWEEN_GROUPS, frames)


def _few_numbers(most: int) -> Iterator[int]:
    number = 1
    while number < most:
        yield number
        number += 1 + number // 4
    yield max(most, 1)


def _stretched(least: float, room: float) -> float:
    return room if room <= 1.25 * WIDEST else least
