"""Which uses become lines, and the column of each card that has one.

Columns read from what is provided to what uses it, except that a scheduler comes before the compute modules that it
takes. So storage and software lead into a controller, and its partitions and nodes fan out from it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from clusterwright.graph.model import Card, Diagram, Role
from clusterwright.tuples import NamedTuple

_ALWAYS_SHARED = (Role.NETWORK, Role.ACCESS)
_TRUNKS = (Role.SCHEDULER, Role.COMPUTE)
_MOST_USERS = 3
_MOST_COLUMNS_SPANNED = 6


class Use(NamedTuple):
    user: str
    used: str


class Columns(NamedTuple):
    of_card: dict[str, int]  # counted across all groups; a card with no line has none
    of_group: list[range]  # never empty
    lines: list[Use]


def shared_modules(diagram: Diagram) -> set[str]:
    """Those whose users name them, since lines from all sides would hide the rest."""
    cards = diagram.cards
    users: dict[str, set[str]] = defaultdict(set)
    for card in cards.values():
        for used in card.uses:
            users[used].add(card.id)

    def is_shared(card: Card, users: set[str]) -> bool:
        if card.role in _ALWAYS_SHARED or len(users) <= _MOST_USERS:
            return card.role in _ALWAYS_SHARED
        # Pools that hang from one cluster are the shape of the thing; users that also use each other are a tangle.
        return card.role not in _TRUNKS or 2 * sum(not users.isdisjoint(cards[user].uses) for user in users) > len(
            users
        )

    return {used for used in users if is_shared(cards[used], users[used])}


def columns_of(diagram: Diagram) -> Columns:
    cards, shared = diagram.cards, shared_modules(diagram)
    group_of = {card.id: index for index, group in enumerate(diagram.groups) for card in group.cards}
    uses = (Use(card.id, used) for card in cards.values() for used in card.uses if used not in shared)
    lines = [use for use in uses if abs(group_of[use.user] - group_of[use.used]) <= 1]
    spread = _spread(diagram, group_of, lines)
    near = [use for use in lines if abs(spread[use.user] - spread[use.used]) <= _MOST_COLUMNS_SPANNED]
    joined = {module_id for use in near for module_id in use}
    of_card: dict[str, int] = {}
    of_group: list[range] = []
    for group in diagram.groups:
        members = [card.id for card in group.cards if card.id in joined]
        first = of_group[-1].stop if of_group else 0
        filled = {old: new for new, old in enumerate(sorted({spread[member] for member in members}), first)}
        of_card |= {member: filled[spread[member]] for member in members}
        of_group.append(range(first, first + max(1, len(filled))))
    return Columns(of_card, of_group, near)


def _spread(diagram: Diagram, group_of: Mapping[str, int], lines: list[Use]) -> dict[str, int]:
    cards = diagram.cards
    schedulers = [card.id for card in cards.values() if card.role is Role.SCHEDULER]
    taken = set(_depth_first(schedulers, {card.id: card.uses for card in cards.values()}))
    wished = defaultdict(list)
    for user, used in lines:
        left, right = (user, used) if user in taken and cards[used].role is Role.COMPUTE else (used, user)
        if group_of[left] == group_of[right]:
            wished[left].append(right)
    # An order settles the direction of every line, also in a cycle.
    order = _depth_first(cards, wished)[::-1]
    order.sort(key=group_of.__getitem__)
    position = {module_id: index for index, module_id in enumerate(order)}
    before, after = defaultdict(list), defaultdict(list)
    for use in lines:
        left, right = sorted(use, key=position.__getitem__)
        before[right].append(left)
        after[left].append(right)
    column: dict[str, int] = {}
    first = 0
    for group in diagram.groups:
        members = sorted((card.id for card in group.cards), key=position.__getitem__)
        for member in members:
            column[member] = max([first, *(column[left] + 1 for left in before[member])])
        first = max((column[member] for member in members), default=first) + 1
        for member in reversed(members):  # moving towards the side with more lines shortens them
            if len(after[member]) > len(before[member]):
                column[member] = min(column.get(right, first) for right in after[member]) - 1
    return column


def _depth_first(starts: Iterable[str], following: Mapping[str, Sequence[str]]) -> list[str]:
    """All that can be reached, each after what follows it, cycles aside."""
    seen, finished = set(), []
    stack = [("", iter(starts))]
    while stack:
        fresh = next((each for each in stack[-1][1] if each not in seen), None)
        if fresh is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(fresh)
            stack.append((fresh, iter(following.get(fresh, ()))))
    return finished[:-1]
