"""Terraform's JSON plan, and its state, as values. They hold secrets: print only what `shown` gives."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal

from clusterwright.deploy.terraform.events import module_of
from clusterwright.diagnostics import UserError, printable
from clusterwright.tuples import NamedTuple

Action = Literal["create", "update", "replace", "delete", "keep"]
Steps = tuple[str | int, ...]

HIDDEN = "(sensitive)"
_BOOKKEEPING = ("effective_labels", "terraform_labels")
_NAMING = ("name", "table_id", "dataset_id", "instance_id", "cluster_id", "repository_id")


@dataclass(frozen=True)
class ResourceChange:
    address: str
    type: str
    name: str  # of its block
    action: Action
    before: Mapping[str, Any] = field(default_factory=dict, repr=False)
    after: Mapping[str, Any] = field(default_factory=dict, repr=False)  # without what is not yet known
    unknown: tuple[Steps, ...] = ()
    sensitive: tuple[Steps, ...] = ()  # before or after
    forcing: tuple[Steps, ...] = ()  # the attributes that cannot change in place
    reason: str = ""  # Terraform's `action_reason`

    @property
    def module(self) -> str:
        return module_of(self.address)

    @property
    def deletes(self) -> bool:
        return self.action in ("delete", "replace")

    @property
    def label(self) -> str:
        """Its name in the cloud, or else in the code."""
        values = self.before or self.after
        names = (self.shown(values, (key,)) for key in _NAMING if isinstance(values.get(key), str))
        return next((name for name in names if name not in ("", HIDDEN)), self.name)

    @property
    def changed(self) -> list[str]:
        """The attributes that get another value, or one that is not yet known."""
        return sorted(key for key in {*self.before, *self.after} if self.before.get(key) != self.after.get(key))

    @property
    def leading(self) -> tuple[Steps, ...]:
        """What forces a replacement, or changes in place. What is not yet known mostly just follows from the rest."""
        paths = self.forcing
        if self.action == "update":
            paths = tuple((name,) for name in self.changed if name not in _BOOKKEEPING)
        return tuple(path for path in paths if path not in self.unknown) or paths

    def shown(self, values: Mapping[str, Any], path: Steps) -> str:
        """A single value of `before` or `after`. Empty if there is none."""
        if any(path[: len(secret)] == secret for secret in self.sensitive):
            return HIDDEN
        value = at(values, *path)
        return printable(str(value)) if isinstance(value, str | int | Decimal) else ""

    def secrets(self) -> Iterator[str]:
        for path in self.sensitive:
            for values in (self.before, self.after):
                yield from (leaf for _, leaf in _leaves(at(values, *path)) if isinstance(leaf, str))


class SavedPlan(NamedTuple):
    resources: list[ResourceChange]  # those that stay as they are too
    outputs: dict[str, Any]  # those that are known already


def at(value: Any, *path: str | int) -> Any:
    """None if it is absent."""
    try:
        for step in path:
            value = value[step]
    except (KeyError, IndexError, TypeError):
        return None
    return value


def read_plan(text: str) -> SavedPlan:
    """What `show -json` printed. A plan that is not understood is refused, since it could delete anything."""
    try:
        plan = json.loads(text, parse_float=Decimal)
        if not plan["format_version"].startswith("1."):
            raise ValueError(plan["format_version"])
        resources = [_planned(each) for each in plan.get("resource_changes", ()) if each["mode"] == "managed"]
        outputs = {
            name: change.get("after")
            for name, change in plan.get("output_changes", {}).items()
            if not _marked(change.get("after_unknown")) and change["actions"] != ["delete"]
        }
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UserError(
            "Terraform's plan is in a form that this Clusterwright cannot read, so what it deletes is not known",
            "upgrade clusterwright, or use the Terraform that `clusterwright tools install` fetches",
        ) from None
    return SavedPlan(resources, outputs)


def deleting_all(state: str | bytes) -> list[ResourceChange]:
    """What destroying a state comes to. One that cannot be read is Terraform's to report."""
    try:
        resources = [each for each in json.loads(state)["resources"] if each["mode"] == "managed"]
        return [_held(resource, instance) for resource in resources for instance in resource["instances"]]
    except (ValueError, KeyError, TypeError):
        return []


def _planned(resource: Mapping[str, Any]) -> ResourceChange:
    change = resource["change"]
    return ResourceChange(
        address=resource["address"],
        type=resource["type"],
        name=resource["name"],
        action=_action(change["actions"]),
        before=change.get("before") or {},
        after=change.get("after") or {},
        unknown=_marked(change.get("after_unknown")),
        sensitive=_marked(change.get("before_sensitive")) + _marked(change.get("after_sensitive")),
        forcing=tuple(map(tuple, change.get("replace_paths", ()))),
        reason=resource.get("action_reason", ""),
    )


def _action(actions: list[str]) -> Action:
    if not {*actions} <= {"no-op", "create", "update", "delete", "forget"}:
        raise ValueError(actions)
    if "delete" in actions:
        return "replace" if "create" in actions else "delete"
    return "create" if "create" in actions else "update" if "update" in actions else "keep"


def _held(resource: Mapping[str, Any], instance: Mapping[str, Any]) -> ResourceChange:
    address = ".".join(filter(None, [resource.get("module"), resource["type"], resource["name"]]))
    if "index_key" in instance:
        address += f"[{json.dumps(instance['index_key'], ensure_ascii=False)}]"
    sensitive = tuple((path[0]["value"],) for path in instance.get("sensitive_attributes") or () if path)
    before = instance.get("attributes") or {}
    return ResourceChange(address, resource["type"], resource["name"], "delete", before, sensitive=sensitive)


def _marked(marks: Any) -> tuple[Steps, ...]:
    return tuple(path for path, leaf in _leaves(marks) if leaf is True)


def _leaves(value: Any, path: Steps = ()) -> Iterator[tuple[Steps, Any]]:
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, (*path, step))
    else:
        yield path, value
