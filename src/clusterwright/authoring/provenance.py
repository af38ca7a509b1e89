"""Each variable and input of a blueprint, with its value and where that came from."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from clusterwright.authoring.variable_blocks import default_places
from clusterwright.blueprint.model import Entries
from clusterwright.blueprint.overrides import Overrides, apply_overrides
from clusterwright.blueprint.structure import read_blueprint
from clusterwright.blueprint.tree import Node, expressions
from clusterwright.diagnostics import Report, Span
from clusterwright.expand.expansion import Expansion, Instance, Setting
from clusterwright.expand.secrecy import Name
from clusterwright.hcl.values import Unknown, Value, is_null
from clusterwright.hcl.walk import references
from clusterwright.modules.module import Module
from clusterwright.preview.preview import Preview
from clusterwright.preview.secrets import secrets_of
from clusterwright.tuples import NamedTuple


class Account(NamedTuple):
    name: str
    value: Value
    origin: str
    hidden: bool = False  # if so, `value` is None
    reads: tuple[Name, ...] = ()  # the variables and outputs that it is made from
    is_default: bool = False
    passed_over: tuple[str, ...] = ()  # what would have given it otherwise


class Provenance:
    def __init__(self, preview: Preview, blueprint: Path, replaced: Sequence[Entries]) -> None:
        """`replaced` are the variables as they stood before each override."""
        self.expansion = preview.expansion
        self._preview = preview
        self._blueprint = str(blueprint)
        self._replaced = replaced
        self._default_places = cache(default_places)
        self._secrets = secrets_of(preview)

    def variable(self, name: str) -> Account:
        value, entry = self.expansion.values[name], self.expansion.written.variables.get(name)
        if entry is None:
            return Account(name, value, "added to every deployment")
        earlier = (layer[name].key for layer in self._replaced if name in layer)
        lost = tuple(dict.fromkeys(self._variable_place(key) for key in earlier if key != entry.key))
        origin = self._variable_place(entry.key) + (", with the standard labels" if name == "labels" else "")
        return self._guarded(("var", name), Account(name, value, origin, reads=_reads(entry.node), passed_over=lost))

    def input(self, module_id: str, name: str) -> Account:
        instance, value = self.expansion.instances[module_id], self._preview.setting(module_id, name).value
        setting = instance.settings.get(name)
        if setting is None and instance.module.interface.inputs[name].required:
            return Account(name, None, "missing: nothing gives it")
        if setting is None:
            account = Account(name, value, self._default(instance.module, name), is_default=True)
            return self._guarded(("input", module_id, name), account)
        origin = self._origin(name, setting)
        if isinstance(value, Unknown):  # or refused by the module, and then the user wants to see what was refused
            frame = self._preview.wiring.frames.get(module_id)
            value = frame.given.get(name) if frame else setting.value
        elif is_null(setting.value) and not is_null(value) and name != "labels":
            origin += f", is null, which gives the {self._default(instance.module, name)}"
        lost = tuple(self._passed_over(instance, name, setting))
        account = Account(name, value, origin, reads=_reads(setting.expanded), passed_over=lost)
        return self._guarded(("input", module_id, name), account)

    def source(self, name: Name) -> Account:
        """One of an account's `reads`."""
        if name[0] == "var":
            if name[1] not in self.expansion.values:
                return Account(f"vars.{name[1]}", None, "missing: there is no such variable")
            return self.variable(name[1])._replace(name=f"vars.{name[1]}")
        _, module_id, output = name
        instance = self.expansion.instances.get(module_id)
        if instance is None or output not in instance.module.interface.outputs:
            return Account(f"{module_id}.{output}", None, "missing: there is no such output")
        value, origin = self._preview.output(module_id, output).value, f"output, {place(instance.spec.id.span)}"
        return self._guarded(name, Account(f"{module_id}.{output}", value, origin))

    def _origin(self, name: str, setting: Setting) -> str:
        match setting.origin:
            case "use":
                return f"use of {', '.join(link.module for link in setting.links)}, {place(setting.key)}"
            case "vars":
                return self.variable(name).origin
            case "machine":
                return f"worked out from the machine type, {place(setting.key)}"
            case "id":
                return f"the module's id, {place(setting.key)}"
        read = [self.source(each) for each in _reads(setting.expanded)]
        sources = ", ".join(
            f"{each.name} ({each.origin})" if each.name.startswith("vars.") else each.name for each in read
        )
        return f"setting, {place(setting.key)}" + (f", from {sources}" if sources else "")

    def _passed_over(self, instance: Instance, name: str, setting: Setting) -> Iterator[str]:
        if name == "labels":  # they are merged
            return
        taken = {link.module for link in setting.links if link.output == name}
        for used, span in instance.spec.use:
            other = self.expansion.instances.get(used)
            if other and used not in taken and name in other.module.interface.outputs:
                yield f"use of {used}, {place(span)}"
        if name in self.expansion.written.variables:
            variable = self.variable(name)
            yield from variable.passed_over if ("var", name) in _reads(setting.node) else (variable.origin,)

    def _variable_place(self, key: Span) -> str:
        if key.document.name == "--vars":
            return "--vars"
        return f"{'variable' if key.document.name == self._blueprint else 'deployment file'}, {place(key)}"

    def _default(self, module: Module, name: str) -> str:
        directory = f"{module.source.rstrip('/')}/" if module.origin == "local" else "the module's "
        return f"default, {directory}{self._default_places(module.directory, module.kind)[name]}"

    def _guarded(self, name: Name, account: Account) -> Account:
        hidden = name in self._secrets and not is_null(account.value)
        return account._replace(value=None, hidden=True) if hidden else account


def is_understood(expansion: Expansion) -> bool:
    """If not, it cannot be told which values are sensitive."""
    instances = expansion.instances.values()
    return expansion.complete and all(each.settings.keys() <= each.module.interface.inputs.keys() for each in instances)


def before_overrides(path: Path, deployment_file: Path | None, has_flag: bool) -> list[Entries]:
    """The variables as the deployment file left them, and as the blueprint has them."""
    can_read_again = all(file.is_file() for file in (path, deployment_file) if file)  # a pipe is empty by now
    if not (deployment_file or has_flag) or not can_read_again:
        return []
    written = read_blueprint(path, Report())
    return [apply_overrides(written, Overrides(deployment_file), Report()).variables, written.variables]


def place(span: Span) -> str:
    return f"{span.document.name}:{span.line}"


def _reads(node: Node) -> tuple[Name, ...]:
    found: dict[Name, None] = {}
    for each in (each for _, expr in expressions(node) for each in references(expr)):
        length = {"var": 1, "module": 2}.get(each.root)
        if length and len(each.attributes) >= length:
            found[each.root, *each.attributes[:length]] = None
    return tuple(found)
