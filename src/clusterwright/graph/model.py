"""What a diagram says, whatever it is written in."""

from enum import Enum

from clusterwright.tuples import NamedTuple


class Role(Enum):
    NETWORK = "Network"
    ACCESS = "Project and access"
    STORAGE = "Storage"
    DATABASE = "Database"
    SOFTWARE = "Software"
    SCHEDULER = "Scheduler"
    COMPUTE = "Compute"
    OTHER = "Other"


class Card(NamedTuple):
    """One module."""

    id: str
    role: Role
    kind: str  # the last part of its source
    uses: tuple[str, ...] = ()  # ids, by `use` or in an expression
    headlines: tuple[str, ...] = ()  # its machines, or its tier and size
    details: tuple[str, ...] = ()
    cost: str = ""


class Group(NamedTuple):
    name: str
    cards: tuple[Card, ...]


class Diagram(NamedTuple):
    title: str
    subtitle: str
    groups: tuple[Group, ...]
    totals: tuple[str, ...] = ()
    footnotes: tuple[str, ...] = ()

    @property
    def cards(self) -> dict[str, Card]:
        return {card.id: card for group in self.groups for card in group.cards}
