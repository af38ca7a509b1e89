"""What else a machine type allows: maintenance, network cards, threads, processors and confidential computing."""

from collections.abc import Iterator

from clusterwright.checks.cloud.findings import Fault, Finding
from clusterwright.diagnostics import suggest
from clusterwright.gcp.machines import Machine
from clusterwright.preview.machines import Hardware
from clusterwright.preview.parts import Part

_PLATFORMS = (
    *(f"Intel {name}" for name in ("Sandy Bridge", "Ivy Bridge", "Haswell", "Broadwell", "Skylake", "Cascade Lake")),
    *(f"Intel {name}" for name in ("Ice Lake", "Sapphire Rapids", "Emerald Rapids", "Granite Rapids")),
    *("AMD Rome", "AMD Milan", "AMD Genoa", "AMD Turin", "Ampere Altra", "Google Axion"),
)
_CONFIDENTIAL_PROCESSORS = {"SEV": "AMD", "SEV_SNP": "AMD", "TDX": "Intel"}
_RDMA_MACHINES = {"IRDMA": ("h4d",), "MRDMA": ("a3-ultragpu", "a4", "a4x")}


def cpu_platform(text: str) -> Fault | None:
    if text.lower() in ("automatic", *map(str.lower, _PLATFORMS)):
        return None
    meant = next((name for name in _PLATFORMS if name.lower().endswith(text.lower())), text)
    hint = suggest(meant, _PLATFORMS, "write its maker and its name, such as `Intel Ice Lake`")
    return Fault("machine-feature", f"`{text}` is not a CPU platform that we know of", hint, "warning")


def features_suit_machine(vm: Hardware, machine: Machine) -> Iterator[Finding]:
    yield from _scheduling(vm, machine)
    for rule in (_network, _processor):
        for part, message, hint in rule(vm, machine):
            yield Fault("machine-feature", f"{machine.name} {message}", hint).at(part, vm.machine_type)


def _scheduling(vm: Hardware, machine: Machine) -> Iterator[Finding]:
    scheduling, spot = vm.resource("scheduling", 0), vm.spot
    policy, restart = scheduling["on_host_maintenance"], scheduling["automatic_restart"]
    if policy.text == "MIGRATE" and (spot.flag or vm.gpus or not machine.can_migrate):
        what = "a Spot VM" if spot.flag else "a VM with GPUs" if vm.gpus else machine.name
        yield Fault("maintenance", f"Google cannot migrate {what}", "use TERMINATE").at(policy)
    elif policy.text == "TERMINATE" and machine.family == "e2" and spot.flag is False and not _must_terminate(vm):
        message = f"{machine.name} can have the maintenance policy TERMINATE only as a Spot VM"
        yield Fault("maintenance", message, "use MIGRATE, or another family").at(policy, vm.machine_type)
    # The provider's default is to restart.
    if spot.flag and (restart.flag or (restart.is_null and scheduling["preemptible"].flag)):
        yield Fault("maintenance", "Google does not restart a Spot VM", "make automatic_restart false").at(
            restart, spot
        )


def _must_terminate(vm: Hardware) -> bool:
    """For the sake of something that E2 lacks, which is then the mistake to report."""
    return bool(vm.gpus or vm.resource("resource_policies").value or vm.resource("confidential_instance_config").value)


def _network(vm: Hardware, machine: Machine) -> Iterator[tuple[Part, str, str]]:
    for nic in vm.interfaces:
        kind = nic.nic_type.text or ""
        if kind == "VIRTIO_NET" and machine.needs_gvnic:
            yield nic.nic_type, "cannot have a VirtIO interface", "use GVNIC"
        elif (homes := _RDMA_MACHINES.get(kind)) and machine.family not in homes and machine.series not in homes:
            yield nic.nic_type, f"cannot have an {kind} interface", f"that is for {', '.join(homes)}"
    tier = vm.resource("network_performance_config", 0, "total_egress_bandwidth_tier")
    if tier.text != "TIER_1":
        return
    if machine.lacks_tier_1:
        yield tier, "has no Tier 1 networking", "leave it off, or use a family such as N2, C2D or C3"
    elif machine.too_small_for_tier_1:
        yield (
            tier,
            "is too small for Tier 1 networking",
            f"leave it off, or use {machine.cpus_for_tier_1} vCPUs or more",
        )
    elif not machine.needs_gvnic:
        for nic in vm.interfaces:
            if nic.nic_type.is_null or nic.nic_type.text == "VIRTIO_NET":
                yield nic.nic_type, "needs gVNIC for Tier 1 networking", "make each nic_type GVNIC"


def _processor(vm: Hardware, machine: Machine) -> Iterator[tuple[Part, str, str]]:
    threads, platform = vm.resource("advanced_machine_features", 0, "threads_per_core"), vm.resource("min_cpu_platform")
    if threads.number and not machine.can_set_threads:
        yield threads, "does not let its threads per core be set", "remove threads_per_core"
    if platform.text in _PLATFORMS:
        maker = platform.text.partition(" ")[0]
        if machine.family == "e2":
            yield platform, "cannot have a minimum CPU platform", "remove it, or use N2"
        elif machine.processor != (maker if maker in ("Intel", "AMD") else "Arm"):
            yield (
                platform,
                f"does not run on {platform.text}",
                f"name one of its {machine.processor} platforms, or none",
            )
    confidential = vm.resource("confidential_instance_config", 0)
    kind, enabled = confidential["confidential_instance_type"], confidential["enable_confidential_compute"]
    if (kind.text or enabled.flag) and machine.cannot_be_confidential:
        yield kind if kind.text else enabled, "cannot be a Confidential VM", "use a family such as N2D, C2D, C3D or C3"
    elif _CONFIDENTIAL_PROCESSORS.get(kind.text or "", machine.processor) != machine.processor:
        yield kind, f"has no {kind.text}", "AMD's machines have SEV, and Intel's TDX"
