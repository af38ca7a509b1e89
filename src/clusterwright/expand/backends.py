"""Gives each group a place for its state that no other group has."""

import posixpath
from collections.abc import Mapping
from decimal import Decimal

from clusterwright.blueprint.expressions import variable
from clusterwright.blueprint.model import Backend, Blueprint, Entry
from clusterwright.blueprint.tree import Node, as_expression
from clusterwright.diagnostics import Report
from clusterwright.expand.evaluator import Evaluator
from clusterwright.expand.mentions import Mentions
from clusterwright.expand.names import check_keys
from clusterwright.hcl.convert import to_string
from clusterwright.hcl.numbers import SpelledNumber
from clusterwright.hcl.syntax import Expr, Template
from clusterwright.hcl.values import Value, is_known, is_null, to_plain

Configuration = Mapping[str, Value]

TYPES = ("gcs", "local", "azurerm", "consul", "cos", "http", "kubernetes", "oci", "oss", "pg", "remote", "s3")
# The arguments that say where a state is, in Terraform's other backends.
_NAMING = (
    *("address", "bucket", "container_name", "key", "namespace", "organization", "path", "prefix", "schema_name"),
    *("secret_suffix", "storage_account_name", "workspace_key_prefix", "workspaces"),
)


def state_location(group: str, kind: str | None, configuration: Configuration) -> str:
    """Equal for two groups that share a state. Folders store it, so it holds no secret."""
    if kind == "gcs":
        prefix = str(configuration.get("prefix") or "").strip("/")
        return f"gs://{configuration.get('bucket') or ''}/{prefix}"
    if kind in (None, "local"):
        return posixpath.normpath(posixpath.join(group, str(configuration.get("path") or "terraform.tfstate")))
    # A URL may carry a password before its host.
    shown = (f"{key}={str(to_plain(configuration[key])).rpartition('@')[2]}" for key in _NAMING if key in configuration)
    return f"{kind}://{','.join(shown)}"


def expand_backends(
    blueprint: Blueprint, mentions: Mentions, evaluator: Evaluator, report: Report
) -> dict[str, tuple[Backend, Configuration]]:
    """By group. Those that keep their state in their own folder are left out."""
    default = blueprint.default_backend
    for backend in filter(None, [default, *(group.backend for group in blueprint.groups)]):
        check_keys(backend.configuration, report)
        for entry in backend.configuration.values():
            mentions.variables_only(entry.node, "a backend")
    expanded = {}
    owners: dict[tuple[str, str], str] = {}
    for group in blueprint.groups:
        name, chosen = group.name.value, group.backend or default
        if chosen is None or group.kind == "packer":
            continue
        backend, values = chosen, _evaluated(chosen, evaluator)
        kind = backend.type.value
        shared = _identity(name, kind, values) in owners
        if kind == "gcs" and is_null(values.get("prefix")) and (default or shared):
            backend = _with_prefix(backend, (f"{blueprint.name.value}/", variable("deployment_name"), f"/{name}"))
        elif kind == "gcs" and shared and not group.backend:
            backend = _with_prefix(backend, (*_parts(backend.configuration["prefix"].node), f"/{name}"))
        values = _evaluated(backend, evaluator)
        owner = owners.setdefault(_identity(name, kind, values), name)
        if owner != name and is_known(dict(values)) and kind in TYPES:
            message = f"the groups `{owner}` and `{name}` would share one state, and each would destroy the other"
            hint = "give each a `terraform_backend` with a prefix, key or path of its own"
            report.error("shared-state", message, backend.type.span, hint)
        if kind == "gcs" and not values.get("bucket"):
            span = backend.configuration["bucket"].key if "bucket" in values else backend.type.span
            hint = "name a bucket here, or with --backend-config bucket=NAME; the sandbox needs none"
            report.warning("backend", "the backend has no `bucket`, so this cannot be deployed yet", span, hint)
        expanded[name] = backend, values
    return expanded


def _identity(group: str, kind: str, configuration: Configuration) -> tuple[str, str]:
    """With the server and the database that a `pg` backend's URL names, whoever logs in to them."""
    url = str(configuration.get("conn_str", ""))
    database = url.partition("://")[2].partition("?")[0].rpartition("@")[2]
    return state_location(group, kind, configuration), database


def _evaluated(backend: Backend, evaluator: Evaluator) -> Configuration:
    values = {key: evaluator.now(entry.node) for key, entry in backend.configuration.items()}
    return {key: value.spelling if isinstance(value, SpelledNumber) else value for key, value in values.items()}


def _parts(node: Node) -> tuple[str | Expr, ...]:
    if isinstance(node.value, str | int | Decimal):
        return (to_string(node.value),)
    return node.value.parts if isinstance(node.value, Template) else (as_expression(node),)


def _with_prefix(backend: Backend, parts: tuple[str | Expr, ...]) -> Backend:
    span = backend.type.span
    texts = [part for part in parts if isinstance(part, str)]
    prefix = Node("".join(texts) if len(texts) == len(parts) else Template(parts), span)
    return backend._replace(configuration={**backend.configuration, "prefix": Entry(span, prefix)})
