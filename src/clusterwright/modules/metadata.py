"""Reads `metadata.yaml`. Keys that we do not know are ignored."""

import datetime
from typing import Any

import yaml

from clusterwright.diagnostics import UserError
from clusterwright.modules.module import Metadata

_HINT = "correct the module's metadata.yaml"
_NULL = "tag:yaml.org,2002:null"
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def read_metadata(content: bytes, label: str) -> Metadata:
    try:
        root = _Entry(next(yaml.compose_all(content, Loader=yaml.SafeLoader), None), "", label)
    except yaml.MarkedYAMLError as error:
        raise UserError(f"{_place(label, error.problem_mark)}: {error.problem}", _HINT) from None
    except (yaml.YAMLError, RecursionError):
        raise UserError(f"{label} is not YAML text", _HINT) from None
    toolkit, ours = root["ghpc"], root["clusterwright"]
    return Metadata(
        services=root["spec"]["requirements"]["services"].texts(),
        inject_module_id=toolkit["inject_module_id"].text() or None,
        has_to_be_used=toolkit["has_to_be_used"].flag(),
        deprecation_date=toolkit["deprecation_date"].date(),
        alternative_module=toolkit["alternative_module"].text() or None,
        summary=" ".join(ours["summary"].text().split()),
        used_by=ours["used_by"].text(),
        verified=ours["verified"].text(),
        removed_inputs={name: advice.text() for name, advice in ours["removed_inputs"].entries().items()},
        beta_settings=ours["beta_settings"].texts(),
    )


def _place(label: str, mark: yaml.Mark | None) -> str:
    return f"{label}:{mark.line + 1}:{mark.column + 1}" if mark else label


class _Entry:
    """A value that may be absent, and that knows where it is written."""

    def __init__(self, node: yaml.Node | None, path: str, label: str) -> None:
        self._node = None if node is None or node.tag == _NULL else node
        self._path = path
        self._label = label

    def __getitem__(self, key: str) -> "_Entry":
        return self.entries().get(key) or self._child(None, key)

    def entries(self) -> dict[str, "_Entry"]:
        pairs = self._value(yaml.MappingNode, "a map") or []
        return {key.value: self._child(value, key.value) for key, value in pairs if isinstance(key.value, str)}

    def text(self) -> str:
        return self._value(yaml.ScalarNode, "text") or ""

    def texts(self) -> tuple[str, ...]:
        items = self._value(yaml.SequenceNode, "a list") or []
        texts = (_Entry(item, f"{self._path}[{index}]", self._label).text() for index, item in enumerate(items))
        return tuple(filter(None, texts))

    def flag(self) -> bool:
        word = self.text().lower() or "false"
        if word not in _BOOLEANS:
            raise self._wrong("true or false")
        return _BOOLEANS[word]

    def date(self) -> str | None:
        try:
            return datetime.date.fromisoformat(text).isoformat() if (text := self.text()) else None
        except ValueError:
            raise self._wrong("a date, as YYYY-MM-DD") from None

    def _child(self, node: yaml.Node | None, key: str) -> "_Entry":
        return _Entry(node, f"{self._path}.{key}" if self._path else key, self._label)

    def _value(self, shape: type[yaml.Node], wanted: str) -> Any:
        if self._node is not None and not isinstance(self._node, shape):
            raise self._wrong(wanted)
        return self._node.value if self._node else None

    def _wrong(self, wanted: str) -> UserError:
        subject = f"`{self._path}`" if self._path else "the file"
        place = _place(self._label, self._node.start_mark if self._node else None)
        return UserError(f"{place}: {subject} must be {wanted}", _HINT)
