"""What a first deployment of the blueprint would make."""

from collections.abc import Callable, Iterator
from functools import partial

from clusterwright.diagnostics import Span, UserError
from clusterwright.expand.expansion import Expansion
from clusterwright.expand.ordering import order_and_cycles
from clusterwright.hcl.convert import Path
from clusterwright.hcl.limits import MAX_STEPS_IN_MODULES, STEPS_PER_MODULE, Budget
from clusterwright.hcl.values import Value
from clusterwright.preview.following import Follower
from clusterwright.preview.frame import UNKNOWN, Call, Frame, Run, Site
from clusterwright.preview.origins import Origin
from clusterwright.preview.parts import Part, Resource
from clusterwright.preview.places import place_of
from clusterwright.preview.program import Address, Block
from clusterwright.preview.providers import Providers, with_defaults
from clusterwright.preview.wiring import Settings, Wiring

UNREAD: Address = ("module",)
IN_JSON: Address = ("json",)
_ANY_TYPE = "*"


class Preview:
    def __init__(self, expansion: Expansion) -> None:
        self.expansion = expansion
        self.run = Run(expansion.scope, Budget(MAX_STEPS_IN_MODULES + STEPS_PER_MODULE * len(expansion.instances)))
        self.wiring = Wiring(self.run, expansion.values)
        self._blocks: dict[tuple[str, str], list[tuple[Frame, Address]]] = {}
        self._undecided = set() if expansion.complete else {_ANY_TYPE}
        self._unlisted: dict[str, list[Address]] = {}
        self._providers = Providers(expansion)
        self._open_frames()
        frames, instances = self.wiring.frames, expansion.instances
        # In the order of need, so that a long chain of modules is not a deep one of calls.
        order, cycles = order_and_cycles({key: [link.module for link in instances[key].links] for key in frames})
        below = {key: self._work_out(frames[key]) for key in (*order, *(key for cycle in cycles for key in cycle))}
        for frame in (frame for module_id in frames for frame in below[module_id]):
            self._list_blocks(frame)

    def resources(self, *types: str) -> Iterator[Resource]:
        """Of each type in turn, in the order of the blueprint's modules. Only those that would surely be made."""
        return self._copies("resource", types)

    def data(self, *types: str) -> Iterator[Resource]:
        return self._copies("data", types)

    def facts(self, *types: str) -> Iterator[Resource]:
        """The `fact` blocks of `facts.hcl` files."""
        return self._copies("fact", types)

    def resource_types(self) -> list[str]:
        return [type for mode, type in self._blocks if mode == "resource"]

    def sees_all(self, *types: str) -> bool:
        """Whether no more of these can exist than are listed. Ask before calling something missing."""
        return self._undecided.isdisjoint((_ANY_TYPE, *types))

    def unlisted(self, module_id: str) -> list[Address]:
        """Its blocks that cannot be counted or read. `UNREAD` and `IN_JSON` stand for more than a block."""
        return self._unlisted.get(module_id, [])

    def setting(self, module_id: str, name: str) -> Part:
        """As the module receives it: converted, or the default. Unknown if it was reported as wrong."""
        frame = self.wiring.frames.get(module_id)
        if frame is None or name not in frame.program.variables:
            return self._part(module_id, None if frame else UNKNOWN, lambda *_: None)
        return self._part(module_id, frame.value(("var", name)), lambda f, path: f.variable(frame, name, path))

    def output(self, module_id: str, name: str) -> Part:
        frame = self.wiring.frames.get(module_id)
        if frame is None or name not in frame.program.outputs:
            return self._part(module_id, None if frame else UNKNOWN, lambda *_: None)
        return self._part(module_id, frame.value(("output", name)), lambda f, path: f.output(frame, name, path))

    def origins(self, start: Callable[[Follower], None]) -> list[Origin]:
        follower = Follower(self.wiring, self.expansion.written.variables)
        start(follower)
        return follower.found

    def _open_frames(self) -> None:
        for module_id, instance in self.expansion.instances.items():
            try:
                frame = Frame(
                    self.run, module_id, instance.module, instance.module.directory, Settings(self.wiring, instance)
                )
            except UserError as error:
                self.wiring.report.error("module-code", error.message, instance.spec.source.span, error.hint)
                self._leave_out(module_id, UNREAD)
            else:
                self.wiring.frames[module_id] = frame

    def _work_out(self, frame: Frame) -> list[Frame]:
        try:
            return list(frame.work_out_everything())
        except RecursionError:  # a chain of hundreds of locals: Terraform can follow it
            self._leave_out(frame.module_id, UNREAD)
            return []

    def _list_blocks(self, frame: Frame) -> None:
        if not frame.program.whole:
            self._leave_out(frame.module_id, IN_JSON)
        for address in frame.program.blocks:
            if address[0] == "module":
                if frame.callees(address) is None:
                    self._leave_out(frame.module_id, address)
            elif frame.copies(address) is None or address in frame.refused:
                self._leave_out(frame.module_id, address, address[-2])
            else:
                mode = address[0] if len(address) == 3 else "resource"
                self._blocks.setdefault((mode, address[-2]), []).append((frame, address))

    def _leave_out(self, module_id: str, address: Address, type: str = _ANY_TYPE) -> None:
        self._undecided.add(type)
        self._unlisted.setdefault(module_id, []).append(address)

    def _copies(self, mode: str, types: tuple[str, ...]) -> Iterator[Resource]:
        for frame, address in (each for type in types for each in self._blocks.get((mode, type), ())):
            callers, caller = 1, frame.caller
            while isinstance(caller, Call):
                callers, caller = callers * caller.site.copy.stands_for, caller.site.frame.caller
            block = frame.program.blocks[address]
            defaults = address[-2].startswith("google_") and self._providers.departures(frame, block)
            for copy, given in zip(frame.copies(address) or (), frame.arguments(address), strict=False):
                arguments = with_defaults(given, defaults) if defaults else given
                follow = partial(_follow_argument, Site(frame, block, copy))
                part = self._part(frame.module_id, arguments, follow, partial(_argument_span, frame, block))
                yield Resource(address[-2], address[-1], frame.module_id, part, callers * copy.stands_for)

    def _part(
        self,
        module_id: str,
        value: Value,
        follow: Callable[[Follower, Path], None],
        in_code: Callable[[Path], Span | None] | None = None,
    ) -> Part:
        fallback = self.expansion.instances[module_id].spec.id.span
        return Part(value, lambda path: self.origins(lambda follower: follow(follower, path)), fallback, in_code)


def _argument_span(frame: Frame, block: Block, path: Path) -> Span | None:
    formula = block.arguments.get(str(path[0])) if path else None
    return place_of(frame, formula.place) if formula else None


def _follow_argument(site: Site, follower: Follower, path: Path) -> None:
    assert site.block
    for name, formula in site.block.arguments.items():
        if not path or path[0] == name:
            follower.formula(formula, site, path[1:])
