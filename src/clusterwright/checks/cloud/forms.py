"""Rules for one piece of text: names, links, labels, numbers and choices."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping

from clusterwright.checks.cloud.findings import Fault, TextRule, either, slip_of
from clusterwright.diagnostics import nearest
from clusterwright.expand.names import LABEL_RULE
from clusterwright.gcp import names
from clusterwright.gcp.labels import MOST_LABELS, is_label_key, is_label_value
from clusterwright.gcp.tables import row
from clusterwright.hcl.values import Value, is_null
from clusterwright.tuples import NamedTuple

_NAME_RULE = "lowercase letters, digits and `-`, with a letter first and no `-` last"
_MOST_LISTED = 8
# The provider does not check these fields, and the API may overlook the case of their letters.
_PASSED_ON = ("Scheduling.", "AttachedDisk.", "AccessConfig.", "Confidential", "Instance.tier", "DatabaseInstance.")


class MapRule(NamedTuple):
    """`faults` gives, with each fault, the key that has it and whether the key itself is wrong."""

    faults: Callable[[Mapping[str, Value]], Iterator[tuple[Fault, str, bool]]]


def matching(pattern: str, what: str, hint: str, code: str = "resource-name") -> TextRule:
    return lambda text: None if re.fullmatch(pattern, text) else Fault(code, f"`{text}` cannot be {what}", hint)


def name_of(what: str, least: int = 1, most: int = 63) -> TextRule:
    def rule(text: str) -> Fault | None:
        if not re.fullmatch(r"[a-z]([-a-z0-9]*[a-z0-9])?", text):
            return Fault("resource-name", f"`{text}` cannot be {what}", f"use {_NAME_RULE}")
        if not least <= len(text) <= most:
            hint = f"use from {least} to {most}"
            return Fault("resource-name", f"`{text}` cannot be {what}: it has {len(text)} characters", hint)
        return None

    return rule


def link_to(what: str, scope: str, collection: str) -> TextRule:
    """The provider takes a name, any tail of a link, or names joined by `/`."""

    def rule(text: str) -> Fault | None:
        steps = text.split("/")
        keywords = {"projects", "global", "regions", "zones"}.intersection(steps[:-1])
        if keywords and steps[-2] != collection:
            return Fault(
                "link", f"`{text}` is not a link to {what}", f"give projects/PROJECT/{scope}/{collection}/NAME"
            )
        if re.fullmatch(rf"{names.NAME}|\d+", steps[-1]):
            return None
        return Fault("resource-name", f"`{steps[-1]}` cannot be the name of {what}", f"use {_NAME_RULE}")

    return rule


def between(least: int, most: int, what: str) -> TextRule:
    def rule(text: str) -> Fault | None:
        if re.fullmatch(r"-?\d{1,18}", text) and least <= int(text) <= most:
            return None
        return Fault("out-of-range", f"{what} cannot be {text}", f"give a whole number from {least} to {most}")

    return rule


def one_of(field: str, what: str, grows: bool = False) -> TextRule:
    """`field` is a row of choices.csv. If Google keeps adding to it, only a near miss is refused."""

    def rule(text: str) -> Fault | None:
        values = (row("choices", field) or [""])[-1].split()
        if text not in values and text.upper() in values and field.startswith(_PASSED_ON):
            return Fault("choice", f"Google may not take `{text}` in lowercase", f"write `{text.upper()}`", "warning")
        return choice(text, values, what, grows)

    return rule


def choice(text: str, values: Collection[str], what: str, grows: bool) -> Fault | None:
    if text in values:
        return None
    usable = [value for value in values if "UNSPECIFIED" not in value]
    meant = nearest(text, usable)
    hint = f"did you mean `{meant}`?" if meant else f"use {either(usable[:_MOST_LISTED])}"
    if grows and re.fullmatch(r"[A-Z][A-Z0-9_]*", text) and not slip_of(text, usable):
        return Fault("choice", f"`{text}` is not {what} that we know of", hint, "warning")
    return Fault("choice", f"`{text}` is not {what}", hint)


def project(text: str) -> Fault | None:
    if re.fullmatch(names.PROJECT, text.removeprefix("projects/")):
        return None
    hint = "give the ID, not the name: `gcloud projects list` shows both"
    return Fault("resource-name", f"`{text}` cannot be a project's ID", hint)


def bucket(text: str) -> Fault | None:
    hint = "use 3 to 63 lowercase letters, digits, `-`, `_` and `.`, with a letter or digit at each end, and no `goog`"
    return None if names.is_bucket_name(text) else Fault("resource-name", f"`{text}` cannot be a bucket's name", hint)


def _label_faults(labels: Mapping[str, Value]) -> Iterator[tuple[Fault, str, bool]]:
    for key, value in labels.items():
        if not is_label_key(key):
            hint = f"start with a lowercase letter, and {LABEL_RULE}"
            yield Fault("label", f"`{key}` cannot be a label's key", hint), key, True
        elif isinstance(value, str) and not is_label_value(value):
            yield Fault("label", f"`{value}` cannot be a label's value", LABEL_RULE), key, False
    if len(labels) > MOST_LABELS:
        message = f"with our own there are {len(labels)} labels, and Google Cloud takes {MOST_LABELS}"
        last = next((key for key in reversed([*labels]) if not key.startswith("ghpc_")), "")
        yield Fault("label", message, "remove some"), last, True


def _metadata_faults(metadata: Mapping[str, Value]) -> Iterator[tuple[Fault, str, bool]]:
    for key, value in metadata.items():
        if not (is_null(value) or re.fullmatch(names.METADATA_KEY, key)):
            hint = "use at most 128 letters, digits, `-` and `_`"
            yield Fault("metadata", f"`{key}` cannot be a key of a VM's metadata", hint), key, True
        elif isinstance(value, str) and len(value.encode(errors="replace")) > 256 * 1024:
            hint = "put it in a bucket, as the runners of the startup-script module do"
            yield Fault("metadata", f"the metadata `{key}` is over Google's limit of 256 KiB", hint), key, False


LABELS = MapRule(_label_faults)
METADATA = MapRule(_metadata_faults)
