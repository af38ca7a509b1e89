"""The `fields` of a request, such as `items/*/instances(name,status),nextPageToken`: the parts to answer with."""

import re
from collections.abc import Mapping
from typing import Any

from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import Refusal

Selection = list[list[str]]  # paths from the top of the answer
_LONGEST = 4096


def parse_fields(text: str) -> Selection:
    if len(text) > _LONGEST or re.search(r"[^\w\s*,()/.-]", text):
        raise _invalid(text)
    paths: Selection = []
    enclosing: list[list[str]] = [[]]
    for names, mark in re.findall(r"([^,()]*)(\(|\)+,|\)+$|,|$)", re.sub(r"\s", "", text)):
        path = enclosing[-1] + re.split("[/.]", names)
        if not (names or mark):
            continue
        if not all(path) or mark.count(")") >= len(enclosing):
            raise _invalid(text)
        (enclosing if mark == "(" else paths).append(path)
        del enclosing[len(enclosing) - mark.count(")") :]
    if len(enclosing) > 1:
        raise _invalid(text)
    return paths


def check_fields(selection: Selection, top: str, schemas: Mapping[str, Json]) -> None:
    for path in selection:
        schema = schemas[top]
        for name in path:
            schema = schema.get("items", schema)
            schema = schemas[schema["$ref"]] if "$ref" in schema else schema
            if "additionalProperties" in schema:
                schema = schema["additionalProperties"]
            elif name == "*" or schema["type"] == "any":
                break
            elif not (schema := schema.get("properties", {}).get(name)):
                raise _invalid(name)


def selected(value: Any, selection: Selection) -> Any:
    if [] in selection:
        return value
    if isinstance(value, list):
        return [selected(item, selection) for item in value]
    if not isinstance(value, dict):
        return None
    chosen = {}
    for key, item in value.items():
        names = ("*", key.partition("/")[0])  # `zones` selects the key `zones/us-central1-a`
        if (rest := [path[1:] for path in selection if path[0] in names]) and (part := selected(item, rest)) != {}:
            chosen[key] = part
    return chosen


def _invalid(text: str) -> Refusal:
    return Refusal(400, "invalidParameter", f"Invalid field selection {text[:200]}")
