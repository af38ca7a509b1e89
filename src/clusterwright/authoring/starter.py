"""Starter blueprints. Each file in `starters/` is one kind: a valid blueprint whose first line says what it is.

`examples` is a link to the repository's directory of that name, whose files a wheel holds.
"""

import re
import shlex
from collections.abc import Collection, Mapping
from pathlib import Path

from clusterwright.diagnostics import Diagnostic
from clusterwright.gcp.locations import region_of
from clusterwright.tuples import NamedTuple

_DIRECTORY = Path(__file__).parent / "starters"
_EXAMPLES = Path(__file__).parent / "examples"
_VARIABLES = re.compile(r"^vars:\n(?:  .*\n)+", re.MULTILINE)
_VARIABLE = re.compile(r"^  (\w+): (\S+)", re.MULTILINE)

Answers = Mapping[str, str | int]  # by the name of a variable


class Starter(NamedTuple):
    summary: str
    body: str

    @property
    def defaults(self) -> dict[str, str]:
        return dict(_VARIABLE.findall(_VARIABLES.findall(self.body)[0]))

    def text(self, answers: Answers, file_name: str) -> str:
        if str(answers.get("zone", "")).count("-") >= 2:  # else it is no zone, and that is the one mistake to report
            answers = {"region": region_of(str(answers["zone"])), **answers}

        def answered(line: re.Match[str]) -> str:
            return f"  {line[1]}: {_as_yaml(answers[line[1]])}" if line[1] in answers else line[0]

        body = _VARIABLES.sub(lambda block: _VARIABLE.sub(answered, block[0]), self.body, count=1)
        steps = "".join(f"#   {step}\n" for step in next_steps(file_name))
        return f"# {self.summary}.\n#\n{steps}{body}"


def starters() -> dict[str, Starter]:
    found = {}
    for path in sorted(_DIRECTORY.glob("*.yaml"), key=lambda path: path.stem):
        heading, _, body = path.read_text(encoding="utf-8").partition("\n")
        found[path.stem] = Starter(heading.removeprefix("# "), body)
    return found


def answers_behind(found: Diagnostic, answers: Collection[str]) -> list[str]:
    """The answers on whose lines a diagnostic lies."""
    spans = [found.span, *(span for _, span in found.related)]
    keys = [
        span.document.lines[span.line - 1].partition(":")[0] for span in spans if span.document == found.span.document
    ]
    names = ("zone" if key == "  region" else key.removeprefix("  ") for key in keys)
    return [name for name in dict.fromkeys(names) if name in answers]


def examples() -> list[str]:
    return sorted(path.stem for path in _EXAMPLES.glob("*.yaml"))


def example_text(name: str, file_name: str) -> str:
    """The commands in its comments name the copy."""
    text = (_EXAMPLES / f"{name}.yaml").read_text(encoding="utf-8")
    return text.replace(f"examples/{name}.yaml", _as_argument(file_name))


def next_steps(file_name: str) -> list[str]:
    word = _as_argument(file_name)
    return [
        f"Find mistakes:      clusterwright check {word}",
        f"See every setting:  clusterwright explain {word} MODULE",
        f"Rehearse it, free:  clusterwright deploy {word} --sandbox",
        f"Deploy it:          clusterwright deploy {word}",
    ]


def _as_argument(file_name: str) -> str:
    word = shlex.quote(f"./{file_name}" if file_name.startswith("-") else file_name)
    return word if file_name.isprintable() else "FILE"  # a line break would end the comment


def _as_yaml(answer: str | int) -> str:
    """One line that a blueprint reads as this very value: never as an expression, a comment or another type."""
    import yaml

    from clusterwright.blueprint.expressions import write_back
    from clusterwright.blueprint.scalars import resolve

    if isinstance(answer, int) or (re.fullmatch(r"[a-z][-\w]*", answer) and resolve(answer) == answer):
        return str(answer)
    return yaml.safe_dump(write_back(answer), default_style='"', width=float("inf")).rstrip("\n")
