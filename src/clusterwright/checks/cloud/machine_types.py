"""Whether a machine type exists."""

import re

from clusterwright.checks.cloud.findings import Fault, either, unheard_of
from clusterwright.diagnostics import suggest
from clusterwright.gcp.custom_machines import CUSTOM_FAMILIES, MEMORY_STEP_MB, SHAPES
from clusterwright.gcp.machines import Machine, certain_machine, known_machines
from clusterwright.gcp.names import NAME


def machine_type(text: str) -> Fault | None:
    name = text.rpartition("/")[2]
    if machine := certain_machine(name):
        return _custom_fault(machine) if "custom" in name else None
    if "custom" in name:
        hint = "write a custom one as FAMILY-custom-VCPUS-MEGABYTES, such as n2-custom-6-12288"
    else:
        hint = _other_sizes(name) or suggest(name, known_machines(), "`gcloud compute machine-types list` shows them")
    if re.fullmatch(NAME, name):
        return unheard_of("machine-type", "machine type", name, hint)
    return Fault("machine-type", f"`{name}` cannot be a machine type", hint)


def _other_sizes(name: str) -> str | None:
    if not (parts := re.fullmatch(r"(\w+-[a-z]+-)(\d{1,9})(\D*)", name)):
        return None
    pattern = re.compile(rf"{re.escape(parts[1])}(\d+){re.escape(parts[3])}")
    sizes = sorted(int(found[1]) for known in known_machines() if (found := pattern.fullmatch(known)))
    if not sizes:
        return None
    closest = min(sizes, key=lambda size: abs(size - int(parts[2])))
    return f"did you mean `{parts[1]}{closest}{parts[3]}`? Its number can be {either(sizes)}"


def _custom_fault(machine: Machine) -> Fault | None:
    name, megabytes = machine.name, round(machine.memory_gib * 1024)
    if machine.family not in CUSTOM_FAMILIES:
        hint = f"custom types are known in the families {', '.join(CUSTOM_FAMILIES)}"
        return unheard_of("machine-type", "machine type", name, hint)
    if megabytes % MEMORY_STEP_MB:
        hint = f"use {megabytes + -megabytes % MEMORY_STEP_MB}"
        return Fault("custom-machine", f"the memory of `{name}` is not a multiple of {MEMORY_STEP_MB} MB", hint)
    if machine.shared_core or not (shapes := SHAPES.get(machine.family)):
        return None
    if machine.cpus not in shapes.cpus:
        return Fault("custom-machine", f"`{name}` cannot have {machine.cpus} vCPUs", f"use {shapes.cpus_in_words}")
    least, most = machine.cpus * shapes.least_mb, machine.cpus * shapes.most_mb
    if megabytes < least or (megabytes > most and not (shapes.extends and name.endswith("-ext"))):
        hint = f"give it from {least + -least % MEMORY_STEP_MB:.0f} to {most} MB"
        hint += ", or add `-ext` for more" if shapes.extends else ""
        return Fault("custom-machine", f"`{name}` cannot have {megabytes} MB with {machine.cpus} vCPUs", hint)
    return None
