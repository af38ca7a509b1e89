"""What went wrong in the sheets, told of each call that they serve."""

from collections.abc import Iterable, Iterator
from typing import Literal

from clusterwright.diagnostics import suggest
from clusterwright.hcl.convert import Path
from clusterwright.preview.frame import Frame, Site
from clusterwright.preview.program import Flaw, Formula, Place
from clusterwright.preview.sheet import Trouble
from clusterwright.tuples import NamedTuple


class Failure(NamedTuple):
    """A condition that does not hold, or a formula that has no value."""

    kind: Literal["validation", "precondition", "check", "evaluation"]
    message: str
    site: Site
    formula: Formula
    variable: str  # the one that was being validated, if any
    wording: Formula | None  # of the message


class Misfit(NamedTuple):
    """A part of a variable's value that is not of its type."""

    frame: Frame
    variable: str
    path: Path
    message: str


class Troubles:
    def __init__(self, frames: Iterable[Frame]) -> None:
        self.failures: list[Failure] = []
        self.misfits: list[Misfit] = []
        self.flaws: dict[tuple[str, Flaw], Frame] = {}  # by directory, with the first frame that has it
        self.stopped_at: tuple[Frame, Place] | None = None  # for want of steps
        for frame in frames:
            flaws = list(frame.program.flaws) if frame.layout.flawed else []
            for _, troubles in sorted(frame.sheet.troubles.items()):
                for trouble in troubles:
                    self._add(frame, trouble)
                    flaws += _flaws(frame, trouble)
            for flaw in flaws:
                self.flaws.setdefault((frame.sheet.directory.path, flaw), frame)

    def _add(self, frame: Frame, trouble: Trouble) -> None:
        match trouble.kind:
            case "misfit":
                self.misfits.append(Misfit(frame, trouble.subject, trouble.detail.path, trouble.detail.message))
            case "limit":
                self.stopped_at = self.stopped_at or (frame, frame.program.formulas[trouble.subject].place)
            case "too-many":
                self.stopped_at = self.stopped_at or (frame, frame.program.blocks[trouble.subject].place)
            case "validation" | "precondition" | "check" | "evaluation":
                program, cell = frame.program, frame.layout.addresses()[trouble.slot]
                site = Site(frame, cell if cell in program.blocks else None, trouble.copy)
                wording = program.messages.get(trouble.subject)
                variable = cell[1] if cell[0] == "var" and trouble.subject in program.messages else ""
                message = trouble.detail
                if message is None:
                    text = site.evaluate(wording, refused_too=True) if wording else None
                    message = " ".join(text.split()) if isinstance(text, str) else ""
                formula = program.formulas[trouble.subject]
                self.failures.append(Failure(trouble.kind, message, site, formula, variable, wording))


def _flaws(frame: Frame, trouble: Trouble) -> Iterator[Flaw]:
    if trouble.kind not in ("unreadable", "no-output", "miscalled"):
        return
    block = frame.program.blocks[trouble.subject[:2]]
    if trouble.kind == "unreadable":
        yield Flaw(trouble.detail.message, trouble.detail.hint, block.place)
    elif trouble.kind == "no-output":
        hint = suggest(trouble.subject[2], trouble.detail, "name one of its outputs")
        yield Flaw(f"`{block.source}` has no output `{trouble.subject[2]}`", hint, block.place)
    else:
        layout = trouble.detail.layout
        for name, formula in block.arguments.items():
            if name not in layout.inputs:
                hint = suggest(name, layout.inputs, "remove it")
                yield Flaw(f"`{block.source}` has no variable `{name}`", hint, formula.place)
        for name in sorted(layout.required - block.arguments.keys()):
            yield Flaw(f"`{block.source}` needs a value for `{name}`", "give it one", block.place)
