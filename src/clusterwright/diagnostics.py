"""Problems as values: where they are, what they are, and how they are printed."""

from collections.abc import Iterable, Sequence
from typing import Generic, Literal, TypeVar

from clusterwright.tuples import NamedTuple

T = TypeVar("T")
Severity = Literal["error", "warning"]

_QUOTED_WIDTH = 160


class Document:
    """A file or a command-line argument that diagnostics can quote. It is known by its name alone."""

    __slots__ = ("lines", "name")

    def __init__(self, name: str, lines: Sequence[str] = ()) -> None:
        self.name = name
        self.lines = lines

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"Document(name={self.name!r})"


class Span(NamedTuple):
    """Text on one line of a document. Lines and columns count from 1."""

    document: Document
    line: int
    column: int
    length: int = 1

    def __str__(self) -> str:
        return f"{self.document.name}:{self.line}:{self.column}"


class Located(NamedTuple, Generic[T]):
    value: T
    span: Span


class Diagnostic(NamedTuple):
    code: str  # stable, for tests and the manual
    message: str
    span: Span  # the text to edit
    hint: str  # what to do next
    severity: Severity = "error"
    related: tuple[Located[str], ...] = ()  # other places that have a part in it, each with a few words


class Report(list[Diagnostic]):
    """The diagnostics of one run, collected so that all are shown together."""

    def error(self, code: str, message: str, span: Span, hint: str) -> None:
        self.append(Diagnostic(code, message, span, hint))

    def warning(self, code: str, message: str, span: Span, hint: str) -> None:
        self.append(Diagnostic(code, message, span, hint, "warning"))

    @property
    def has_errors(self) -> bool:
        return any(found.severity == "error" for found in self)

    def refuse_if_errors(self) -> None:
        if self.has_errors:
            raise Refused(self)


class UserError(Exception):
    """A failure that belongs to no line of a file. The command line prints it and exits 1."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


class Refused(Exception):
    """Mistakes in a file. The command line prints them all and exits 1."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__("; ".join(f"{found.span}: {found.message}" for found in self.diagnostics))


def os_error_words(error: OSError) -> str:
    return f"{error.filename}: {error.strerror}" if error.filename else str(error)


def listed(names: Iterable[str], most: int = 12) -> str:
    """`a`, `b` and `c`."""
    quoted = [f"`{name}`" for name in names]
    if len(quoted) > most:
        quoted[most:] = [f"{len(quoted) - most} more"]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def printable(text: str, keeping: str = "\t") -> str:
    """With control characters spelt out, since a terminal or a CI runner would obey them."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in keeping else c.encode("unicode_escape").decode() for c in text)


def in_reading_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sorted, and without the repeats that a YAML alias or a shared variable produces."""
    distinct: dict[object, Diagnostic] = {}
    for found in diagnostics:
        distinct.setdefault((found.span, found.code, found.hint), found)
    return sorted(distinct.values(), key=lambda d: (d.span.document.name, d.span.line, d.span.column))


def describe(found: Diagnostic) -> tuple[str, list[str]]:
    """The headline, then the quoted line, its marker and the hint."""
    span = found.span
    details = []
    if span.line <= len(span.document.lines):
        text = "".join(c if c.isprintable() else " " for c in span.document.lines[span.line - 1]).rstrip()
        skipped = max(0, span.column - _QUOTED_WIDTH // 2) if len(text) > _QUOTED_WIDTH else 0
        text, indent = text[skipped : skipped + _QUOTED_WIDTH], span.column - 1 - skipped
        marker = "^" * max(1, min(span.length, len(text) - indent))
        details += [f"  {span.line} | {text}", f"  {' ' * len(str(span.line))} | {' ' * indent}{marker}"]
    details += [printable(f"  see {place}: {words}") for words, place in found.related]
    details.append(printable(f"  hint: {found.hint}", keeping="\t\n"))
    return printable(f"{span}: {found.severity}: {found.message} [{found.code}]", keeping="\t\n"), details


def nearest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `word` is most likely a misspelling of: at most 3 edits away, and fewer for short words."""
    limit, best = min(3, max(1, (len(word) + 1) // 2)), None
    for candidate in candidates:
        if abs(len(candidate) - len(word)) <= limit:
            distance = _edit_distance(word.lower(), candidate.lower(), limit)
            if distance <= limit:
                limit, best = distance - 1, candidate
    return best


def suggest(word: str, candidates: Iterable[str], otherwise: str) -> str:
    """A hint that names the nearest candidate, if one is near."""
    match = nearest(word, candidates)
    return f"did you mean `{match}`?" if match else otherwise


def _edit_distance(a: str, b: str, limit: int) -> int:
    """Swapping two neighbours counts as one edit. Gives up once the distance is past `limit`."""
    older: list[int] = []
    previous = list(range(len(b) + 1))
    for i, left in enumerate(a, 1):
        row = [i]
        for j, right in enumerate(b, 1):
            cost = min(previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (left != right))
            if i > 1 and j > 1 and left == b[j - 2] and a[i - 2] == right:
                cost = min(cost, older[j - 2] + 1)
            row.append(cost)
        if min(row) > limit:
            return limit + 1
        older, previous = previous, row
    return previous[-1]
