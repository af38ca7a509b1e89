"""The blueprint's modules by id, each with what its source turned out to be."""

import re
from collections import defaultdict

from clusterwright.blueprint.model import Blueprint, ModuleSpec
from clusterwright.diagnostics import Located, Report, UserError
from clusterwright.modules.finder import ModuleFinder
from clusterwright.modules.module import Module
from clusterwright.modules.sources import is_builtin
from clusterwright.tuples import NamedTuple

_CLUSTER_TOOLKIT = r"(?i)github\.com[/:]GoogleCloudPlatform/(cluster|hpc)-toolkit(\.git)?/?$"


class Member(NamedTuple):
    spec: ModuleSpec
    group: str
    rank: int  # of its group
    source: Located[str]  # as the expanded blueprint shows it
    module: Module | None  # None if it was reported as wrong


class Catalogue:
    def __init__(self, blueprint: Blueprint, finder: ModuleFinder, report: Report) -> None:
        url = _fork_url(blueprint, report)
        self.groups = [
            [_member(spec, group.name.value, rank, url, finder, report) for spec in group.modules]
            for rank, group in enumerate(blueprint.groups)
        ]
        self.by_id: dict[str, Member] = {}
        self.offering: dict[str, list[Member]] = defaultdict(list)  # by the name of an output
        self.ambiguous: set[str] = set()  # ids reported as duplicates
        self.complete = blueprint.intact
        for member in (member for group in self.groups for member in group):
            if self.by_id.setdefault(member.spec.id.value, member) is not member:
                self.ambiguous.add(member.spec.id.value)
            self.complete &= member.module is not None and member.spec.intact and not self.ambiguous
            for output in member.module.interface.outputs if member.module else ():
                self.offering[output].append(member)


def _fork_url(blueprint: Blueprint, report: Report) -> str | None:
    """A pattern for where built-in sources are fetched from, if not from our library."""
    url, version = blueprint.modules_url, blueprint.modules_version
    if url is None or version is None:
        return None
    if not re.search(_CLUSTER_TOOLKIT, url.value):
        return f"{url.value.rstrip('/')}//\0?ref={version.value}&depth=1"
    message = f"Clusterwright's built-in modules are used in place of Cluster Toolkit {version.value}"
    hint = "remove `toolkit_modules_url` and `toolkit_modules_version`; a `source` that is a URL is always fetched"
    report.warning("toolkit-modules", message, url.span, hint)
    return None


def _member(spec: ModuleSpec, group: str, rank: int, url: str | None, finder: ModuleFinder, report: Report) -> Member:
    source, span = spec.source
    if url and is_builtin(source):
        source = url.replace("\0", source)
    module = None
    try:
        module = finder.find(source, spec.kind) if source else None
    except UserError as error:
        report.error("source", error.message, span, error.hint)
    if module and module.warning:
        report.warning("source", module.warning, span, f"write `source: {module.source}`")
    return Member(spec, group, rank, Located(source, span), module)
