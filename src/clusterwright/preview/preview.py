"""What a first deployment of the blueprint would make."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from clusterwright.diagnostics import Span
from clusterwright.expand.expansion import Expansion
from clusterwright.hcl.convert import Path
from clusterwright.hcl.limits import MAX_STEPS_IN_MODULES, STEPS_PER_MODULE, Budget
from clusterwright.hcl.values import UNKNOWN, Value
from clusterwright.preview.frame import Frame, Site
from clusterwright.preview.layout import Address, BlockKind
from clusterwright.preview.parts import Part, Resource
from clusterwright.preview.providers import Providers, with_defaults
from clusterwright.preview.run import Run
from clusterwright.preview.sheet import Made
from clusterwright.preview.wiring import Wiring

if TYPE_CHECKING:  # only a mistake needs these
    from clusterwright.preview.following import Follower
    from clusterwright.preview.origins import Origin
    from clusterwright.preview.troubles import Troubles

UNREAD: Address = ("module",)
IN_JSON: Address = ("json",)
_ANY_TYPE = "*"


class Preview:
    def __init__(self, expansion: Expansion) -> None:
        self.expansion = expansion
        self.budget = Budget(MAX_STEPS_IN_MODULES + STEPS_PER_MODULE * len(expansion.instances))
        self.wiring = Wiring(Run(expansion.scope, expansion.shelf, self.budget), expansion)
        self._providers = Providers(expansion)
        # The blueprint's modules that have such a block in or below them.
        self._holders: dict[BlockKind, list[Frame]] = {}
        self._listed: dict[BlockKind, list[Resource]] = {}
        self._undecided = set() if expansion.complete else {_ANY_TYPE}
        self._unlisted: dict[str, list[Address]] = {}
        self._troubled: list[Frame] = []
        for module_id in expansion.instances:
            self._take_stock(module_id)

    @property
    def is_troubled(self) -> bool:
        return bool(self._troubled or self.wiring.report or self.wiring.strays)

    @cached_property
    def troubles(self) -> "Troubles":
        """What the modules' code refuses or cannot work out."""
        from clusterwright.preview.troubles import Troubles

        return Troubles(self._troubled)

    def resources(self, *types: str) -> Iterator[Resource]:
        """Of each type in turn, in the order of the blueprint's modules. Only those that would surely be made."""
        return self.blocks("resource", *types)

    def data(self, *types: str) -> Iterator[Resource]:
        return self.blocks("data", *types)

    def facts(self, *types: str) -> Iterator[Resource]:
        """The `fact` blocks of `facts.hcl` files."""
        return self.blocks("fact", *types)

    def blocks(self, mode: str, *types: str) -> Iterator[Resource]:
        for type in types:
            if (kind := (mode, type)) in self._holders:
                if kind not in self._listed:
                    self._listed[kind] = self._list(kind)
                yield from self._listed[kind]

    def resource_types(self) -> list[str]:
        return [type for mode, type in self._holders if mode == "resource"]

    def block_kinds(self) -> list[BlockKind]:
        return list(self._holders)

    def sees_all(self, *types: str) -> bool:
        """Whether no more of these can exist than are listed. Ask before calling something missing."""
        return self._undecided.isdisjoint((_ANY_TYPE, *types))

    def unlisted(self, module_id: str) -> list[Address]:
        """Its blocks that cannot be counted or read. `UNREAD` and `IN_JSON` stand for more than a block."""
        return self._unlisted.get(module_id, [])

    def setting(self, module_id: str, name: str) -> Part:
        """As the module receives it: converted, or the default. Unknown if it was reported as wrong."""
        frame = self.wiring.frames.get(module_id)
        if frame is None or name not in frame.layout.inputs:
            return self._part(module_id, None if frame else UNKNOWN, lambda *_: None)
        return self._part(module_id, frame.value(("var", name)), lambda f, path: f.variable(frame, name, path))

    def output(self, module_id: str, name: str) -> Part:
        frame = self.wiring.frames.get(module_id)
        if frame is None or name not in frame.layout.outputs:
            return self._part(module_id, None if frame else UNKNOWN, lambda *_: None)
        return self._part(module_id, frame.value(("output", name)), lambda f, path: f.output(frame, name, path))

    def origins(self, start: Callable[["Follower"], None]) -> "list[Origin]":
        from clusterwright.preview.following import Follower

        follower = Follower(self.wiring, self.expansion.written.variables)
        start(follower)
        return follower.found

    def _take_stock(self, module_id: str) -> None:
        top = self.wiring.frames.get(module_id)
        if top is None:
            self._leave_out(module_id, UNREAD)
            return
        for kind in top.sheet.kinds:
            self._holders.setdefault(kind, []).append(top)
        for frame in top.below(lambda sheet: sheet.is_troubled) if top.sheet.is_troubled else ():
            if not frame.layout.whole:
                self._leave_out(module_id, IN_JSON)
            troubles = [trouble for _, of_cell in sorted(frame.sheet.troubles.items()) for trouble in of_cell]
            for address in (trouble.subject for trouble in troubles if trouble.kind == "unlisted"):
                self._leave_out(module_id, address, _ANY_TYPE if address[0] == "module" else address[-2])
            if frame.layout.flawed or any(trouble.kind != "unlisted" for trouble in troubles):
                self._troubled.append(frame)

    def _leave_out(self, module_id: str, address: Address, type: str = _ANY_TYPE) -> None:
        self._undecided.add(type)
        self._unlisted.setdefault(module_id, []).append(address)

    def _list(self, kind: BlockKind) -> list[Resource]:
        found: list[Resource] = []
        for top in self._holders[kind]:
            for frame in top.below(lambda sheet: kind in sheet.kinds):
                for address in frame.layout.blocks.get(kind, ()):
                    if (made := frame.sheet.made.get(address)) and made.copies:
                        found += self._resources(frame, address, made)
        return found

    def _resources(self, frame: Frame, address: Address, made: Made) -> Iterator[Resource]:
        callers, caller = 1, frame.caller
        while caller:
            callers, caller = callers * caller.copy.stands_for, caller.frame.caller
        defaults = address[-2].startswith("google_") and self._providers.departures(frame, address)
        for copy, given in zip(made.copies, made.arguments, strict=True):
            site = Site(frame, address, copy)
            arguments = with_defaults(given, defaults) if defaults else given
            part = self._part(
                frame.module_id, arguments, partial(_follow_argument, site), partial(_argument_span, site)
            )
            yield Resource(address[-2], address[-1], frame.module_id, part, callers * copy.stands_for)

    def _part(
        self,
        module_id: str,
        value: Value,
        follow: Callable[["Follower", Path], None],
        in_code: Callable[[Path], Span | None] | None = None,
    ) -> Part:
        fallback = self.expansion.instances[module_id].spec.id.span
        return Part(value, lambda path: self.origins(lambda follower: follow(follower, path)), fallback, in_code)


def _argument_span(site: Site, path: Path) -> Span | None:
    from clusterwright.preview.places import place_of

    formula = site.arguments.get(str(path[0])) if path else None
    return place_of(site.frame, formula.place) if formula else None


def _follow_argument(site: Site, follower: "Follower", path: Path) -> None:
    for name, formula in site.arguments.items():
        if not path or path[0] == name:
            follower.formula(formula, site, path[1:])
