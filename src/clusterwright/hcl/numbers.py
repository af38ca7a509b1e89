"""Numbers as text. A number is an `int` when it is whole, and otherwise a `Decimal`."""

import re
from decimal import Decimal
from typing import Self

from clusterwright.hcl.syntax import HclError

Number = int | Decimal

MAX_DIGITS = 1000  # on either side of the decimal point
PRECISION = 512  # bits, in Terraform
EXACT = 2**PRECISION  # whole numbers below this need no rounding
NEGATIVE_ZERO = Decimal("-0")

_NUMBER = r"[+-]?(?:(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?([0-9]++))?|[Ii]nf)"


class SpelledNumber(Decimal):
    """A number that gives its original spelling (`1.10`, `0755`) when it becomes a string."""

    __slots__ = ("spelling",)
    spelling: str

    def __new__(cls, number: Number, spelling: str) -> Self:
        spelled = super().__new__(cls, number)
        spelled.spelling = spelling
        return spelled

    def __reduce__(self) -> tuple[type[Self], tuple[Decimal, str]]:  # type: ignore[override]
        return type(self), (Decimal(self), self.spelling)


def out_of_range() -> HclError:
    return HclError(f"a number may have at most {MAX_DIGITS} digits on either side of the decimal point")


def parse_number(text: str) -> Number | None:
    """The number that Terraform reads in `text`, if any."""
    match = re.fullmatch(_NUMBER, text)
    if match is None:
        return None
    if len(match[1] or "") > 9:
        raise out_of_range()
    return simplest(Decimal(text))


def simplest(number: Number) -> Number:
    """The same number with no spelling or trailing zeros."""
    if isinstance(number, int):
        return number
    if not number.is_finite():
        return Decimal(number)
    if not number:
        return NEGATIVE_ZERO if number.is_signed() else 0
    if number.adjusted() >= MAX_DIGITS:
        raise out_of_range()
    if number == number.to_integral_value():
        return int(number)
    if number.adjusted() < -MAX_DIGITS or len((digits := f"{number:f}".rstrip("0")).partition(".")[2]) > MAX_DIGITS:
        raise out_of_range()
    return Decimal(digits)


def is_infinite(number: Number) -> bool:
    return isinstance(number, Decimal) and number.is_infinite()


def is_whole(number: Number) -> bool:
    return isinstance(number, int) or (number.is_finite() and number == number.to_integral_value())


def format_number(number: Number) -> str:
    """Every digit, with no exponent."""
    if type(number) is int and abs(number) < EXACT:
        return str(number)
    if is_infinite(number):
        return "+Inf" if number > 0 else "-Inf"
    text = f"{Decimal(number):f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def number_to_string(number: Number) -> str:
    return number.spelling if isinstance(number, SpelledNumber) else format_number(number)
