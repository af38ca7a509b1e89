"""Which module describes each set of VMs. For nodes and login VMs that is not the controller, which makes them.

A module can claim a set with `fact "describes" "NAME" { subject = ... }`. Otherwise the machine type is traced back,
which takes longer the more sets the controller has.
"""

from collections import Counter
from functools import lru_cache

from clusterwright.preview.machines import VmSet, vm_sets
from clusterwright.preview.parts import Part
from clusterwright.preview.preview import Preview


@lru_cache(maxsize=1)
def owned_vm_sets(preview: Preview) -> tuple[tuple[str, VmSet], ...]:
    claims: dict[str | None, list[str]] = {}
    for fact in preview.facts("describes"):
        claims.setdefault(fact("subject").text, []).append(fact.module_id)
    namesakes = Counter(vms.subject for vms in vm_sets(preview))

    def owner(vms: VmSet) -> str:
        if not vms.hardware.described("subject").text:
            return vms.module_id
        if len(claims.get(vms.subject, ())) == namesakes[vms.subject] == 1:
            return claims[vms.subject][0]
        return set_in(vms.hardware.machine_type if vms.tpu.is_null else vms.tpu, vms.module_id)

    return tuple((owner(vms), vms) for vms in vm_sets(preview))


def set_in(value: Part, user: str) -> str:
    """The first of the modules that handed the value on to `user`."""
    return [user, *(origin.name for origin in value.origins() if origin.direct and origin.kind == "wiring")][-1]
