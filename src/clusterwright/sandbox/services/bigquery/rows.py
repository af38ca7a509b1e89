"""A table's schema, and the rows that fit it."""

import base64
import json
import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time
from typing import Any

from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import Refusal

_ALIASES = {"INT64": "INTEGER", "FLOAT64": "FLOAT", "BOOL": "BOOLEAN", "STRUCT": "RECORD"}


class Misfit(Exception):
    def __init__(self, location: str, message: str) -> None:
        self.error = {"reason": "invalid", "location": location, "message": message}


def _integer(text: str) -> str:
    if not -(2**63) <= int(text) < 2**63:
        raise ValueError
    return str(int(text))


def _timestamp(text: str) -> str:
    if re.fullmatch(r"-?\d+(\.\d+)?", text):
        return str(float(text))
    moment = datetime.fromisoformat(text.removesuffix(" UTC"))
    return str(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())


def _civil_time(text: str) -> str:
    if (moment := datetime.fromisoformat(text)).tzinfo:
        raise ValueError
    return moment.isoformat()


_READERS: dict[str, Callable[[str], str]] = {
    "BIGNUMERIC": lambda text: str(float(text)),
    "BOOLEAN": lambda text: {"true": "true", "1": "true", "false": "false", "0": "false"}[text.lower()],
    "BYTES": lambda text: base64.b64encode(base64.b64decode(text, validate=True)).decode(),
    "DATE": lambda text: date.fromisoformat(text).isoformat(),
    "DATETIME": _civil_time,
    "FLOAT": lambda text: str(float(text)),
    "GEOGRAPHY": str,
    "INTEGER": _integer,
    "INTERVAL": str,
    "JSON": lambda text: json.dumps(json.loads(text)),
    "NUMERIC": lambda text: str(float(text)),
    "STRING": str,
    "TIME": lambda text: time.fromisoformat(text).isoformat(),
    "TIMESTAMP": _timestamp,
}


def settle_schema(fields: list[Json], old: list[Json] | None) -> None:
    """A change may add columns that are not required, and may make a required one optional."""
    before, seen = {field["name"].lower(): field for field in old or []}, set()
    for field in fields:
        name, kind, mode = field.get("name", ""), field.get("type", "").upper(), field.get("mode", "NULLABLE").upper()
        field["type"] = kind = _ALIASES.get(kind, kind)
        if not re.fullmatch(r"[^\W\d][\w -]{0,299}", name) or name.lower() in seen:
            raise _invalid(f'Invalid or duplicate field name "{name}".')
        seen.add(name.lower())
        known = "fields" in field if kind == "RECORD" else kind in _READERS
        if not known or mode not in ("NULLABLE", "REQUIRED", "REPEATED"):
            raise _invalid(f"Field {name} has an invalid type or mode.")
        if "mode" in field:
            field["mode"] = mode
        if was := before.get(name.lower()):
            relaxed = (was.get("mode", "NULLABLE"), mode) in ((mode, mode), ("REQUIRED", "NULLABLE"))
            if was["type"] != kind or not relaxed:
                raise _invalid(f"Provided Schema does not match Table. Field {name} has changed its type or mode.")
        elif old and mode == "REQUIRED":
            raise _invalid(f"Provided Schema does not match Table. Cannot add required field {name}.")
        settle_schema(field.get("fields", []), was.get("fields") if was else None)
    for name in before.keys() - seen:
        raise _invalid(f"Provided Schema does not match Table. Field {name} is missing in new schema.")


def read_row(given: Json, fields: list[Json], ignore_unknown: bool) -> Json:
    """The row's values as text, by their column's name."""
    values = {name.lower(): value for name, value in given.items()}
    row = {field["name"]: _read(values.pop(field["name"].lower(), None), field, ignore_unknown) for field in fields}
    for name in () if ignore_unknown else values:
        raise Misfit(name, f"no such field: {name}.")
    return row


def _read(value: Any, field: Json, ignore_unknown: bool) -> Any:
    name, kind = field["name"], field["type"]
    if value is None:
        if field.get("mode") == "REQUIRED":
            raise Misfit(name, f"Missing required field: {name}.")
        return None
    if isinstance(value, list) != (field.get("mode") == "REPEATED"):
        raise Misfit(name, "An array must be given for a repeated field, and for no other.")
    if isinstance(value, list):
        return [_read(item, field | {"mode": "REQUIRED"}, ignore_unknown) for item in value]
    if isinstance(value, dict) != (kind == "RECORD"):
        raise Misfit(name, f"This field: {name} is {'' if kind == 'RECORD' else 'not '}a record.")
    if isinstance(value, dict):
        return read_row(value, field["fields"], ignore_unknown)
    try:
        return _READERS[kind](value if isinstance(value, str) else json.dumps(value))
    except (ValueError, KeyError, OverflowError):
        raise Misfit(name, f"Cannot convert value to {kind.lower()} (bad value): {value}") from None


def cells(row: Json, fields: list[Json]) -> Json:
    """A row as `tabledata.list` gives it."""
    return {"f": [_cell(row.get(field["name"]), field) for field in fields]}


def _cell(value: Any, field: Json) -> Json:
    if field.get("mode") == "REPEATED":
        return {"v": [_cell(item, field | {"mode": "REQUIRED"}) for item in value or []]}
    return {"v": cells(value, field["fields"]) if isinstance(value, dict) else value}


def _invalid(message: str) -> Refusal:
    return Refusal(400, "invalid", message)
