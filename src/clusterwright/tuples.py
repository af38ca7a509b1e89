"""In place of `typing.NamedTuple`, which compiles code for each class. For our sixty that is 4% of `create`.

It has no `_make`, and mypy alone sees to it that the fields with defaults come last.
"""

from collections import namedtuple
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

__all__ = ["NamedTuple"]

_MOST_FIELDS = 20
# The fields of a named tuple can read any tuple, and do it twice as fast as a property.
_Widest = namedtuple("_Widest", [f"at_{index}" for index in range(_MOST_FIELDS)])  # type: ignore[misc]
_new = tuple.__new__


def _constructor(fields: tuple[str, ...], defaults: dict[str, Any]) -> Callable[..., Any]:
    size, least, tail = len(fields), len(fields) - len(defaults), tuple(defaults.values())

    def construct(cls: type[tuple[Any, ...]], /, *values: Any, **named: Any) -> Any:
        if len(values) == size and not named:
            return _new(cls, values)
        if least <= len(values) < size and not named:
            return _new(cls, values + tail[len(values) - least :])
        given, rest = defaults | named, fields[len(values) :]
        if len(values) > size or not named.keys() <= {*rest} <= given.keys():
            raise TypeError(f"{cls.__name__} takes {', '.join(fields)}")
        return _new(cls, (*values, *map(given.get, rest)))

    return construct


class _Definer(type):
    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        made: Any = super().__new__(cls, name, bases, namespace | {"__slots__": ()})
        if not (fields := tuple(made.__annotations__)):
            return made
        made._fields = made.__match_args__ = fields  # type: ignore[misc]
        made.__new__ = _constructor(fields, {field: namespace[field] for field in fields if field in namespace})
        for index, field in enumerate(fields):
            setattr(made, field, getattr(_Widest, f"at_{index}"))
        return made


class _Fields(tuple[Any, ...], metaclass=_Definer):
    def _asdict(self: Any) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def _replace(self: Any, /, **changes: Any) -> Any:
        changed = _new(type(self), map(changes.pop, self._fields, self))
        if changes:
            raise TypeError(f"{type(self).__name__} takes {', '.join(self._fields)}")
        return changed

    __replace__ = _replace

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._asdict().items())})"


if TYPE_CHECKING:
    from typing import NamedTuple
else:
    NamedTuple = _Fields
