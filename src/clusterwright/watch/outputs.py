"""The outputs in a deployment's states."""

from dataclasses import dataclass
from typing import Any

from clusterwright.diagnostics import UserError, listed, suggest
from clusterwright.watch.states import read_states
from clusterwright.watch.view import View


@dataclass(frozen=True)
class Output:
    name: str
    group: str
    sensitive: bool
    hidden: bool
    value: Any  # None if hidden


@dataclass(frozen=True)
class Outputs:
    outputs: tuple[Output, ...]
    deployed: bool | None
    unknown: dict[str, str]  # what could not be read, and why

    def named(self, name: str) -> Output:
        """`name` may be GROUP/NAME."""
        found = [each for each in self.outputs if name in (each.name, f"{each.group}/{each.name}")]
        if len(found) > 1:
            choices = listed(f"{each.group}/{name}" for each in found)
            raise UserError(f"several groups have an output `{name}`", f"name one of {choices}")
        if found:
            return found[0]
        for what, why in self.unknown.items():
            raise UserError(f"{what} is unknown, and `{name}` is in no other: {why}")
        names = [each.name for each in self.outputs]
        otherwise = f"there are {listed(names)}" if names else "list it under its module's `outputs`, and deploy"
        raise UserError(f"this deployment has no output `{name}`", suggest(name, names, otherwise))


def read_outputs(view: View, show_sensitive: bool = False) -> Outputs:
    states, outputs = read_states(view), []
    for state in states:
        for name, (value, sensitive) in sorted(state.outputs.items()):
            hidden = sensitive and not show_sensitive
            outputs.append(Output(name, state.group.name, sensitive, hidden, None if hidden else value))
    unknown = {f"the state of {state.group.name}": state.unknown for state in states if state.unknown}
    deployed = any(state.resources or state.outputs for state in states) or (None if unknown else False)
    return Outputs(tuple(outputs), deployed, unknown)
