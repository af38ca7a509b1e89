"""The outcome of checking one blueprint, as a value, so that one bad file does not hide the next."""

from collections.abc import Callable
from pathlib import Path

from clusterwright.diagnostics import (
    Diagnostic,
    Refused,
    Report,
    UserError,
    in_reading_order,
    os_error_words,
    printable,
)
from clusterwright.tuples import NamedTuple

Checks = Callable[[Path, Report], object]


class Verdict(NamedTuple):
    blueprint: Path
    diagnostics: list[Diagnostic]
    failure: UserError | None  # what ended the checks, if it belongs to no line

    @property
    def errors(self) -> int:
        return sum(found.severity == "error" for found in self.diagnostics) + (self.failure is not None)

    @property
    def warnings(self) -> int:
        return sum(found.severity == "warning" for found in self.diagnostics)

    @property
    def summary(self) -> str:
        counts = {"error": self.errors, "warning": self.warnings}
        found = ", ".join(f"{count} {word}{'s' * (count > 1)}" for word, count in counts.items() if count)
        return f"{printable(str(self.blueprint))}: {found or 'no problems found'}"


def verdict_on(blueprint: Path, checks: Checks) -> Verdict:
    report, failure = Report(), None
    try:
        checks(blueprint, report)
    except Refused as refusal:
        report.extend(refusal.diagnostics)
    except UserError as error:
        failure = error
    except OSError as error:
        failure = UserError(os_error_words(error), "check the path, and that you may read the file")
    return Verdict(blueprint, in_reading_order(report), failure)
