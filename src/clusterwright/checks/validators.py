"""The blueprint's `validators`: which there are, and which are switched on."""

from collections.abc import Iterator

from clusterwright.blueprint.model import Blueprint
from clusterwright.diagnostics import Diagnostic, listed, nearest, suggest

_REQUIRED_INPUTS = {
    "test_module_not_used": (),
    "test_deployment_variable_not_used": (),
    "test_project_exists": ("project_id",),
    "test_apis_enabled": ("project_id",),
    "test_gcsfuse_iam_role_exists": ("project_id",),
    "test_region_exists": ("project_id", "region"),
    "test_zone_exists": ("project_id", "zone"),
    "test_machine_type_in_zone": ("project_id", "zone"),
    "test_disk_type_in_zone": ("project_id", "zone"),
    "test_reservation_exists": ("project_id", "zone", "reservation_name"),
    "test_zone_in_region": ("project_id", "region", "zone"),
    "test_quota_availability": ("project_id",),
    "test_image_exists": (),
    "test_service_account_roles": (),
}
VALIDATOR_NAMES = tuple(_REQUIRED_INPUTS)
_OPTIONAL_INPUTS = {
    "test_machine_type_in_zone": ("machine_type",),
    "test_disk_type_in_zone": ("disk_type",),
    "test_quota_availability": ("region",),
}
# The codes of what Google Cloud refuses, which can be skipped as a validator can.
RULE_CODES = (
    *("region", "zone", "zone-in-region", "machine-type", "custom-machine", "not-offered", "gpu", "disk-type"),
    *("disk-size", "local-ssd", "machine-feature", "maintenance", "placement", "image", "retired-image", "capacity"),
    *("sql-tier", "resource-name", "link", "label", "metadata", "ip-address", "interface", "access", "choice"),
    "out-of-range",
)


def is_on(blueprint: Blueprint, name: str) -> bool:
    skipped = any(validator.skip and validator.name.value == name for validator in blueprint.validators)
    return blueprint.validation_level != "IGNORE" and not skipped


def skipped_names_are_meant(blueprint: Blueprint) -> Iterator[Diagnostic]:
    """A name that is near none of ours may be of a validator that Cluster Toolkit once had."""
    known = (*VALIDATOR_NAMES, *RULE_CODES)
    for validator in blueprint.validators if blueprint.validation_level != "IGNORE" else ():
        name, span = validator.name
        if validator.skip and name not in known and (meant := nearest(name, known)):
            message = f"there is no validator `{name}`, so nothing is skipped"
            yield Diagnostic("validator", message, span, f"did you mean `{meant}`?", "warning")


def names_and_inputs_are_known(blueprint: Blueprint) -> Iterator[Diagnostic]:
    for validator in blueprint.validators:
        name, span = validator.name
        if not name or not is_on(blueprint, name):
            continue
        faults = []
        if name not in _REQUIRED_INPUTS:
            hint = suggest(name, _REQUIRED_INPUTS, "remove it, or add `skip: true`")
            faults.append((f"there is no validator `{name}`", span, hint))
        else:
            known = _REQUIRED_INPUTS[name] + _OPTIONAL_INPUTS.get(name, ())
            takes = f"it takes {listed(known) or 'none'}"
            for key in validator.inputs.keys() - {*known}:
                faults.append((f"`{name}` has no input `{key}`", validator.inputs[key].key, suggest(key, known, takes)))
            for key, (_, node) in validator.inputs.items():
                if node.value is None or isinstance(node.value, list | dict):
                    faults.append((f"the input `{key}` must be a string", node.span, "write it as plain text"))
            if not faults and (missing := [key for key in _REQUIRED_INPUTS[name] if key not in validator.inputs]):
                hint = f"add `inputs: {{{missing[0]}: $(vars.{missing[0]})}}`"
                faults.append((f"`{name}` needs {listed(missing)}", span, hint))
        for fault in faults:
            yield Diagnostic("validator", *fault, "error" if blueprint.validation_level == "ERROR" else "warning")
