"""Finds the method that a request calls, in a trimmed discovery document."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from clusterwright.sandbox.errors import invalid

Json = dict[str, Any]


@dataclass(frozen=True)
class Method:
    collection: str
    name: str
    verb: str
    template: str
    route: re.Pattern[str]
    patterns: dict[str, str]
    required: list[str]
    request: str | None
    response: str | None

    @property
    def names(self) -> tuple[str, str]:
        """As a fault may name it: `list` or `instances.list`."""
        return self.name, f"{self.collection.rpartition('.')[2]}.{self.name}"


class Api:
    def __init__(self, document: Json) -> None:
        self.version: str = document["version"]
        self.schemas: dict[str, Json] = document["schemas"]
        methods = [_method(name, entry) for name, entry in document["methods"].items()]
        # `{account}:enable` must be tried before `{account}`, which matches it too.
        self.methods = sorted(methods, key=lambda method: -len(re.sub(r"{\w+}", "", method.template)))

    def match(self, verb: str, path: str) -> tuple[Method, dict[str, str]] | None:
        for method in self.methods:
            if method.verb == verb and (found := method.route.fullmatch(path)):
                parameters = {name: unquote(value) for name, value in found.groupdict().items()}
                for name, pattern in method.patterns.items():
                    if not re.fullmatch(pattern, parameters[name]):
                        raise invalid(name, parameters[name], f"Must be a match of regex '{pattern}'")
                return method, parameters
        return None


@cache
def load_api(name: str) -> Api:
    """`compute.beta` is `compute` with more fields."""
    document = _document(name)
    if name.endswith(".beta"):
        stable = _document(name.removesuffix(".beta"))
        for schema in document["schemas"].keys() & stable["schemas"].keys():
            fields = stable["schemas"][schema]["properties"] | document["schemas"][schema]["properties"]
            document["schemas"][schema]["properties"] = fields
        document.update(methods=stable["methods"], schemas=stable["schemas"] | document["schemas"])
    return Api(document)


def _document(name: str) -> Json:
    return dict(json.loads((Path(__file__).parent / "apis" / f"{name}.json").read_bytes()))


def _method(identifier: str, entry: Json) -> Method:
    collection, _, name = identifier.rpartition(".")
    return Method(
        collection=collection,
        name=name,
        verb=entry["httpMethod"],
        template=entry["path"],
        route=re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", entry["path"])),
        patterns=entry.get("patterns", {}),
        required=entry.get("required", []),
        request=entry.get("request"),
        response=entry.get("response"),
    )
