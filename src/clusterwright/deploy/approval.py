"""Asks a person whether to go ahead."""

from collections.abc import Callable
from typing import Literal

from clusterwright.diagnostics import UserError
from clusterwright.terminal import echo

Answer = Literal["apply", "stop", "continue"]
_ANSWERS: dict[str, Answer] = {"a": "apply", "s": "stop", "c": "continue"}


def ask(details: Callable[[], str]) -> Answer:
    while True:
        typed = _typed("(d)isplay the details, (a)pply, (s)top, or (c)ontinue without applying? ")
        if typed in ("d", "display"):
            echo(details())
        for letter, answer in _ANSWERS.items():
            if typed in (letter, answer):
                return answer


def confirm(question: str) -> bool:
    return _typed(f"{question} (y/n) ") in ("y", "yes")


def _typed(prompt: str) -> str:
    try:
        return input(prompt).strip().lower()
    except EOFError:
        echo()
        raise UserError("there is nobody to answer", "add --auto-approve to go ahead without asking") from None
