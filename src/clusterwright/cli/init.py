from __future__ import annotations

import tempfile
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TypeVar

from clusterwright import api
from clusterwright.authoring.starter import Starter, answers_behind, example_text, examples, next_steps, starters
from clusterwright.cli.options import WholeNumber, readable_path
from clusterwright.cli.output import decodable, print_error, print_warning
from clusterwright.cli.parameter import BadValue
from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import Diagnostic, UserError, listed, suggest
from clusterwright.terminal import echo
from clusterwright.tuples import NamedTuple

Answer = TypeVar("Answer")


class Question(NamedTuple):
    flag: str
    words: str
    type: Callable[[str], str | int] = str.strip


# By the variable that each sets. A kind is asked only about the variables that it has.
_QUESTIONS = {
    "deployment_name": Question("--name", "Name of the deployment"),
    "project_id": Question("--project", "Google Cloud project ID"),
    "zone": Question("--zone", "Zone"),
    "node_machine_type": Question("--machine-type", "Machine type of the nodes"),
    "node_count": Question("--nodes", "Number of nodes", WholeNumber(1)),
}
_STARTERS = starters()
_KINDS = "\n".join(f"  {kind:<{max(map(len, _STARTERS))}}  {found.summary}" for kind, found in _STARTERS.items())


def define(parser: Parser) -> None:
    parser.runs(_init)
    parser.epilog = f"Kinds:\n{_KINDS}\n\nExamples: {', '.join(examples())}."
    parser.add_argument("kind", times="?")
    parser.completers["kind"] = lambda _positionals, _typed: _STARTERS
    for name, (flag, words, convert) in _QUESTIONS.items():
        parser.add_argument(flag, dest=name, type=convert, help=f"{words}.")
    parser.add_argument("--example", choices=examples(), metavar="NAME", help="Copy an example, in place of a KIND.")
    parser.add_argument(
        "-o", "--out", type=readable_path, metavar="PATH", help="The file to write. [default: NAME.yaml]"
    )


def _init(kind: str | None, example: str | None, out: Path | None, **flags: str | int | None) -> int:
    """Write a commented blueprint to start from.

    With no KIND, it asks for whatever the flags leave open. With one, it asks nothing. It never overwrites a file.
    """
    if out:
        _refuse_existing(out)
    answers = {name: value for name, value in flags.items() if value is not None}
    if example:
        if kind or answers:
            raise UserError("--example takes no KIND, and no flag but -o", "copy the example, then edit its `vars`")
        path = out or Path(f"{example}.yaml")
        _write(path, example_text(example, path.name))
        return 0
    starter = _starter(_ask_for_kind() if kind is None else kind)
    if foreign := [_QUESTIONS[name].flag for name in answers if name not in starter.defaults]:
        raise UserError(f"this kind of cluster does not take {listed(foreign)}", "leave that out")
    warnings = _settle(starter, answers, asking=kind is None)
    if warnings is None:
        return 1
    values = starter.defaults | answers
    path = out or Path(f"{values['deployment_name']}.yaml")
    while kind is None and path.exists():
        path = Path(_ask(f"{path} exists. Another file to write", "", str.strip))
    for message, hint in dict.fromkeys((_about_answer(found, answers), found.hint) for found in warnings):
        print_warning(message, hint)
    _write(path, starter.text(answers, path.name))
    if values["project_id"] == starter.defaults["project_id"]:
        echo(f"Before a real deployment, put your project in place of `{values['project_id']}`.")
    return 0


def _write(path: Path, text: str) -> None:
    _refuse_existing(path)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    echo("\n  ".join([f"Wrote {decodable(path)}.", *next_steps(str(path))]))


def _settle(starter: Starter, answers: dict[str, str | int], asking: bool) -> list[Diagnostic] | None:
    """Adds to `answers` until the blueprint passes `check`. Returns its warnings, or None if it cannot ask."""
    relevant = [name for name in _QUESTIONS if name in starter.defaults]
    unsettled = [name for name in relevant if name not in answers]
    while True:
        for name in unsettled if asking else ():
            answers[name] = _ask(_QUESTIONS[name].words, str(starter.defaults[name]), _QUESTIONS[name].type)
        problems = _problems(starter.text(answers, "draft.yaml"))
        errors = [found for found in problems if found.severity == "error"]
        if not errors:
            return problems
        last_of_each_answer = {tuple(answers_behind(found, answers)): found for found in errors}
        for found in last_of_each_answer.values():
            print_error(_about_answer(found, answers), found.hint)
        if not asking:
            return None
        unsettled = [
            name for name in relevant if any(name in answers_behind(found, answers) for found in errors)
        ] or relevant


def _ask(question: str, default: str, convert: Callable[[str], Answer]) -> Answer:
    while True:
        if typed := input(f"{question} [{default}]: " if default else f"{question}: ") or default:
            try:
                return convert(typed)
            except BadValue as mistake:
                print_error(str(mistake))


def _known_kind(typed: str) -> str:
    if typed not in _STARTERS:
        raise BadValue(f"the kinds are {listed(_STARTERS)}")
    return typed


def _ask_for_kind() -> str:
    echo(f"{_KINDS}\n")
    try:
        return _ask("Kind of cluster", "slurm", _known_kind)
    except (KeyboardInterrupt, EOFError):
        raise UserError("no kind was chosen", "to be asked nothing, name one: clusterwright init slurm") from None


def _starter(kind: str) -> Starter:
    if kind not in _STARTERS:
        hint = suggest(kind, _STARTERS, f"the kinds are {listed(_STARTERS)}; -o names the file")
        raise UserError(f"`{kind}` is not a kind of cluster", hint)
    return _STARTERS[kind]


def _refuse_existing(path: Path) -> None:
    if path.exists() or path.is_symlink():
        raise UserError(f"{path} exists, and is left as it is", "name another file with -o")


def _problems(text: str) -> list[Diagnostic]:
    """All that `check` would say of the file."""
    with tempfile.TemporaryDirectory() as directory:
        draft = Path(directory, "draft.yaml")
        draft.write_text(text, encoding="utf-8")
        verdict = api.check(draft)
    if verdict.failure:
        raise verdict.failure
    return verdict.diagnostics


def _about_answer(found: Diagnostic, answers: Collection[str]) -> str:
    flags = ", ".join(_QUESTIONS[name].flag for name in answers_behind(found, answers))
    return f"{flags}: {found.message}" if flags else found.message
