"""`format` and `formatlist`."""

import re
from decimal import Context, Decimal, Inexact
from functools import lru_cache
from typing import Any

from clusterwright.hcl.convert import show
from clusterwright.hcl.functions.json_text import to_json
from clusterwright.hcl.functions.signature import ArgumentError, Family
from clusterwright.hcl.limits import LimitError, check_text
from clusterwright.hcl.numbers import Number, is_infinite, is_whole
from clusterwright.hcl.operations import required
from clusterwright.hcl.syntax import HclError
from clusterwright.hcl.types import ANY, BOOL, NUMBER, STRING, ListType
from clusterwright.hcl.unicode import characters
from clusterwright.hcl.values import ListValue, Value, is_number
from clusterwright.tuples import NamedTuple

FUNCTIONS = Family()
define = FUNCTIONS.define

_VERB = re.compile(r"%(?:%|([-+#0 ]*+)([1-9][0-9]{0,8})?(?:\.([0-9]{0,9}))?(?:\[([1-9][0-9]{0,8})\])?(.?))", re.DOTALL)
_PREFIXES = {"b": "0b", "d": "", "o": "0", "x": "0x", "X": "0X"}
_LETTERS = frozenset((*"vtsqeEfgG", *_PREFIXES))
_EXACTLY = Context(prec=10_000, traps=[Inexact])


class _Verb(NamedTuple):
    flags: str
    width: int
    precision: int | None
    argument: int  # counted from 1, which is also its index in the call
    letter: str


@lru_cache(maxsize=64)
def _parse(spec: str, available: int) -> list[str | _Verb]:
    parts: list[str | _Verb] = []
    position = argument = highest = 0
    for match in _VERB.finditer(spec):
        parts.append(spec[position : match.start()])
        position = match.end()
        if match[0] == "%%":
            parts.append("%")
            continue
        flags, width, precision, index, letter = match.groups()
        if letter not in _LETTERS:
            raise ArgumentError(0, f"`{match[0]}` is not a verb", "use %s, %d, %f or %v; write %% for a percent sign")
        argument = int(index) if index else argument + 1
        if argument > available:
            raise ArgumentError(0, f"`{match[0]}` needs value {argument}, but the call gives {available}")
        highest = max(highest, argument)
        parts.append(
            _Verb(flags, int(width or 0), None if precision is None else int(precision or 0), argument, letter)
        )
        check_text(max(int(width or 0), int(precision or 0)))
    if highest < available:
        raise ArgumentError(highest + 1, "no verb of the format uses this value")
    return [*parts, spec[position:]]


def _render(parts: list[str | _Verb], values: list[Value]) -> str:
    texts, length = [], 0
    for part in parts:
        if isinstance(part, str):
            texts.append(part)
        else:
            try:
                texts.append(_formatted(part, values[part.argument - 1]))
            except LimitError:
                raise
            except HclError as error:
                raise ArgumentError(part.argument, f"for %{part.letter}, {error.message}") from None
        check_text(length := length + len(texts[-1]))
    return "".join(texts)


def _formatted(verb: _Verb, value: Value) -> str:
    if verb.letter == "t":
        return "true" if required(value, BOOL) else "false"
    if verb.letter == "v":
        if "#" in verb.flags or not (isinstance(value, str) or is_number(value)):
            return _padded(verb, to_json(value))
        return _padded(verb, value if isinstance(value, str) else _general(value))
    if verb.letter in "sq":
        text = required(value, STRING)
        if verb.precision:
            text = "".join(characters(text)[: verb.precision])
        return _padded(verb, text if verb.letter == "s" else to_json(text))
    number = required(value, NUMBER)
    return _integer(verb, number) if verb.letter in _PREFIXES else _real(verb, number)


def _padded(verb: _Verb, text: str) -> str:
    padding = ("0" if "0" in verb.flags else " ") * (verb.width - len(characters(text))) if verb.width else ""
    return text + padding if "-" in verb.flags else padding + text


def _signed(verb: _Verb, negative: bool, digits: str, prefix: str = "", *, zeros: bool) -> str:
    head = ("-" if negative else "+" if "+" in verb.flags else " " if " " in verb.flags else "") + prefix
    if zeros and "0" in verb.flags:
        return head + digits.rjust(verb.width - len(head), "0")
    return (head + digits).ljust(verb.width) if "-" in verb.flags else (head + digits).rjust(verb.width)


def _integer(verb: _Verb, number: Number) -> str:
    if not is_whole(number):
        raise HclError(f"a whole number is required, not {show(number)}")
    if verb.precision == 0 and not number:
        return ""
    digits = format(abs(int(number)), verb.letter).zfill(verb.precision or 0)
    prefix = _PREFIXES[verb.letter] if "#" in verb.flags else ""
    return _signed(verb, number < 0, digits, prefix, zeros=verb.precision is None and "-" not in verb.flags)


def _real(verb: _Verb, number: Number) -> str:
    from clusterwright.hcl.rounding import binary

    negative, magnitude = Decimal(number).is_signed(), Decimal(number).copy_abs()
    if is_infinite(number):
        return _signed(verb, negative, "Inf" if negative or set("+ ") & set(verb.flags) else "+Inf", zeros=False)
    stored = binary(magnitude)  # decides which way a half is rounded
    exact = _EXACTLY.divide(stored.numerator, stored.denominator)
    precision = 6 if verb.precision is None else verb.precision
    if verb.letter == "f":
        digits = f"{exact:.{precision}f}"
    elif verb.letter in "eE":
        digits = _scientific(exact, precision)
    else:
        digits = _general(magnitude) if verb.precision is None else _general(exact, max(1, precision))
    return _signed(verb, negative, digits.upper() if verb.letter.isupper() else digits, zeros=True)


def _scientific(number: Decimal, precision: int) -> str:
    mantissa, _, exponent = f"{number:.{precision}e}".partition("e")
    return f"{mantissa}e{int(exponent) if number else 0:+03}"


def _general(number: Number, precision: int | None = None) -> str:
    if is_infinite(number):
        return "+Inf" if number > 0 else "-Inf"
    rounded = Decimal(number).normalize(_EXACTLY if precision is None else Context(prec=precision))
    if -4 <= rounded.adjusted() < (precision or 6):
        return f"{rounded:f}"
    return _scientific(rounded, len(rounded.as_tuple().digits) - 1)


@define("format", STRING, rest=ANY, returns=STRING, nullable_from=1)
def _format(spec: str, *values: Value) -> Value:
    return _render(_parse(spec, len(values)), list(values))


@define("formatlist", STRING, rest=ANY, returns=ListType(STRING), nullable_from=1)
def _formatlist(spec: str, *values: Any) -> Value:
    lengths = {index: len(value) for index, value in enumerate(values, 1) if isinstance(value, list)}
    count = next(iter(lengths.values()), 1)
    for index, length in lengths.items():
        if length != count:
            raise ArgumentError(index, f"this list has {length} items, but an earlier one has {count}")
    parts = _parse(spec, len(values)) if count else []
    texts, total = [], 0
    for row in range(count):
        texts.append(_render(parts, [value[row] if isinstance(value, list) else value for value in values]))
        check_text(total := total + len(texts[-1]))
    return ListValue(texts, STRING)
