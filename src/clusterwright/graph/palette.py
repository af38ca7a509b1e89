"""Each role's colours and icon. The icon tells roles apart in print, and for readers who confuse the colours."""

from clusterwright.graph.model import Role
from clusterwright.tuples import NamedTuple

INK, MUTED, LINE, PANEL, PANEL_EDGE = "#1b2430", "#566273", "#7b8798", "#f5f7fa", "#d3dae4"


class Look(NamedTuple):
    colour: str
    tint: str
    icon: str  # a path to stroke, in a square of 28


LOOKS = {
    Role.NETWORK: Look("#0b7f91", "#ddf2f5", "M11 6h6v5h-6zM5 17h6v5H5zM17 17h6v5h-6zM14 11v3M8 17v-3h12v3"),
    Role.ACCESS: Look("#9a6a00", "#fbf0d3", "M8 13h12v9H8zM10.5 13v-3a3.5 3.5 0 0 1 7 0v3M14 16.5v2"),
    Role.STORAGE: Look("#1f8449", "#e0f4e7", "M6 8h6l2 3h8v10H6z"),
    Role.DATABASE: Look(
        "#b5357c", "#fbe4f0", "M7 9a7 3 0 0 0 14 0a7 3 0 0 0-14 0v10a7 3 0 0 0 14 0V9M7 14a7 3 0 0 0 14 0"
    ),
    Role.SOFTWARE: Look("#c4501b", "#fde9de", "M7 9l5 5l-5 5M15 20h6"),
    Role.SCHEDULER: Look("#6b45c6", "#ece6fb", "M6 14a8 8 0 0 0 16 0a8 8 0 0 0-16 0M14 9.5V14l3 2"),
    Role.COMPUTE: Look(
        "#1f66d1", "#e1ecfc", "M9 9h10v10H9zM12 6v3M16 6v3M12 19v3M16 19v3M6 12h3M6 16h3M19 12h3M19 16h3"
    ),
    Role.OTHER: Look("#5b6777", "#e8ebf0", "M14 6l7 4v8l-7 4l-7-4v-8zM7 10l7 4l7-4M14 14v8"),
}


def line_colour(used: Role) -> str:
    return LOOKS[used].colour if used in (Role.STORAGE, Role.DATABASE, Role.SOFTWARE) else LINE
