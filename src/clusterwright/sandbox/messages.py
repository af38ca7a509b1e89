"""Requests and answers, apart from the HTTP server."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from clusterwright.sandbox.discovery import Json, Method
from clusterwright.sandbox.store import Store


@dataclass(frozen=True)
class Caller:
    """A VM's service account, and the scopes that the VM was given."""

    email: str
    scopes: Sequence[str]


@dataclass(frozen=True)
class Request:
    verb: str
    target: str  # the path and the query
    headers: Mapping[str, str] = field(default_factory=dict)  # with names in lower case
    data: bytes = b""
    boots: bool = False  # whether the servers that it makes are to run
    caller: Caller | None = None  # None is the sandbox's owner, who may do anything


@dataclass(frozen=True)
class Response:
    status: int = 200
    content: Json | bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Call:
    """A request that has been matched to a method, with a body that fits the method's schema."""

    store: Store
    request: Request
    service: str
    method: Method
    parameters: Mapping[str, str]
    query: Mapping[str, str]
    body: Json
    directory: Path  # the sandbox's

    @property
    def project(self) -> str | None:
        """As the request names it. A bucket's path names none."""
        names = ("project", "projectId", "projectsId")
        return next((self.parameters[name] for name in names if name in self.parameters), self.query.get("project"))

    @property
    def path(self) -> str:
        return self.method.template.format_map(self.parameters)

    @property
    def subject(self) -> str:
        """The path up to its last parameter: the resource that `.../{instance}/stop` acts on."""
        return self.method.template[: self.method.template.rfind("}") + 1].format_map(self.parameters)
