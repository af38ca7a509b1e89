"""What each kind of rule in a `metadata.yaml` asks of a module's settings."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from typing import Any, Protocol

from clusterwright.blueprint.fields import BOOLEANS
from clusterwright.blueprint.scalars import resolve
from clusterwright.diagnostics import listed, suggest
from clusterwright.hcl.convert import show
from clusterwright.hcl.functions.patterns import contains_match
from clusterwright.hcl.functions.signature import ArgumentError
from clusterwright.hcl.values import is_known, is_number
from clusterwright.preview.parts import Part
from clusterwright.tuples import NamedTuple


class Settings(Protocol):
    """Of one module, by dotted name."""

    def written(self, name: str) -> Part | None:
        """None if the blueprint does not give it. Unknown if it comes through `use`."""

    def received(self, name: str) -> Part:
        """What is written, else the module's default."""


class Breach(NamedTuple):
    problem: str
    cure: str
    parts: tuple[Part, ...]  # the first is the one to edit


class BrokenRule(Exception):
    pass


class Inputs:
    """A rule's own. Each reader raises `BrokenRule` if its input is missing or of another shape."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        self.given = {key: value for key, value in given.items() if value is not None}

    def text(self, key: str) -> str:
        if not isinstance(text := self.given.get(key), str):
            raise BrokenRule(f"`{key}` must be text")
        return text

    def texts(self, key: str) -> list[str]:
        items = [given] if isinstance(given := self.given.get(key), str) else given
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise BrokenRule(f"`{key}` must be a list of single values")
        return items

    def flag(self, key: str, default: bool) -> bool:
        word = str(self.given.get(key, default)).lower()
        if word not in BOOLEANS:
            raise BrokenRule(f"`{key}` must be true or false")
        return BOOLEANS[word]

    def number(self, key: str) -> int | Decimal | None:
        if key not in self.given:
            return None
        if not is_number(number := resolve(str(self.given[key]))):
            raise BrokenRule(f"`{key}` must be a number")
        return number

    def pattern(self) -> str:
        try:
            contains_match("", self.text("pattern"))
        except ArgumentError as error:
            raise BrokenRule(error.message) from None
        return self.text("pattern")


def _regex(inputs: Inputs, settings: Settings) -> Iterator[Breach]:
    pattern = inputs.pattern()
    for name, part in _written(inputs, settings):
        yield from _mismatches(name, part, pattern, expected=True)


def _allowed_enum(inputs: Inputs, settings: Settings) -> Iterator[Breach]:
    allowed, allow_null = inputs.texts("allowed"), inputs.flag("allow_null", False)
    exact = inputs.flag("case_sensitive", True)
    for name, part in _written(inputs, settings):
        for item in _items(part):
            if item.is_null and not allow_null:
                yield Breach(f"`{name}` cannot be null", f"choose from {listed(allowed)}", (item,))
            elif item.text is not None and not any(
                _equals(item, word) or (not exact and item.text.casefold() == word.casefold()) for word in allowed
            ):
                cure = suggest(item.text, allowed, f"choose from {listed(allowed)}")
                yield Breach(f"`{name}` cannot be {show(item.value)}", cure, (item,))


def _range(inputs: Inputs, settings: Settings) -> Iterator[Breach]:
    least, most, of_length = inputs.number("min"), inputs.number("max"), inputs.flag("length_check", False)
    bounds = [f"{words} {bound}" for words, bound in (("at least", least), ("at most", most)) if bound is not None]
    if not bounds:
        raise BrokenRule("it needs `min` or `max`")

    def is_outside(number: int | Decimal) -> bool:
        return (least is not None and number < least) or (most is not None and number > most)

    for name, part in _written(inputs, settings):
        if not of_length:
            for item in _items(part):
                if (number := _number(item)) is not None and is_outside(number):
                    yield Breach(f"`{name}` cannot be {item.text}", f"make it {' and '.join(bounds)}", (item,))
        elif isinstance(part.value, list | dict) and is_outside(count := len(part.value)):
            problem = f"`{name}` cannot have {count} item{'s' * (count != 1)}"
            yield Breach(problem, f"give it {' and '.join(bounds)}", (part,))


def _exclusive(inputs: Inputs, settings: Settings) -> Iterator[Breach]:
    chosen = {name: part for name, part in _written(inputs, settings) if _is_set(part)}
    if len(chosen) > 1:
        latest_first = sorted(chosen.values(), key=lambda part: -part.span.line)
        yield Breach(f"{listed(chosen)} cannot be set together", "keep one of them", tuple(latest_first))


def _required(inputs: Inputs, settings: Settings) -> Iterator[Breach]:
    deprecated = inputs.flag("deprecated", False)
    for name in inputs.texts("vars"):
        part = settings.written(name)
        if deprecated and part and _is_set(part):
            yield Breach(f"`{name}` is deprecated", f"remove `{name}`", (part,))
        elif not deprecated and (part or not inputs.flag("optional", False)):
            part = part or settings.received(name)
            if _is_set(part) is False:
                yield Breach(f"`{name}` must be set", f"give `{name}` a value in `settings`", (part,))


def _conditional(inputs: Inputs, settings: Settings) -> Iterator[Breach]:
    trigger_name, name = inputs.text("trigger"), inputs.text("dependent")
    trigger, dependent = settings.written(trigger_name), settings.written(name)
    if trigger is None or not _meets(trigger, inputs.given.get("trigger_value")):
        return
    wanted = inputs.given.get("dependent_value")
    met = _meets(dependent, wanted) if dependent else wanted is not None and _meets(settings.received(name), wanted)
    if met is False:
        problem = f"`{name}` must be {_state(wanted)} when `{trigger_name}` is "
        problem += _state(inputs.given.get("trigger_value"))
        cure = f"set `{name}`{f' to {_state(wanted)}' * (wanted is not None)}, or change `{trigger_name}`"
        yield Breach(problem, cure, (dependent, trigger) if dependent else (trigger,))


def _conditional_regex(inputs: Inputs, settings: Settings) -> Iterator[Breach]:
    name, pattern, expected = inputs.text("dependent"), inputs.pattern(), inputs.flag("match_expected", True)
    triggers = inputs.given.get("triggers") or {inputs.text("trigger"): inputs.given.get("trigger_value")}
    if not isinstance(triggers, dict):
        raise BrokenRule("`triggers` must be a map")
    if all(_meets(settings.received(trigger), wanted) for trigger, wanted in triggers.items()):
        when = " and ".join(f"`{trigger}` is {_state(wanted)}" for trigger, wanted in triggers.items())
        written = [part for trigger in triggers if (part := settings.written(trigger))]
        for problem, cure, parts in _mismatches(name, settings.received(name), pattern, expected):
            culprits = (*parts, *written) if settings.written(name) else (*written, *parts)
            yield Breach(f"{problem} when {when}", cure, culprits)


KINDS: Mapping[str, Callable[[Inputs, Settings], Iterator[Breach]]] = {
    "regex": _regex,
    "allowed_enum": _allowed_enum,
    "range": _range,
    "exclusive": _exclusive,
    "required": _required,
    "conditional": _conditional,
    "conditional_regex": _conditional_regex,
}


def breaches(kind: str, inputs: Inputs, settings: Settings) -> list[Breach]:
    found = list(KINDS[kind](inputs, settings))
    if found or "vars" not in inputs.given or inputs.flag("optional", True) or inputs.flag("deprecated", False):
        return found
    return [
        Breach(f"`{name}` must be given", f"add `{name}` to `settings`", (settings.received(name),))
        for name in inputs.texts("vars")
        if settings.written(name) is None
    ]


def _written(inputs: Inputs, settings: Settings) -> list[tuple[str, Part]]:
    return [(name, part) for name in inputs.texts("vars") if (part := settings.written(name))]


def _items(part: Part) -> list[Part]:
    return list(part) if isinstance(part.value, list) else [part]


def _mismatches(name: str, part: Part, pattern: str, expected: bool) -> Iterator[Breach]:
    for item in _items(part):
        if item.text is not None and contains_match(item.text, pattern) != expected:
            cure = f"it must {'' if expected else 'not '}match `{pattern}`"
            yield Breach(f"`{name}` cannot be {show(item.value)}", cure, (item,))


def _number(part: Part) -> int | Decimal | None:
    value = resolve(part.value) if isinstance(part.value, str) else part.value
    return value if is_number(value) else None


def _is_set(part: Part) -> bool | None:
    """None if that is not known yet."""
    if part.is_unknown:
        return None
    return part.value > 0 if is_number(part.value) else not part.is_null and bool(part.value)


def _meets(part: Part, wanted: Any) -> bool | None:
    if wanted is None:
        return _is_set(part)
    return _equals(part, wanted) if is_known(part.value) else None


def _equals(part: Part, wanted: Any) -> bool:
    """`wanted` holds texts, so `1` and `"1"` are equal, as they are once Terraform has converted them."""
    if isinstance(wanted, list):
        return isinstance(part.value, list) and len(part.value) == len(wanted) and all(map(_equals, part, wanted))
    if isinstance(wanted, dict):
        return part.entries().keys() == wanted.keys() and all(_equals(part[key], wanted[key]) for key in wanted)
    if wanted is None or part.is_null:
        return part.is_null and wanted in (None, "", "false")
    return part.text == wanted or (is_number(part.value) and is_number(n := resolve(wanted)) and part.value == n)


def _state(wanted: Any) -> str:
    return "set" if wanted is None else f"`{wanted}`"
