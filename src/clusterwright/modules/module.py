"""What the engine knows about a module."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from clusterwright.tuples import NamedTuple

Kind = Literal["terraform", "packer"]
Origin = Literal["builtin", "local", "remote"]


class Input(NamedTuple):
    type: str  # as HCL; `any` when none is declared
    required: bool
    description: str = ""
    default: str | None = None  # as HCL


class Output(NamedTuple):
    description: str = ""
    sensitive: bool = False


class Rule(NamedTuple):
    """An item of `ghpc.validators`."""

    name: str
    inputs: Mapping[str, Any]  # each single value in it is its text, or None
    message: str
    level: str
    line: int
    column: int


class Metadata(NamedTuple):
    """A module's `metadata.yaml`."""

    services: tuple[str, ...] = ()
    inject_module_id: str | None = None
    has_to_be_used: bool = False
    deprecation_date: str | None = None  # YYYY-MM-DD
    alternative_module: str | None = None
    summary: str = ""
    used_by: str = ""  # with has_to_be_used: the kind of module that takes this one
    verified: str = ""  # booted, applied or validated
    experimental: bool = False
    example: str = ""  # built in: a file of `examples`; without one, the first YAML block of its README
    removed_inputs: Mapping[str, str] = {}
    beta_settings: tuple[str, ...] = ()  # dotted paths that switch on the files in the module's `beta` directory
    rules: tuple[Rule, ...] = ()


class Interface(NamedTuple):
    inputs: Mapping[str, Input]
    outputs: Mapping[str, Output]
    metadata: Metadata
    providers: frozenset[str]  # local names, those of the modules that it calls by relative path included
    local_calls: tuple[str, ...]  # every directory reached through relative `source`s, relative to the module's own
    calls_remote: bool  # if so, `providers` may be incomplete


class Module(NamedTuple):
    origin: Origin
    source: str  # built in: its canonical path; otherwise as Terraform should be given it
    package: Path  # built in: the library's root; local: the directory; remote: the download
    subdirectory: str  # where the module is inside `package`, with forward slashes, or ""
    interface: Interface
    warning: str = ""  # about the way in which the source was written
    kind: Kind = "terraform"

    @property
    def directory(self) -> Path:
        return self.package / self.subdirectory
