"""As `typing.NamedTuple`, whose way of defining sixty classes would take a thirtieth of `create`'s time."""

from collections import namedtuple
from functools import cache
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any

__all__ = ["NamedTuple"]

_PLACES = [f"at_{index}" for index in range(24)]
# A named tuple's fields can read any tuple, and do it twice as fast as a property.
_READERS = [vars(widest)[place] for widest in [namedtuple("Widest", _PLACES)] for place in _PLACES]


@cache
def _constructor(size: int) -> CodeType:
    places = "".join(f"{place}, " for place in _PLACES[:size])
    code: CodeType = eval(f"lambda _cls, {places}: new(_cls, ({places}))").__code__
    return code


class _Definer(type):
    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        made: Any = super().__new__(cls, name, bases, namespace | {"__slots__": ()})
        if fields := tuple(made.__annotations__):
            defaults = tuple([namespace[field] for field in fields if field in namespace])
            if not all(field in namespace for field in fields[len(fields) - len(defaults) :]):
                raise TypeError(f"in {name}, a field without a default follows one that has one")
            code = _constructor(len(fields)).replace(co_varnames=("_cls", *fields), co_qualname=name)
            made.__new__ = staticmethod(FunctionType(code, {"new": tuple.__new__}, name, defaults))
            made._fields = made.__match_args__ = fields  # type: ignore[misc]
            for index, field in enumerate(fields):
                setattr(made, field, _READERS[index])
        return made


class _Fields(tuple[Any, ...], metaclass=_Definer):
    def _asdict(self: Any) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, **changes: Any) -> Any:
        return type(self)(**self._asdict() | changes)

    __replace__ = _replace

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._asdict().items())})"


if TYPE_CHECKING:
    from typing import NamedTuple
else:
    NamedTuple = _Fields
