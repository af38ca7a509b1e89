"""What one directory declares, and the cache that saves parsing it again."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from clusterwright import cache
from clusterwright.modules.module import Input, Kind, Metadata, Output, Rule

_AREA = "interfaces"


class Declarations(NamedTuple):
    inputs: Mapping[str, Input]
    outputs: Mapping[str, Output]
    metadata: Metadata
    providers: tuple[str, ...]
    relative_calls: tuple[str, ...]
    calls_remote: bool


def cache_key(files: Mapping[str, bytes], kind: Kind) -> str:
    return cache.key_of(kind, files, ("modules", "blueprint", "hcl"))


def load(key: str) -> Declarations | None:
    if (payload := cache.load(_AREA, key)) is None:
        return None
    inputs, outputs, metadata, providers, relative_calls, calls_remote = json.loads(payload)
    metadata["rules"] = [Rule(**fields) for fields in metadata["rules"]]
    metadata.update({name: tuple(value) for name, value in metadata.items() if isinstance(value, list)})
    return Declarations(
        {name: Input(**fields) for name, fields in inputs.items()},
        {name: Output(**fields) for name, fields in outputs.items()},
        Metadata(**metadata),
        tuple(providers),
        tuple(relative_calls),
        calls_remote,
    )


def store(key: str, declarations: Declarations) -> None:
    from dataclasses import asdict

    cache.store(_AREA, key, json.dumps(declarations, default=asdict).encode())
