"""The names in a blueprint become folders, labels and Terraform identifiers, and each has its rule."""

import re

from clusterwright.blueprint.model import Blueprint, Entries, Group
from clusterwright.diagnostics import Located, Report, Span
from clusterwright.gcp.labels import is_label_value
from clusterwright.hcl.lexer import is_identifier

LABEL_RULE = "use at most 63 lowercase letters, digits, `_` and `-`"
IDENTIFIER_RULE = "start with a letter, then use letters, digits, `_` and `-`"
_GROUP_NAME = re.compile(r"\w([\w-]*\w)?", re.ASCII)
_LONGEST_FOLDER_NAME = 200  # leaves room in a file name for `_inputs.auto.tfvars`


def check_names(blueprint: Blueprint, report: Report) -> None:
    if not is_label_value(blueprint.name.value):
        message = f"`{blueprint.name.value}` cannot be a `blueprint_name`, which becomes a label"
        report.error("name", message, blueprint.name.span, LABEL_RULE)
    groups: dict[str, Span] = {}
    ids: dict[str, Span] = {}
    for group in blueprint.groups:
        _check_group(group, report)
        _check_unique(group.name, "group", groups, report)
        for module in group.modules:
            _check_id(module.id, report)
            _check_unique(module.id, "module", ids, report)
    _check_earlier_ids(blueprint, ids, report)


def check_keys(configuration: Entries, report: Report) -> None:
    """These are written as Terraform arguments."""
    for name, (span, _) in configuration.items():
        if not is_identifier(name):
            report.error("name", f"Terraform has no argument `{name}`", span, IDENTIFIER_RULE)


def _check_group(group: Group, report: Report) -> None:
    name, span = group.name
    if name == "_modules":
        report.error("name", "`_modules` is the folder of the built-in modules", span, "give the group another name")
    elif name and not (_GROUP_NAME.fullmatch(name) and len(name) <= _LONGEST_FOLDER_NAME):
        hint = f"use at most {_LONGEST_FOLDER_NAME} ASCII letters, digits, `_`, and `-` except at either end"
        report.error("name", f"`{name}` cannot be a group's name, which becomes a folder", span, hint)
    known = [module for module in group.modules if module.source.value]
    if len(known) > 1:
        for module in known:
            if module.kind == "packer":
                message = f"the Packer module `{module.id.value}` shares the group `{name}` with other modules"
                report.error("group-kind", message, module.id.span, "move it to a group of its own")


def _check_id(module_id: Located[str], report: Report) -> None:
    name, span = module_id
    if name == "vars":
        report.error("name", "`vars` is reserved for variables, as in $(vars.zone)", span, "choose another id")
    elif name and not is_identifier(name):
        report.error("name", f"Terraform cannot name a module `{name}`", span, IDENTIFIER_RULE)


def _check_earlier_ids(blueprint: Blueprint, ids: dict[str, Span], report: Report) -> None:
    """Resources go by id, so each id can stand for one module only."""
    claimed: dict[str, Span] = {}
    for earlier in (each for group in blueprint.groups for module in group.modules for each in module.renamed_from):
        name, span = earlier
        _check_id(earlier, report)
        if name in ids:
            message = f"`{name}` is still the id of a module, on line {ids[name].line}"
            report.error("renamed-from", message, span, "name the id that this module had, which no module may keep")
        elif name in claimed:
            message = f"`{name}` is already in a `renamed_from`, on line {claimed[name].line}"
            report.error("renamed-from", message, span, "only one module can take over its resources: remove one")
        claimed.setdefault(name, span)


def _check_unique(name: Located[str], what: str, seen: dict[str, Span], report: Report) -> None:
    if name.value in seen:
        message = f"duplicate {what} `{name.value}`: there is already one on line {seen[name.value].line}"
        report.error("duplicate-name", message, name.span, f"give each {what} its own name")
    elif name.value:
        seen[name.value] = name.span
