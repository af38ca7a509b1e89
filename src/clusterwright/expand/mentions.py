"""Checks each variable and module that an expression or a `use` names, and remembers what was named."""

from collections.abc import Container, Iterator
from functools import cached_property

from clusterwright.blueprint.expressions import SHELL_HINT, UNREADABLE
from clusterwright.blueprint.model import Blueprint
from clusterwright.blueprint.positions import span_within
from clusterwright.blueprint.tree import Node, expressions
from clusterwright.diagnostics import Diagnostic, Located, Report, Span, listed, nearest, suggest
from clusterwright.expand.catalogue import Catalogue, Member
from clusterwright.expand.expansion import Link
from clusterwright.hcl.values import Unknown, Value
from clusterwright.hcl.walk import Reference, references


class Mentions:
    def __init__(self, blueprint: Blueprint, catalogue: Catalogue, values: dict[str, Value], report: Report) -> None:
        self._values = values
        self._blueprint = blueprint
        self._catalogue = catalogue
        self._report = report
        self._variables = dict.fromkeys([*blueprint.variables, "labels", "deployment_name"])
        self.used_variables: set[str] = set()
        self.complete = True

    def variables_only(self, node: Node, where: str) -> list[str]:
        """The variables that a value names, in a place where it may name nothing else."""
        names = []
        for holder, reference in self._references(node):
            if reference.root == "var":
                names.append(self._variable(holder, reference))
            else:
                name = reference.attributes[0]
                hint = "move it to the `settings` of the module that needs it"
                if name not in self._catalogue.by_id:
                    hint = self._variable_meant(name, reference) or SHELL_HINT
                message = f"{where} cannot name a module's output, and `{name}` is not `vars`"
                self._report.error("misplaced-output", message, _span(holder, reference), hint)
        return names

    def links(self, node: Node, user: Member) -> Iterator[Link]:
        """The outputs that a setting names and may name."""
        for holder, reference in self._references(node):
            if reference.root == "var":
                self._variable(holder, reference)
                continue
            (name, output), span = reference.attributes[:2], _span(holder, reference)
            target = self.reachable(name, span, user, self._variable_meant(name, reference))
            if target and self.has_output(target, output, span):
                yield Link(name, output, span)

    def reachable(self, name: str, span: Span, user: Member, hint: str | None = None) -> Member | None:
        """The module of this id, if `user` may take its outputs and they are known."""
        target = self._catalogue.by_id.get(name)
        if target is None:
            if self._blueprint.intact:
                self._report.append(self._unknown_module(name, span, user, hint))
        elif name in self._catalogue.ambiguous:
            pass
        elif target.spec.kind == "packer":
            hint = "name the image that it builds by its family, through a variable that both share"
            self._report.error("packer-output", f"`{name}` is a Packer module, which has no outputs", span, hint)
        elif target.rank > user.rank:
            message = f"`{name}` is in the later group `{target.group}`, which is deployed after `{user.group}`"
            self._report.error("group-order", message, span, f"move `{name}` to this group or an earlier one")
        elif target.module:
            return target
        self.complete = False
        return None

    def has_output(self, target: Member, output: str, span: Span) -> bool:
        assert target.module
        outputs = target.module.interface.outputs
        if output not in outputs:
            known = f"its outputs are {listed(sorted(outputs))}" if outputs else "it has no outputs"
            hint = _subtraction(output, outputs) or suggest(output, outputs, known)
            self._report.error("unknown-output", f"`{target.spec.id.value}` has no output `{output}`", span, hint)
        return output in outputs

    @cached_property
    def _in_some_use(self) -> set[str]:
        return {used.value for member in self._catalogue.by_id.values() for used in member.spec.use}

    def _unknown_module(self, name: str, span: Span, user: Member, hint: str | None) -> Diagnostic:
        others = [other for other in self._catalogue.by_id if other != user.spec.id.value]
        related = []
        if not hint and (meant := nearest(name, sorted(others, key=self._in_some_use.__contains__))):
            hint = f"did you mean `{meant}`?"
            related.append(Located("unless this id is the misspelt one", self._catalogue.by_id[meant].spec.id.span))
        hint = hint or (f"the other ids are {listed(others)}" if others else SHELL_HINT)
        message = f"unknown id: there is no module `{name}`"
        return Diagnostic("unknown-module", message, span, hint, related=tuple(related))

    def _references(self, node: Node) -> Iterator[tuple[Node, Reference]]:
        for holder, expr in expressions(node):
            for reference in references(expr):
                if reference.root == UNREADABLE.name:
                    self.complete = False
                else:
                    yield holder, reference

    def _variable(self, holder: Node, reference: Reference) -> str:
        name = reference.attributes[0]
        self.used_variables.add(name)
        if name not in self._variables:
            self._values[name] = Unknown()  # so that evaluating it reports nothing more
            self.used_variables.update({name.partition("-")[0], nearest(name, self._variables) or name})
            hint = _subtraction(name, self._variables)
            hint = hint or suggest(name, self._variables, f"add it to `vars`, or pass --vars {name}=VALUE")
            if self._blueprint.variables_readable:
                self._report.error("unknown-variable", f"there is no variable `{name}`", _span(holder, reference), hint)
        return name

    def _variable_meant(self, root: str, reference: Reference) -> str | None:
        name = reference.attributes[1]
        if root in self._catalogue.by_id or not nearest(root, ["vars"]):
            return None
        self.used_variables.add(name)
        return f"did you mean `vars.{name}`?"


def _span(holder: Node, reference: Reference) -> Span:
    return span_within(holder, reference.start, reference.end)


def _subtraction(name: str, known: Container[str]) -> str | None:
    left, _, right = name.rpartition("-")
    return f"a name may hold `-`; to subtract, write `{left} - {right}` with spaces" if left in known else None
