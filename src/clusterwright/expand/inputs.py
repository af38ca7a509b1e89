"""Fills a module's inputs: from `settings`, else `use`, else a variable, else its id."""

from collections.abc import Collection, Iterator, Mapping

from clusterwright.blueprint.expressions import module_output, variable
from clusterwright.blueprint.model import Entries
from clusterwright.blueprint.tree import Node
from clusterwright.diagnostics import Diagnostic, Located, Report, Span, listed, nearest, suggest
from clusterwright.expand.catalogue import Catalogue, Member
from clusterwright.expand.expansion import Link, Origin
from clusterwright.expand.mentions import Mentions
from clusterwright.hcl.syntax import Call, TupleExpr
from clusterwright.modules.module import Interface
from clusterwright.modules.sources import shown
from clusterwright.tuples import NamedTuple

_NEVER_MISSING = ("deployment_name", "machine_configs")  # the one is reported by itself, the other filled later
_USUAL_VARIABLES = ("project_id", "region", "zone")


class Filled(NamedTuple):
    origin: Origin
    key: Span
    node: Node
    links: tuple[Link, ...] = ()


class InputFiller:
    def __init__(self, variables: Entries, catalogue: Catalogue, mentions: Mentions, report: Report) -> None:
        self._variables = variables
        self._catalogue = catalogue
        self._mentions = mentions
        self._report = report
        self._missing_variables: dict[str, list[Member]] = {}
        self._wanted: dict[int, tuple[dict[str, Filled | None], list[str]]] = {}  # by the id of an interface

    def fill(self, member: Member) -> tuple[dict[str, Filled], frozenset[str]]:
        """All that was written, even if the source is wrong, as expressions can be checked; and the doubtful inputs."""
        spec = member.spec
        filled = {}
        for name, (key, node) in spec.settings.items():
            links = () if isinstance(node.value, str) else tuple(self._mentions.links(node, member))
            filled[name] = Filled("settings", key, node, links)
        used, all_used_known = self._used(member)
        if member.module is None:
            return filled, frozenset()
        interface = member.module.interface
        meant = {self._report_unknown(name, member, interface) for name in filled if name not in interface.inputs}
        for name, offered in _offers(used, interface.inputs).items():
            if name not in filled:
                filled[name] = _wired(offered, interface.inputs[name].type)
        automatic, required = self._wants(interface)
        for name, given in automatic.items():
            if name not in filled:
                filled[name] = given or Filled("id", spec.ids[0].span, Node(*spec.ids[0]))
                if given:
                    self._mentions.used_variables.add(name)
        if not (all_used_known and spec.intact):
            settled = (name for name, given in filled.items() if given.origin != "use" and name not in meant)
            return filled, frozenset(interface.inputs.keys() - settled)
        if missing := [name for name in required if name not in filled and name not in meant]:
            self._report_missing(missing, member, filled)
        return filled, frozenset(name for name in meant if name and name not in spec.settings)

    def report_missing_variables(self, span: Span) -> None:
        """One error for each, however many modules need it."""
        for name, members in self._missing_variables.items():
            message = (
                f"the variable `{name}` is missing: {listed((m.spec.id.value for m in members), 3)} cannot do without"
            )
            if typed := nearest(name, self._variables.keys() - self._mentions.used_variables):
                self._mentions.used_variables.add(typed)
                self._report.error("missing-input", message, self._variables[typed].key, f"did you mean `{name}`?")
            else:
                message += f" (see {members[0].spec.id.span})"
                self._report.error("missing-input", message, span, f"add it to `vars`, or pass --vars {name}=VALUE")

    def _wants(self, interface: Interface) -> tuple[dict[str, Filled | None], list[str]]:
        """The inputs that fill themselves, from a variable or (None) from the module's id; and the required ones."""
        if id(interface) not in self._wanted:
            automatic: dict[str, Filled | None] = {}
            for name in interface.inputs:
                if entry := self._variables.get(name):
                    automatic[name] = Filled("vars", entry.key, Node(variable(name), entry.key))
                elif name == interface.metadata.inject_module_id:
                    automatic[name] = None
            required = [name for name, each in interface.inputs.items() if each.required and name not in _NEVER_MISSING]
            self._wanted[id(interface)] = automatic, required
        return self._wanted[id(interface)]

    def _used(self, member: Member) -> tuple[list[tuple[Member, Span]], bool]:
        found: dict[str, tuple[Member, Span]] = {}
        all_known = True
        for name, span in member.spec.use:
            if name in found:
                self._report.warning("duplicate-use", f"`{name}` is in `use` twice", span, "remove this one")
            elif target := self._mentions.reachable(name, span, member):
                found[name] = target, span
            else:
                all_known = False
        return list(found.values()), all_known

    def _report_unknown(self, name: str, member: Member, interface: Interface) -> str | None:
        """Returns the input that was probably meant."""
        module_id, key = member.spec.id.value, member.spec.settings[name].key
        if instead := interface.metadata.removed_inputs.get(name):
            self._report.error("removed-setting", f"`{module_id}` no longer has the setting `{name}`", key, instead)
            return None
        whole, dot, part = name.partition(".")
        hint = f"`clusterwright modules show {shown(member.source.value)}` lists its settings"
        if dot and whole in interface.inputs:
            meant, hint = whole, f"an object is set whole: write `{whole}:`, and `{part}:` indented below it"
        elif name in ("use", "outputs", "source", "id", "kind", "renamed_from"):
            meant, hint = name, f"indent `{name}` as far as `settings`"
        else:
            meant, hint = nearest(name, interface.inputs) or name, suggest(name, interface.inputs, hint)
        no_slip = meant not in interface.inputs and len(member.spec.settings.keys() - interface.inputs.keys()) > 1
        related = (Located("is this the right source?", member.spec.source.span),) * no_slip
        message = f"`{module_id}` has no setting `{name}`"
        self._report.append(Diagnostic("unknown-setting", message, key, hint, related=related))
        return meant

    def _report_missing(self, names: list[str], member: Member, filled: Mapping[str, Filled]) -> None:
        by_supplier: dict[str, list[str]] = {}
        module_id, span = member.spec.id
        for name in names:
            if name in _USUAL_VARIABLES:
                self._missing_variables.setdefault(name, []).append(member)
            else:
                by_supplier.setdefault(next(self._suppliers(name, member), ""), []).append(name)
        giving = {link.module for given in filled.values() for link in given.links}
        idle = tuple(Located(f"`{name}` gives it nothing", at) for name, at in member.spec.use if name not in giving)
        for supplier, wanted in by_supplier.items():
            hint = "give it in `settings`" if len(wanted) == 1 else "give them in `settings`"
            if supplier:
                use = ", ".join([*(used.value for used in member.spec.use), supplier])
                hint = f"`{supplier}` has that output: write `use: [{use}]`"
            elif typed := nearest(wanted[0], self._variables.keys() - self._mentions.used_variables):
                hint += f"; or is the variable `{typed}` meant to be `{wanted[0]}`?"
            message = f"`{module_id}` needs a value for {listed(wanted)}"
            self._report.append(Diagnostic("missing-input", message, span, hint, related=idle))

    def _suppliers(self, name: str, member: Member) -> Iterator[str]:
        for other in self._catalogue.offering.get(name, ()):
            if other is not member and other.rank <= member.rank:
                yield other.spec.id.value


def _offers(used: list[tuple[Member, Span]], inputs: Collection[str]) -> Mapping[str, list[Link]]:
    offers: dict[str, list[Link]] = {}
    for target, span in used:
        assert target.module
        for output in target.module.interface.outputs:
            if output in inputs and output != "labels":
                offers.setdefault(output, []).append(Link(target.spec.id.value, output, span))
    return offers


def _wired(links: list[Link], declared_type: str) -> Filled:
    first = links[0]
    if declared_type.partition("(")[0] != "list":
        return Filled("use", first.span, Node(module_output(first.module, first.output), first.span), (first,))
    # The last module comes first, as in Cluster Toolkit. `flatten` lets one give an object and another a list.
    items = TupleExpr(tuple(module_output(link.module, link.output) for link in reversed(links)))
    return Filled("use", first.span, Node(Call("flatten", (items,)), first.span), tuple(links))
