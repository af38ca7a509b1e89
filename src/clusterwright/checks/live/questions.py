"""A live check is a question, put in a thread. Finding a position is not thread-safe, so that is done afterwards."""

from collections.abc import Callable, Iterable

from clusterwright.checks.live.cloud import Cloud
from clusterwright.diagnostics import Severity, UserError
from clusterwright.preview.origins import Origin
from clusterwright.preview.parts import Part
from clusterwright.tuples import NamedTuple


class Finding(NamedTuple):
    code: str
    message: str
    hint: str
    parts: tuple[Part, ...]
    severity: Severity = "error"


class Unanswered(NamedTuple):
    subject: str
    part: Part
    error: UserError


Answers = Iterable[Finding | Unanswered]


class Question(NamedTuple):
    validator: str
    project: Part  # the one to deploy to. If it does not exist, the question is not put
    subject: str  # completes "could not check ..."
    part: Part
    ask: Callable[[Cloud], Answers]


def narrowed(part: Part, matters: Callable[[Origin], bool]) -> Part:
    """A value that several texts give, to be blamed on those that matter if there are any."""

    def origins(_: object) -> list[Origin]:
        every = part.origins()
        return [origin._replace(direct=True) for origin in every if matters(origin)] or every

    return Part(part.value, origins, part.fallback)


def growth(idle: Part, most: Part) -> Part:
    """The text that lets a set of VMs grow."""
    return narrowed(most, lambda origin: origin.span not in {each.span for each in idle.origins()})
