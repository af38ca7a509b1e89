"""A diagram in the languages of programs that do their own layout: Mermaid, and Graphviz's DOT."""

import re
from collections.abc import Iterator
from html import escape

from clusterwright.graph.columns import shared_modules
from clusterwright.graph.lettering import printable
from clusterwright.graph.model import Card, Diagram, Role
from clusterwright.graph.palette import INK, LOOKS, MUTED, PANEL, PANEL_EDGE, line_colour

_MERMAID_SYNTAX = re.compile(
    r"""[!-'*:-@\[-^`{-~]
    | (?<![A-Za-z0-9])_ | _(?![A-Za-z0-9])  # emphasis
    | ^[-+] | (?<=\d)[.)](?=[ ])  # a list
    | (?<=direction)[ ]  # a statement, even between quotes
    """,
    re.VERBOSE,
)


def to_mermaid(diagram: Diagram) -> str:
    names, shared = _names(diagram), shared_modules(diagram)
    about = "<br/>".join(map(_for_mermaid, _about(diagram)))
    lines = ["flowchart LR", f'  about["{about}"]', "  style about fill:none,stroke:none"]
    for number, group in enumerate(diagram.groups):
        lines.append(f'  subgraph g{number}["{_for_mermaid(group.name)}"]')
        for card in group.cards:
            label = "<br/>".join([f"<b>{_for_mermaid(card.id)}</b>", *map(_for_mermaid, _lines(card, shared))])
            lines.append(f'    {names[card.id]}["{label}"]:::{card.role.name.lower()}')
        lines += ["  end", f"  style g{number} fill:{PANEL},stroke:{PANEL_EDGE},color:{INK}"]
    lines += (f"  {names[user.id]} --> {names[used.id]}" for user, used in _arrows(diagram, shared))
    present = {card.role for card in diagram.cards.values()}
    for role in (role for role in Role if role in present):
        lines.append(f"  classDef {role.name.lower()} fill:{LOOKS[role].tint},stroke:{LOOKS[role].colour},color:{INK}")
    return "\n".join(lines) + "\n"


def to_dot(diagram: Diagram) -> str:
    names, shared = _names(diagram), shared_modules(diagram)
    lines = [
        "digraph {",
        f'  graph [rankdir=LR, fontname="Arial", labelloc=t, label=<{"<br/>".join(map(_for_dot, _about(diagram)))}>]',
        f'  node [shape=box, style="rounded,filled", fontname="Arial", fontsize=11, fontcolor="{INK}"]',
    ]
    for number, group in enumerate(diagram.groups):
        lines.append(f"  subgraph cluster_{number} {{")
        colours = f'fillcolor="{PANEL}", color="{PANEL_EDGE}", fontcolor="{MUTED}"'
        lines.append(f'    graph [label=<{_for_dot(group.name)}>, style="rounded,filled", {colours}]')
        for card in group.cards:
            look = LOOKS[card.role]
            label = "<br/>".join([f"<b>{_for_dot(card.id)}</b>", *map(_for_dot, _lines(card, shared))])
            lines.append(f'    {names[card.id]} [label=<{label}>, color="{look.colour}", fillcolor="{look.tint}"]')
        lines.append("  }")
    for user, used in _arrows(diagram, shared):
        lines.append(f'  {names[user.id]} -> {names[used.id]} [color="{line_colour(used.role)}"]')
    return "\n".join(lines) + "\n}\n"


def _names(diagram: Diagram) -> dict[str, str]:
    """An id such as `end` or `node` would be a keyword."""
    return {module_id: f"m{number}" for number, module_id in enumerate(diagram.cards)}


def _about(diagram: Diagram) -> list[str]:
    return list(filter(None, (diagram.title, diagram.subtitle, *diagram.totals, *diagram.footnotes)))


def _lines(card: Card, shared: set[str]) -> list[str]:
    named = ", ".join(used for used in card.uses if used in shared)
    return list(filter(None, (card.kind, *card.headlines, *card.details, named and f"uses {named}", card.cost)))


def _arrows(diagram: Diagram, shared: set[str]) -> Iterator[tuple[Card, Card]]:
    cards = diagram.cards
    return ((card, cards[used]) for card in cards.values() for used in card.uses if used not in shared)


def _for_mermaid(text: str) -> str:
    """A label is read as Markdown, HTML and mathematics, and for icons. An entity means nothing to any of them."""
    return _MERMAID_SYNTAX.sub(lambda found: f"#{ord(found[0])};", printable(text))


def _for_dot(text: str) -> str:
    """Graphviz replaces such escapes as \\N in an HTML label too."""
    return escape(printable(text)).replace("\\", "\\\\")
