"""A provider's version constraint must be readable, and for Google's must admit a version that we support."""

import operator
import re
from collections.abc import Iterator

from clusterwright.blueprint.model import Blueprint
from clusterwright.diagnostics import Diagnostic
from clusterwright.expand.providers import BETA
from clusterwright.tuples import NamedTuple

GOOGLE_VERSIONS = ">= 7.33.0, < 8.0.0"  # what every built-in module accepts
_TERM = r"(?a)\s*(=|!=|>=|<=|>|<|~>|)\s*(\d{1,9}(?:\.\d{1,9}){0,2})(?:[-+][\w.+-]+)?\s*"
_COMPARISONS = {"": operator.eq, "=": operator.eq, "!=": operator.ne, ">": operator.gt, "<": operator.lt}
_COMPARISONS |= {">=": operator.ge, "<=": operator.le}

Version = tuple[int, ...]


class _Term(NamedTuple):
    comparison: str
    written: Version

    @property
    def version(self) -> Version:
        return (*self.written, 0, 0)[:3]

    def admits(self, version: Version) -> bool:
        if self.comparison != "~>":
            return bool(_COMPARISONS[self.comparison](version, self.version))
        fixed = max(1, len(self.written) - 1)
        return version >= self.version and version[:fixed] == self.version[:fixed]


def versions_are_supported(blueprint: Blueprint) -> Iterator[Diagnostic]:
    for providers in filter(None, [blueprint.providers, *(group.providers for group in blueprint.groups)]):
        for name, provider in providers.items():
            constraint, span = provider.version
            if not constraint:
                continue
            terms = _terms(constraint)
            if terms is None:
                hint = "write one such as `>= 7.33, < 8` or `~> 7.0`"
                yield Diagnostic("provider-version", f"`{constraint}` is not a version constraint", span, hint)
            elif name in ("google", BETA) and not _satisfiable([*terms, *(_terms(GOOGLE_VERSIONS) or ())]):
                message = f"some built-in modules need `{name}` {GOOGLE_VERSIONS}, which `{constraint}` rules out"
                hint = "widen it, or remove `terraform_providers`; the sandbox ignores it"
                yield Diagnostic("provider-version", message, span, hint, "warning")


def _terms(constraint: str) -> list[_Term] | None:
    found = [re.fullmatch(_TERM, term) for term in constraint.split(",")]
    return [_Term(term[1], tuple(map(int, term[2].split(".")))) for term in found if term] if all(found) else None


def _satisfiable(terms: list[_Term]) -> bool:
    """If any version does, then so does a bound or the one just after a bound."""
    candidates = ((*term.version[:2], term.version[2] + step) for term in terms for step in (0, 1))
    return any(all(term.admits(version) for term in terms) for version in candidates)
