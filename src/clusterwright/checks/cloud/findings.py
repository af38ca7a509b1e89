"""What a rule finds. Its place is looked up only once it is to be shown."""

from collections.abc import Callable, Iterable

from clusterwright.diagnostics import Severity
from clusterwright.gcp.tables import as_of
from clusterwright.preview.parts import Part
from clusterwright.tuples import NamedTuple


class Fault(NamedTuple):
    code: str
    message: str
    hint: str
    severity: Severity = "error"

    def at(self, *parts: Part) -> "Finding":
        """The likeliest one to edit comes first."""
        return Finding(self, parts)


class Finding(NamedTuple):
    fault: Fault
    parts: tuple[Part, ...]
    at_key: bool = False


TextRule = Callable[[str], Fault | None]


def unheard_of(code: str, kind: str, name: str, hint: str) -> Fault:
    return Fault(code, f"`{name}` is not a {kind} in our tables of {as_of('machines')}", hint, "warning")


def either(choices: Iterable[object]) -> str:
    """1, 2 or 4."""
    words = [str(choice) for choice in choices]
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def slip_of(word: str, candidates: Iterable[str]) -> str | None:
    """For lists that are far from whole: the candidate that is one slip of the hand away, other than in a number."""
    for candidate in candidates:
        typed, meant = word.lower(), candidate.lower()
        while typed and meant and typed[0] == meant[0]:
            typed, meant = typed[1:], meant[1:]
        while typed and meant and typed[-1] == meant[-1]:
            typed, meant = typed[:-1], meant[:-1]
        slipped = max(len(typed), len(meant)) <= 1 or (len(typed) == 2 and typed == meant[::-1])
        if slipped and word != candidate and not (typed + meant).isdigit():
            return candidate
    return None
