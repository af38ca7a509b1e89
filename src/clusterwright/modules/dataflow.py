"""Which of a Terraform module's inputs reach each of its outputs. JSON files and remote calls cannot be followed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from clusterwright.hcl.syntax import Attribute, Block, Body, Expr, GetAttr, Index, Literal, Name, Splat, SplatItem
from clusterwright.hcl.walk import descendants, references
from clusterwright.modules.files import read_files

if TYPE_CHECKING:
    from clusterwright.modules.blocks import Declared

Address = tuple[str, ...]
Flows = Mapping[str, set[str]]  # the inputs of each output


def inputs_behind_outputs(directory: Path) -> Flows:
    """For secrets: what cannot be followed passes everything on."""
    return _Follower(of_values=True).flows(directory)


def inputs_awaited_by_outputs(directory: Path) -> Flows:
    """For cycles: what cannot be followed waits for nothing, so a cycle found here is a real one."""
    return _Follower(of_values=False).flows(directory)


class _Follower:
    """Follows values, or the order in which Terraform works them out."""

    def __init__(self, of_values: bool) -> None:
        self._of_values = of_values
        self._known: dict[Path, Flows] = {}

    def flows(self, directory: Path) -> Flows:
        if directory not in self._known:
            self._known[directory] = {}  # for a module that calls itself
            self._known[directory] = self._read(directory)
        return self._known[directory]

    def _read(self, directory: Path) -> Flows:
        from clusterwright.modules.blocks import RESOURCES, read_blocks  # most runs follow no module

        files = read_files(directory, "terraform")
        blocks = read_blocks(files, "terraform", f"{directory}/")
        outputs = [block.labels[0] for block in blocks if block.type == "output"]
        if self._of_values and any(name.endswith(".json") for name in files):
            inputs = {block.labels[0] for block in blocks if block.type == "variable"}
            return dict.fromkeys(outputs, inputs)
        needs: dict[Address, set[Address]] = {}
        for block in blocks:
            if block.type == "locals":
                needs |= {("local", name): {*self._named(each.expression)} for name, each in block.arguments.items()}
            elif block.type == "module":
                needs |= self._call(block, directory)
            elif block.type in (*RESOURCES, "output"):
                nested = self._named_in(tuple(inner for inner, _ in block.nested))
                needs[block.address] = {*self._named_by(block, block.arguments), *nested}
        return {output: self._inputs_reached(("output", output), needs) for output in outputs}

    def _call(self, block: "Declared", directory: Path) -> dict[Address, set[Address]]:
        """For each of its outputs, and for the call as a whole."""
        from clusterwright.modules.reader import RELATIVE, module_source

        whole, source = block.address, module_source(block)
        flows = self.flows((directory / source).resolve()) if source.startswith(RELATIVE) else None
        needs = {
            (*whole, output): self._named_by(block, (*inputs, "count", "for_each", "depends_on"))
            for output, inputs in (flows or {}).items()
        }
        # Terraform has a call as a whole wait for each argument, even one that reaches no output.
        by_outputs = self._of_values and flows is not None
        return needs | {whole: {*needs} if by_outputs else self._named_by(block, block.arguments)}

    def _named_by(self, block: "Declared", arguments: Iterable[str]) -> set[Address]:
        return {
            address
            for name in arguments
            if name in block.arguments
            for address in self._named(block.arguments[name].expression)
            if not (self._of_values and name == "depends_on" and address[0] == "module" and len(address) == 2)
        }

    def _named_in(self, body: Body) -> Iterator[Address]:
        for item in body:
            if isinstance(item, Block):
                yield from self._named_in(item.body)
            elif isinstance(item, Attribute):
                yield from self._named(item.value)

    def _named(self, expr: Expr) -> Iterator[Address]:
        named = Counter(
            (found.root, *found.attributes[: 2 if found.root in ("data", "ephemeral", "module") else 1])
            for found in references(expr)
        )
        # A reference ends at an index, so each of these has been counted as one to the whole call.
        # Terraform does wait for the whole call, unless the index is written out.
        for part in descendants(expr):
            match part:
                case GetAttr(Index(GetAttr(Name("module"), call), key), output) | Splat(
                    GetAttr(Name("module"), call), GetAttr(SplatItem() as key, output)
                ) if self._of_values or isinstance(key, Literal):
                    named["module", call] -= 1
                    named["module", call, output] += 1
        return named.elements()

    def _inputs_reached(self, start: Address, needs: Mapping[Address, set[Address]]) -> set[str]:
        reached, pending = {start}, [start]
        while pending:
            address = pending.pop()
            if self._of_values and address not in needs:  # a remote call lists no outputs
                address = address[:2]
            fresh = needs.get(address, set()) - reached
            reached |= fresh
            pending += fresh
        return {address[-1] for address in reached if address[0] == "var"}
