"""A diagram as SVG. It has only shapes, text and attributes, since slide programs may drop style sheets."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import pairwise
from math import ceil

from clusterwright.graph.faces import FONTS, ICON, MARK_HEIGHT, PADDING, Face, mark_width
from clusterwright.graph.layout import Layout, Panel, Point, lay_out
from clusterwright.graph.lettering import printable, width_of, wrapped
from clusterwright.graph.model import Card, Diagram, Role
from clusterwright.graph.palette import INK, LINE, LOOKS, MUTED, PANEL, PANEL_EDGE, line_colour
from clusterwright.graph.panels import GROUP_FONT, GROUP_LABEL, INSET, Box

_FONTS = "Arial, Helvetica, 'Liberation Sans', sans-serif"
_MARGIN = 24
_ARROW = 8


def to_svg(diagram: Diagram) -> str:
    layout = lay_out(diagram)
    page = _Page(layout.width)
    page.heading(diagram)
    page.groups(layout, diagram.cards)
    page.legend(layout, diagram.cards)
    page.paragraph(" ".join(diagram.footnotes), page.width, 11, MUTED)
    width, height = ceil(page.width + 2 * _MARGIN), ceil(page.y + _MARGIN - 4)
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    lines = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" font-family="{_FONTS}">',
        _tag("title", _escaped(diagram.title)),
        _tag("rect", width=width, height=height, fill="#fff"),
        *page.elements,
        "</svg>\n",
    )
    return "\n".join(lines)


class _Page:
    """Is filled from the top down."""

    def __init__(self, width: float) -> None:
        self.width = width
        self.y: float = _MARGIN - 8
        self.elements: list[str] = []

    def paragraph(self, text: str, room: float, size: float, colour: str, bold: bool = False) -> None:
        for line in wrapped(text, room, size, bold):
            self.y += size + 6
            self.elements.append(_text(line, _MARGIN, self.y, size, colour, bold))

    def heading(self, diagram: Diagram) -> None:
        for index, total in enumerate(diagram.totals):
            self.elements.append(_text(total, _MARGIN + self.width, self.y + 28 + 21 * index, 14, INK, anchor="end"))
        least = self.y + 7 + 21 * len(diagram.totals)
        room = self.width - _MARGIN - max((width_of(total, 14) for total in diagram.totals), default=0)
        self.paragraph(diagram.title, room, 24, INK, bold=True)
        self.paragraph(diagram.subtitle, room, 13, MUTED)
        self.y = max(self.y, least) + 18

    def groups(self, layout: Layout, cards: Mapping[str, Card]) -> None:
        self.elements.append(f'<g transform="translate({_MARGIN} {self.y})">')
        for panel in layout.panels:
            self.elements += _panel(panel)
        for use, route in layout.routes.items():
            self.elements += _arrow(route, line_colour(cards[use.used].role))
        for module_id, card in cards.items():
            self.elements += _card(card, layout.faces[module_id], layout.boxes[module_id], cards)
        self.elements.append("</g>")
        self.y += ceil(layout.height) + 14

    def legend(self, layout: Layout, cards: Mapping[str, Card]) -> None:
        x: float = _MARGIN

        def entry(symbol_width: float, label: str) -> float:
            nonlocal x
            width = symbol_width + 6 + width_of(label, 12)
            if x + width > _MARGIN + self.width:
                x, self.y = _MARGIN, self.y + 24
            self.elements.append(_text(label, x + symbol_width + 6, self.y + 13, 12, MUTED))
            x += width + 14
            return x - width - 14

        present = {card.role for card in cards.values()}
        for role in (role for role in Role if role in present):
            left = entry(18, role.value)
            self.elements.append(_icon(role, left, self.y, 18))
        if layout.routes:
            left = entry(28, "uses")
            self.elements += _arrow([(left, self.y + 9), (left + 28, self.y + 9)], LINE)
        if marked := next((card for card in cards.values() if layout.faces[card.id].is_marked), None):
            left = entry(MARK_HEIGHT, "uses the module with this letter")
            self.elements += _mark("A", marked.role, left, self.y + 1, own=False)
        self.y += 22


def _panel(panel: Panel) -> Iterator[str]:
    yield _rectangle(panel.box, 12, PANEL, PANEL_EDGE)
    title = _tag("tspan", _escaped(panel.title), font_weight="bold", fill=INK)
    yield _tag("text", GROUP_LABEL + title, x=panel.box.x + INSET, y=panel.box.y + 25, font_size=GROUP_FONT, fill=MUTED)


def _card(card: Card, face: Face, box: Box, cards: Mapping[str, Card]) -> Iterator[str]:
    look = LOOKS[card.role]
    yield "<g>" + _tag("title", _escaped(card.id + (f" uses {', '.join(card.uses)}" if card.uses else "")))
    yield _rectangle(box, 8, "#fff", look.colour)
    yield _icon(card.role, box.x + PADDING, box.y + PADDING - 1, ICON)
    for text in face.texts:
        size, bold = FONTS[text.style]
        colour = {"kind": MUTED, "headline": look.colour}.get(text.style, INK)
        x, anchor = (box.x + text.x, "") if text.x > 0 else (box.right + text.x, "end")
        yield _text(text.text, x, box.y + text.baseline, size, colour, bold, anchor)
    for mark in face.marks:
        x = box.x + mark.x if mark.x > 0 else box.right + mark.x - mark_width(mark.letter)
        yield from _mark(mark.letter, cards[mark.module_id].role, x, box.y + mark.top, mark.module_id == card.id)
    yield "</g>"


def _mark(letter: str, role: Role, x: float, y: float, own: bool) -> Iterator[str]:
    look, width = LOOKS[role], mark_width(letter)
    yield _rectangle(Box(x, y, width, MARK_HEIGHT), MARK_HEIGHT / 2, look.colour if own else look.tint, look.colour)
    yield _text(letter, x + width / 2, y + 11.6, 10, "#fff" if own else look.colour, bold=True, anchor="middle")


def _icon(role: Role, x: float, y: float, size: float) -> str:
    look = LOOKS[role]
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    glyph = _tag("path", "", d=look.icon, fill="none", stroke="#fff", stroke_width=1.7, **ends)
    place = f"translate({_number(x)} {_number(y)})" + (f" scale({size / ICON:.3f})" if size != ICON else "")
    return _tag("g", _tag("rect", width=ICON, height=ICON, rx=6, fill=look.colour) + glyph, transform=place)


def _arrow(route: Sequence[Point], colour: str) -> Iterator[str]:
    tip, y = route[-1]
    direction = 1 if tip > route[0][0] else -1
    base = tip - direction * _ARROW
    points = [*(point for point in route if (base - point[0]) * direction > 0), (base, y)]
    steps = [f"M{_points(points[0])}"]
    for (x1, y1), (x2, y2) in pairwise(points):
        middle = (x1 + x2) / 2
        steps.append(f"H{_number(x2)}" if y1 == y2 else f"C{_points((middle, y1), (middle, y2), (x2, y2))}")
    yield _tag("path", d="".join(steps), fill="none", stroke=colour, stroke_width=1.5)
    yield _tag("polygon", points=_points((tip, y), (base, y - 4), (base, y + 4)), fill=colour)


def _rectangle(box: Box, radius: float, fill: str, stroke: str) -> str:
    return _tag("rect", x=box.x, y=box.y, width=box.width, height=box.height, rx=radius, fill=fill, stroke=stroke)


def _text(text: str, x: float, y: float, size: float, colour: str, bold: bool = False, anchor: str = "") -> str:
    weight = "bold" if bold else ""
    return _tag("text", _escaped(text), x=x, y=y, font_size=size, font_weight=weight, text_anchor=anchor, fill=colour)


def _tag(name: str, markup: str = "", **attributes: str | float) -> str:
    """No attribute holds a user's text."""
    written = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
        for key, value in attributes.items()
        if value != ""
    )
    return f"<{name}{written}>{markup}</{name}>" if markup else f"<{name}{written}/>"


def _escaped(text: str) -> str:
    return escape(printable(text), quote=False)


def _points(*points: Point) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _number(value: float) -> str:
    return f"{round(value, 1) + 0:.1f}".removesuffix(".0")
