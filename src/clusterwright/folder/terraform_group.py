"""The files of one Terraform group."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import pairwise

from clusterwright.blueprint.expressions import module_output, variable
from clusterwright.blueprint.model import Group
from clusterwright.expand import secrecy
from clusterwright.expand.expansion import Expansion, Instance, output_name
from clusterwright.expand.outputs import links_to_earlier_groups
from clusterwright.folder.attachments import built_in_file
from clusterwright.folder.files import PRIVATE, Files, text_file
from clusterwright.folder.module_copies import ModuleCopies
from clusterwright.folder.provider_blocks import provider_blocks, versions_block
from clusterwright.hcl.printer import format_body, to_expression
from clusterwright.hcl.syntax import Attribute, BlankLine, Block, Body, Expr, GetAttr, Literal, Name
from clusterwright.hcl.types import CollectionType, holds_kind
from clusterwright.hcl.values import Value, type_of
from clusterwright.hcl.walk import Reference, references, replace_references

HEADER = "# Written by Clusterwright. To change it, edit the blueprint and run `clusterwright create -w`.\n\n"
_ANY = Name("any")
# Terraform allows no variable of these names.
_RESERVED = {"count", "depends_on", "for_each", "lifecycle", "locals", "provider", "providers", "source", "version"}
_RESERVED |= {"_", "ignore_nested_deprecations"}


class TerraformGroup:
    def __init__(
        self, expansion: Expansion, group: Group, copies: ModuleCopies, sensitive: set[secrecy.Name], sandbox: bool
    ) -> None:
        self._expansion = expansion
        self._group = group
        self._copies = copies
        self._sensitive = sensitive
        self._sandbox = sandbox
        self._members = [expansion.instances[spec.id.value] for spec in group.modules]
        links = links_to_earlier_groups(self._members, expansion.instances)
        self._imports = {output_name(link.module, link.output): link for link in links}
        self._variables: dict[str, str] = {}  # Terraform's name for each that the code names
        self._localised: dict[int, tuple[Expr, Expr]] = {}  # by id; holding the original keeps that its own

    def files(self) -> Files:
        name = self._group.name.value
        self._localise(variable("labels"))
        configurations = {
            provider: {key: self._localise(code) for key, code in arguments.items()}
            for provider, arguments in self._expansion.provider_code[name].items()
        }
        bodies: dict[str, Body] = {
            "main.tf": (*self._backend(), *map(self._module, self._members), *self._moves()),
            "outputs.tf": _by_label(self._outputs()),
            "providers.tf": provider_blocks(configurations, self._members, self._sandbox),
            "versions.tf": (versions_block(self._group.providers or {}, self._members, self._sandbox),),
            "variables.tf": _by_label(self._declarations()),
        }
        files = {f"{name}/{file}": text_file(HEADER + format_body(body)) for file, body in bodies.items() if body}
        values = assignments({ours: self._expansion.values[theirs] for theirs, ours in self._variables.items()})
        return files | {f"{name}/terraform.tfvars": text_file(HEADER + format_body(values), PRIVATE)}

    def _backend(self) -> Body:
        if self._sandbox or self._group.backend is None:
            return ()
        configuration = assignments(self._expansion.backends[self._group.name.value])
        return (Block("terraform", (), (Block("backend", (self._group.backend.type.value,), configuration),)),)

    def _module(self, instance: Instance) -> Block:
        body: list[Attribute | BlankLine] = [Attribute("source", Literal(self._copies.for_terraform(instance)))]
        body.append(BlankLine())
        for name, setting in sorted(instance.settings.items()):
            code = setting.code
            if attached := built_in_file(setting):
                self._copies.files.setdefault(*attached)
                code = Literal(f"../{attached[0]}")
            body.append(Attribute(name, self._localise(code)))
        return Block("module", (instance.spec.id.value,), tuple(body))

    def _moves(self) -> Iterator[Block]:
        """A chain, so that state finds its way from whichever id it was last deployed with."""
        for spec in self._group.modules:
            for old, new in pairwise(GetAttr(Name("module"), each.value) for each in spec.ids):
                yield Block("moved", (), (Attribute("from", old), Attribute("to", new)))

    def _localise(self, code: Expr) -> Expr:
        """In this group's names, where an earlier group's output is a variable."""
        if isinstance(code, Literal):
            return code
        if id(code) not in self._localised:
            renamed = [found for found in references(code) if self._renamed(found)]
            self._localised[id(code)] = code, replace_references(code, self._renamed) if renamed else code
        return self._localised[id(code)][1]

    def _renamed(self, found: Reference) -> tuple[Expr, int] | None:
        name = found.attributes[0]
        if found.root == "var":
            ours = self._variables.get(name) or self._variables.setdefault(name, self._free(name))
            return None if ours == name else (variable(ours), 1)
        if self._expansion.instances[name].group != self._group.name.value:
            return variable(output_name(name, found.attributes[1])), 2
        return None

    def _free(self, wanted: str) -> str:
        name = wanted
        while name in _RESERVED or name in self._imports or (name != wanted and name in self._expansion.values):
            name += "_"
        return name

    def _declarations(self) -> Iterator[Block]:
        for theirs, ours in self._variables.items():
            kind = _type_of(self._expansion.values[theirs])
            yield _variable(ours, f"The blueprint's variable {theirs}.", kind, ("var", theirs) in self._sensitive)
        for name, link in self._imports.items():
            giver = self._expansion.instances[link.module]
            description = f"{link.module}.{link.output}, from the group {giver.group}."
            yield _variable(name, description, _ANY, self._is_sensitive(link.module, link.output))

    def _is_sensitive(self, module_id: str, output: str) -> bool:
        declared = self._expansion.instances[module_id].module.interface.outputs[output]
        return declared.sensitive or ("module", module_id, output) in self._sensitive

    def _outputs(self) -> Iterator[Block]:
        for spec, instance in zip(self._group.modules, self._members, strict=True):
            for (output, _), description, sensitive in spec.outputs:
                declared = instance.module.interface.outputs[output]
                body = (
                    Attribute("description", Literal(description or declared.description or f"From {spec.id.value}.")),
                    Attribute("value", module_output(spec.id.value, output)),
                    *_sensitivity(sensitive or self._is_sensitive(spec.id.value, output)),
                )
                yield Block("output", (output_name(spec.id.value, output),), body)


def assignments(values: Mapping[str, Value]) -> Body:
    return tuple(Attribute(name, to_expression(values[name])) for name in sorted(values))


def _by_label(blocks: Iterator[Block]) -> Body:
    return tuple(sorted(blocks, key=lambda block: block.labels))


def _variable(name: str, description: str, kind: Expr, sensitive: bool) -> Block:
    body = (
        Attribute("description", Literal(description)),
        Attribute("type", kind),
        *_sensitivity(sensitive),
    )
    return Block("variable", (name,), body)


def _sensitivity(sensitive: bool) -> Body:
    return (Attribute("sensitive", Literal(True)),) if sensitive else ()


def _type_of(value: Value) -> Expr:
    """`terraform.tfvars` can only spell tuples and objects, so a set, list or map has to be declared."""
    declared = type_of(value)
    if isinstance(value, str | int | Decimal):
        return Name(str(declared))
    if not holds_kind(declared, CollectionType) or '"' in str(declared):
        return _ANY
    from clusterwright.hcl.parser import parse_expression

    return parse_expression(str(declared))
