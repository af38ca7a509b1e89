"""The text of Slurm's configuration files: values, templates, and the keys that a text sets."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from ..system import Failure

_SETTING = re.compile(r"\s*(\w+)\s*=\s*((?:\\.|[^#\\])*)")
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\w*)\}")
_REPEATABLE = ("downnodes", "nodename", "nodeset", "partitionname", "slurmctldhost")


def value(text: object) -> str:
    """Slurm has no way to write a line break or a double quote in a value."""
    if re.search(r'["\r\n\0]', str(text)):
        raise Failure("a value for Slurm's configuration holds a double quote or a line break")
    escaped = re.sub(r"[\\#]", r"\\\g<0>", str(text))
    return escaped if re.fullmatch(r"\S+", escaped) else f'"{escaped}"'


def line(settings: Mapping[str, object]) -> str:
    """A value that the user has quoted is not quoted again."""
    bare = {key: re.sub(r'^"(.*)"$', r"\1", str(text)) for key, text in settings.items()}
    return " ".join(f"{key}={value(text)}" for key, text in bare.items())


def settings_in(text: str) -> dict[str, str]:
    """By the first key of each line, in lower case."""
    return {found[1].lower(): found[2].strip() for found in map(_SETTING.match, text.splitlines()) if found}


def without(text: str, keys: Collection[str]) -> str:
    lowered = {key.lower() for key in keys}
    return "".join(f"{row}\n" for row in text.splitlines() if not lowered & settings_in(row).keys())


def fill(setting: str, template: str | None, default: str, values: Mapping[str, object]) -> str:
    """`{defaults}` is the default template, less the keys that the rest sets."""
    if template is None:
        return _substitute(setting, default, values)
    template = "\n".join(template.lstrip("\ufeff").splitlines())
    own = settings_in(_substitute(setting, template, {**values, "defaults": ""})).keys() - set(_REPEATABLE)
    return _substitute(setting, template, {**values, "defaults": without(_substitute(setting, default, values), own)})


def _substitute(setting: str, template: str, values: Mapping[str, object]) -> str:
    def replacement(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0][0]
        if found[1] not in values:
            known = ", ".join(sorted(values))
            raise Failure(f"{setting} has the placeholder {found[0]}. Write a brace twice, or use one of: {known}")
        return str(values[found[1]])

    return _PLACEHOLDER.sub(replacement, template)
