"""One flag or argument of a command, and how its words become a value."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal

from clusterwright.diagnostics import listed
from clusterwright.tuples import NamedTuple


class BadValue(ValueError):
    """Its text says what is wrong with a word."""


class Parameter(NamedTuple):
    flags: tuple[str, ...]  # none for an argument
    dest: str  # the keyword that the command gets
    help: str = ""
    type: Callable[[str], Any] = str  # a list that it gives counts as several values
    choices: Collection[object] = ()
    default: Any = None
    metavar: str = ""
    times: Literal["1", "?", "*", "+"] = "?"  # of a flag that is given once too often, the last counts
    is_switch: bool = False
    hidden: bool = False

    @property
    def name(self) -> str:
        return self.flags[-1] if self.flags else self.metavar

    @property
    def is_required(self) -> bool:
        return self.times in "1+"

    @property
    def repeats(self) -> bool:
        return self.times in "*+"

    def value(self, words: Sequence[str]) -> Any:
        """The words of a switch are the flags that were typed."""
        if not words:
            return self.default
        if self.is_switch:
            return words[-1] != f"--no-{self.dest}"
        if not self.repeats:
            return self._converted(words[-1])
        found = map(self._converted, words)
        return tuple(item for each in found for item in (each if isinstance(each, list) else [each]))

    def _converted(self, word: str) -> Any:
        try:
            value = self.type(word)
        except BadValue:
            raise
        except ValueError:
            raise BadValue(f"`{word}` is not valid") from None
        if self.choices and value not in self.choices:
            raise BadValue(f"`{word}` is not one of {listed(map(str, self.choices))}")
        return value
