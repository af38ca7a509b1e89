"""Reads a command's words as Go programs do, since Cluster Toolkit's command lines must keep their meaning.

argparse refuses a value that begins with `-`, and click takes a tenth of `create`'s time to import.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

from clusterwright.cli.parameter import TRUE_WORDS, BadValue, Parameter, truth
from clusterwright.diagnostics import UserError


class Words:
    """A command's words, sorted but not yet judged."""

    def __init__(self) -> None:
        self.flags: list[tuple[str, str | None]] = []
        self.arguments: list[str] = []
        self.after_dashes: list[str] | None = None

    @property
    def positionals(self) -> list[str]:
        return [*self.arguments, *(self.after_dashes or ())]

    def switch_on(self, *names: str) -> bool:
        """For those that act even if the other words are wrong."""
        given = ["true" if value is None else value for flag, value in self.flags if flag in names]
        return bool(given) and given[-1].lower() in TRUE_WORDS


class Parser:
    """For one command, or one group of commands."""

    def __init__(self, prog: str) -> None:
        self.prog = prog
        self.description = self.epilog = ""
        self.run: Callable[..., int | None] | None = None  # a group has none
        self.downloads = False
        self.takes_remote_command = False
        self.commands: dict[str, Parser] = {}
        self.flags: dict[str, Parameter] = {}
        self.positionals: list[Parameter] = []
        # By `dest`. Each is given the positional arguments so far, and the beginning of the word.
        self.completers: dict[str, Callable[[list[str], str], Iterable[str]]] = {}
        self.add_switch("--no-color", help="Print no colour.")
        self.add_switch("--download-dependencies", default=None, hidden=True)
        self.add_switch("-h", "--help", help="Show this message and exit.")

    def add_argument(self, *names: str, **settings: Any) -> None:
        """The settings are those of a `Parameter`."""
        if names[0].startswith("-"):
            dest = next(name for name in names if name.startswith("--"))[2:].replace("-", "_")
            self.flags |= dict.fromkeys(names, Parameter(names, **{"dest": dest, **settings}))
        else:
            settings = {"metavar": names[0].upper(), "times": "1", **settings}
            self.positionals.append(Parameter((), names[0], **settings))

    def add_switch(self, *names: str, **settings: Any) -> None:
        self.add_argument(*names, **{"is_switch": True, "type": truth, "default": False, **settings})

    def runs(self, run: Callable[..., int | None], *, downloads: bool = False) -> Parser:
        """`run` gets the arguments as keywords, and `download` if it `downloads`. Its docstring is the help."""
        self.run, self.description, self.downloads = run, run.__doc__ or "", downloads
        return self

    def add_command(self, name: str) -> Parser:
        self.commands[name] = Parser(f"{self.prog} {name}")
        return self.commands[name]

    def command(self, name: str) -> Parser:
        if name not in self.commands:
            self.refuse_unknown("command", name, self.summaries())
        return self.commands[name]

    def summaries(self) -> dict[str, str]:
        """The first sentence about each command."""
        lines = {name: parser.description.partition("\n")[0] for name, parser in self.commands.items()}
        return {name: lines[name].partition(". ")[0].removesuffix(".") + "." for name in sorted(lines)}

    def takes_value(self, flag: str) -> bool:
        return flag in self.flags and not self.flags[flag].is_switch

    def sort(self, words: Iterable[str]) -> Words:
        """Flags may stand anywhere before `--`, and a value follows `=` or is the next word, whatever that is."""
        found, rest = Words(), iter(words)
        for word in rest:
            if word == "--":
                found.after_dashes = list(rest)
            elif word.startswith("--"):
                flag, equals, value = word.partition("=")
                found.flags.append((flag, value if equals else next(rest, None) if self.takes_value(flag) else None))
            elif word.startswith("-") and word != "-":
                for end, letter in enumerate(word[1:], 2):
                    flag, attached = f"-{letter}", word[end:]
                    if self.takes_value(flag) or attached.startswith("="):
                        found.flags.append((flag, attached.removeprefix("=") if attached else next(rest, None)))
                        break
                    found.flags.append((flag, None))
            else:  # a group leaves all that follows to its command
                found.arguments += [word] if self.run else [word, *rest]
        return found

    def refuse_wrong_flags(self, words: Words) -> None:
        for flag, value in words.flags:
            if flag not in self.flags:
                known = (name for name, each in self.flags.items() if not each.hidden and len(name) > 2)
                self.refuse_unknown("flag", flag, known if len(flag) > 2 else (), self._dashes_hint(words))
            if value is None and self.takes_value(flag):
                self.error(f"`{flag}` needs a value")

    def values(self, words: Words) -> dict[str, Any]:
        """By `dest`."""
        remote = self.takes_remote_command
        rest = words.arguments if remote else words.positionals if self.run else []
        parameters = {each.dest: each for each in (*self.positionals, *self.flags.values())}
        given: dict[str, list[str]] = {dest: [] for dest in parameters}
        for each in self.positionals:
            given[each.dest], rest = (rest, []) if each.repeats else (rest[:1], rest[1:])
        for flag, value in words.flags:
            given[self.flags[flag].dest].append("true" if value is None else value)
        if missing := [each.name for each in parameters.values() if each.is_required and not given[each.dest]]:
            self.error(f"`{self.prog}` needs {' and '.join(missing)}")
        if rest:
            self.error(f"`{' '.join(rest)}` is more than `{self.prog}` takes", self._dashes_hint(words))
        values = {dest: self._value(each, given[dest]) for dest, each in parameters.items()}
        for dest, flag in {self.flags[flag].dest: flag for flag, _ in words.flags}.items():
            if flag == parameters[dest].opposite:
                values[dest] = not values[dest]
        return values | {"remote_command": " ".join(words.after_dashes or ())} if remote else values

    def _value(self, parameter: Parameter, words: Sequence[str]) -> Any:
        try:
            return parameter.value(words)
        except BadValue as error:
            self.error(f"{parameter.name}: {error}")

    def _dashes_hint(self, words: Words) -> str:
        return "a command for the VM goes after --" if self.takes_remote_command and words.after_dashes is None else ""

    def refuse_unknown(self, kind: str, word: str, known: Iterable[str], hint: str = "") -> NoReturn:
        from difflib import get_close_matches

        near = " or ".join(f"`{name}`" for name in get_close_matches(word, list(known)))
        hints = [f"did you mean {near}?" if near else "", hint]
        self.error(f"`{self.prog}` has no {kind} `{word}`", " Or ".join(filter(None, hints)))

    def error(self, message: str, hint: str = "") -> NoReturn:
        from clusterwright.cli.help_text import usage

        raise UserError(message, hint or f"the usage is `{usage(self)}`, and --help says more")
