"""PyYAML compiles patterns for its parser in Python, which we do not use. That is much of the time of importing it."""

import re
from importlib import import_module
from typing import Any


class _CompiledOnUse:
    def __init__(self, *arguments: Any) -> None:
        self._arguments = arguments

    def __getattr__(self, name: str) -> Any:
        return getattr(re.compile(*self._arguments), name)


def import_yaml() -> None:
    """Only for a process that is ours alone, before it starts any thread."""
    compile_now = re.compile
    re.compile = _CompiledOnUse  # type: ignore[assignment]
    try:
        import_module("yaml")
    finally:
        re.compile = compile_now
