"""The checks that need no account."""

from collections.abc import Iterable, Iterator
from datetime import date

from clusterwright.checks import backends, cycles, modules, providers, rules, unused, validators
from clusterwright.checks.across.everything import modules_fit_together
from clusterwright.checks.cloud.offline import google_would_accept
from clusterwright.checks.manifests import manifests_can_be_read
from clusterwright.diagnostics import Diagnostic, Span
from clusterwright.preview.preview import Preview

_OF_PLACES = ("region", "zone", "zone-in-region")


def check(preview: Preview, today: date) -> Iterator[Diagnostic]:
    expansion = preview.expansion
    refused: Iterable[Diagnostic] = ()
    if preview.is_troubled:
        from clusterwright.checks import inside, settings

        yield from settings.values_fit_types(preview)
        yield from settings.attributes_are_known(preview)
        yield from inside.code_is_sound(preview)
        yield from inside.code_is_affordable(preview)
        refused = inside.conditions_hold(preview)
    yield from _one_report_for_each_mistake([*refused, *_what_would_be_made(preview)])
    yield from cycles.modules_can_be_ordered(expansion)
    yield from modules.needed_users_exist(expansion)
    yield from modules.none_is_deprecated(expansion, today)
    yield from backends.names_are_known(expansion.written)
    yield from providers.versions_are_supported(expansion.written)
    yield from validators.names_and_inputs_are_known(expansion.written)
    yield from validators.skipped_names_are_meant(expansion.written)
    if validators.is_on(expansion.written, "test_module_not_used"):
        yield from unused.each_use_gives_something(expansion)
    if validators.is_on(expansion.written, "test_deployment_variable_not_used"):
        yield from unused.each_variable_is_used(expansion)


def _what_would_be_made(preview: Preview) -> Iterator[Diagnostic]:
    yield from rules.rules_hold(preview)
    yield from manifests_can_be_read(preview)
    yield from google_would_accept(preview)
    yield from modules_fit_together(preview)


def _one_report_for_each_mistake(every: list[Diagnostic]) -> Iterator[Diagnostic]:
    """A wrong value reaches many resources, and each may object in other words, or at what it clashes with."""
    errors = [found for found in every if found.severity == "error"]
    misplaced = {found.span for found in errors if found.code in _OF_PLACES}
    blamed: dict[Span, set[Span]] = {}  # each with its related places
    for found in errors:
        related = {other.span for other in found.related}
        follows = found.span not in misplaced and not related.isdisjoint(misplaced)
        mirrors = any(found.span in blamed.get(other, ()) for other in related)
        if not (found.span in blamed or follows or mirrors):
            blamed[found.span] = related
            yield found
    yield from (found for found in every if found.severity == "warning" and found.span not in blamed)
