"""What one directory declares, and the cache that saves parsing it again."""

import json
from collections.abc import Mapping
from typing import Any

from clusterwright import cache
from clusterwright.modules.module import Input, Kind, Metadata, Output, Rule
from clusterwright.modules.shelf import Content, identity
from clusterwright.tuples import NamedTuple

_AREA = "interfaces"


class Declarations(NamedTuple):
    inputs: Mapping[str, Input]
    outputs: Mapping[str, Output]
    metadata: Metadata
    providers: tuple[str, ...]
    relative_calls: tuple[str, ...]
    calls_remote: bool


def cache_key(files: Mapping[str, Content], kind: Kind) -> str:
    return cache.key_of(f"{kind} {identity(files)}", ("modules", "blueprint", "hcl"))


def load(key: str) -> Declarations | None:
    if (payload := cache.load(_AREA, key)) is None:
        return None
    inputs, outputs, metadata, providers, relative_calls, calls_remote = json.loads(bytes(payload))
    fields: Any = [tuple(value) if isinstance(value, list) else value for value in metadata]
    fields[-1] = tuple([Rule(*row) for row in fields[-1]])
    return Declarations(
        {name: Input(*row) for name, row in inputs.items()},
        {name: Output(*row) for name, row in outputs.items()},
        Metadata(*fields),
        tuple(providers),
        tuple(relative_calls),
        calls_remote,
    )


def store(key: str, declarations: Declarations) -> None:
    cache.store(_AREA, key, json.dumps(declarations).encode())
