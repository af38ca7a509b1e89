"""One flag or argument of a command, and how its words become a value."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal

from clusterwright.diagnostics import listed
from clusterwright.tuples import NamedTuple

TRUE_WORDS = ("1", "t", "true", "y", "yes", "on")
_FALSE_WORDS = ("0", "f", "false", "n", "no", "off")


class BadValue(ValueError):
    """Its text says what is wrong with a word."""


def truth(word: str) -> bool:
    if word.lower() not in (*TRUE_WORDS, *_FALSE_WORDS):
        raise BadValue(f"`{word}` is neither true nor false")
    return word.lower() in TRUE_WORDS


class Parameter(NamedTuple):
    flags: tuple[str, ...]  # none for an argument
    dest: str  # the keyword that the command gets
    help: str = ""
    type: Callable[[str], Any] = str  # a list that it gives counts as several values
    choices: Collection[object] = ()
    default: Any = None
    metavar: str = ""
    times: Literal["1", "?", "*", "+"] = "?"  # of a flag that is given once too often, the last counts
    is_switch: bool = False  # if so, it takes a value only after `=`
    opposite: str = ""  # the one of a switch's flags that turns it off
    hidden: bool = False

    @property
    def name(self) -> str:
        return next((flag for flag in self.flags if flag.startswith("--")), self.metavar)

    @property
    def is_required(self) -> bool:
        return self.times in "1+"

    @property
    def repeats(self) -> bool:
        return self.times in "*+"

    def value(self, words: Sequence[str]) -> Any:
        if not words:
            return self.default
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
