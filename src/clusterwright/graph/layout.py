"""Where every group, card and line goes.

Groups stand side by side in the order of deployment. Cards that have lines fill a group's columns. The others lie on
shelves: those that the rest builds on below, and the remainder above. A line bends only between columns, and has a
slot of its own in each column that it passes, so it never runs over a card.
"""

from collections.abc import Mapping
from itertools import count, pairwise, product
from string import ascii_uppercase

from clusterwright.graph.columns import Columns, Use, columns_of
from clusterwright.graph.faces import Face, face_of
from clusterwright.graph.model import Diagram
from clusterwright.graph.panels import Box, Contents, arrange
from clusterwright.graph.stacking import Slot, stack
from clusterwright.tuples import NamedTuple

_BETWEEN_LINE_ENDS = 11

Point = tuple[float, float]


class Panel(NamedTuple):
    title: str
    box: Box


class Layout(NamedTuple):
    width: float
    height: float
    panels: list[Panel]
    boxes: dict[str, Box]
    faces: dict[str, Face]
    routes: dict[Use, list[Point]]  # from the user to what it uses


def lay_out(diagram: Diagram) -> Layout:
    columns = columns_of(diagram)
    faces = _faces(diagram, set(columns.lines))
    slots, paths = _slots(columns, faces)
    in_column: dict[int, list[Slot]] = {}
    for slot in dict.fromkeys([*slots.values(), *(slot for path in paths.values() for slot in path)]):
        in_column.setdefault(slot.column, []).append(slot)
    strips: list[list[Contents]] = []  # groups that lines join, and that therefore stay in one row
    for group, numbers in zip(diagram.groups, columns.of_group, strict=True):
        if not strips or not any(slot.left for slot in in_column.get(numbers[0], ())):
            strips.append([])
        strips[-1].append(Contents(group, [in_column[each] for each in numbers if each in in_column], slots, faces))
    for strip in strips:
        stack([slot for contents in strip for column in contents.columns for slot in column])
    width, height, frames = arrange(strips)
    boxes: dict[str, Box] = {}
    lanes: dict[Slot, Box] = {}
    for frame in frames:
        frame.fill(boxes, lanes)
    drawn = {slot: boxes[module_id] for module_id, slot in slots.items()}
    panels = [Panel(frame.contents.title, frame.box) for frame in frames]
    return Layout(width, height, panels, boxes, faces, _routes(paths, lanes, drawn))


def _faces(diagram: Diagram, lines: set[Use]) -> dict[str, Face]:
    cards = diagram.cards
    named = {card.id: [used for used in card.uses if (card.id, used) not in lines] for card in cards.values()}
    marked = {used for each in named.values() for used in each}
    names = ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
    letter = dict(zip((module_id for module_id in cards if module_id in marked), names, strict=False))
    return {
        module_id: face_of(
            card,
            letter.get(module_id, ""),
            sorted(((used, letter[used]) for used in named[module_id]), key=lambda mark: (len(mark[1]), mark[1])),
        )
        for module_id, card in cards.items()
    }


def _slots(columns: Columns, faces: Mapping[str, Face]) -> tuple[dict[str, Slot], dict[Use, list[Slot]]]:
    """Each card's slot, and each line's slots from its user on. Lines from one card share theirs until they part."""
    slots = {module_id: Slot(column, faces[module_id].height) for module_id, column in columns.of_card.items()}
    passing: dict[tuple[Slot, bool, int], Slot] = {}
    steps: dict[tuple[Slot, Slot], None] = {}
    paths = {}
    for use in columns.lines:
        rightwards = slots[use.user].column < slots[use.used].column
        left, right = (slots[module_id] for module_id in (use if rightwards else use[::-1]))
        between = range(left.column + 1, right.column)
        path = [left, *(passing.setdefault((left, rightwards, each), Slot(each)) for each in between), right]
        steps |= dict.fromkeys(pairwise(path))
        paths[use] = path if rightwards else path[::-1]
    for left, right in steps:
        left.right.append(right)
        right.left.append(left)
    return slots, paths


def _routes(
    paths: Mapping[Use, list[Slot]], lanes: Mapping[Slot, Box], cards: Mapping[Slot, Box]
) -> dict[Use, list[Point]]:
    meets: dict[tuple[Slot, Slot], float] = {}  # the height at which a slot's line to a neighbour leaves it
    for slot, lane in lanes.items():
        for side in (slot.left, slot.right):
            step = min(_BETWEEN_LINE_ENDS, max(0, slot.height - 16) / max(1, len(side) - 1))
            for index, other in enumerate(sorted(side, key=lambda other: other.middle)):
                meets[slot, other] = lane.y + lane.height / 2 + (index - (len(side) - 1) / 2) * step
    for slot, other in meets:  # a line that is nearly level looks like a mistake
        alone = len(slot.right if other.column > slot.column else slot.left) == 1
        if slot.height and alone and abs(meets[slot, other] - meets[other, slot]) < _BETWEEN_LINE_ENDS:
            meets[slot, other] = meets[other, slot]

    def leaving(slot: Slot, other: Slot) -> list[Point]:
        edges = (cards.get(slot, lanes[slot]), lanes[slot])
        return [(box.right if other.column > slot.column else box.x, meets[slot, other]) for box in edges]

    return {
        use: list(dict.fromkeys(point for a, b in pairwise(path) for point in (*leaving(a, b), *leaving(b, a)[::-1])))
        for use, path in paths.items()
    }
