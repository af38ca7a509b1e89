"""Keys and values of `node_conf` and `partition_conf` with which Slurm would not start, or would ignore."""

import re
from collections.abc import Iterator

from clusterwright.diagnostics import Diagnostic, Severity, nearest
from clusterwright.preview.parts import Part
from clusterwright.preview.preview import Preview
from clusterwright.tuples import NamedTuple


class _Form(NamedTuple):
    pattern: str
    description: str


_ANY = _Form(".*", "")
_COUNT = _Form(r"0*[1-9]\d*", "a whole number above 0")
_NUMBER = _Form(r"\d+k?|0x[\da-f]+|-1|INFINITE|UNLIMITED", "a whole number")
_FLAG = _Form("YES|NO|TRUE|FALSE|UP|DOWN|1|0", "YES or NO")
_TIME = _Form(r"(\d+-)?\d+(:\d+){0,2}|-1|INFINITE|UNLIMITED", "minutes, HOURS:MINUTES:SECONDS, DAYS-HOURS or UNLIMITED")
_SHARING = _Form(r"NO|EXCLUSIVE|(YES|FORCE)(:\d+)?", "NO, EXCLUSIVE, YES[:JOBS] or FORCE[:JOBS]")

# The keys are those of Slurm's manual, slurm.conf(5).
_KEYS = {
    "nodesets": {
        _COUNT: "Boards CoresPerSocket CPUs RealMemory SocketsPerBoard ThreadsPerCore",
        _NUMBER: "CoreSpecCount MemSpecLimit Procs RestrictedCoresPerGPU TmpDisk Weight",
        _ANY: "BcastAddr CpuBind CpuSpecList Feature Features Gres NodeAddr NodeHostname NodeName Parameters Port "
        "Reason Sockets State Topology TRESWeights",
    },
    "partitions": {
        _FLAG: "Default DisableRootJobs ExclusiveTopo ExclusiveUser Hidden LLN PowerDownOnIdle ReqResv RootOnly",
        _NUMBER: "DefCpuPerGPU DefMemPerCPU DefMemPerGPU DefMemPerNode GraceTime MaxCPUsPerNode MaxCPUsPerSocket "
        "MaxMemPerCPU MaxMemPerNode MaxNodes MinNodes Priority PriorityJobFactor PriorityTier ResumeTimeout "
        "SuspendTimeout",
        _TIME: "DefaultTime MaxTime",
        _SHARING: "OverSubscribe Shared",
        _ANY: "AllocNodes AllowAccounts AllowGroups AllowQos Alternate CpuBind DenyAccounts DenyQos Nodes "
        "OverTimeLimit PartitionName PreemptMode QOS SelectTypeParameters State SuspendTime Topology "
        "TRESBillingWeights",
    },
}


def slurm_takes_the_keys(preview: Preview) -> Iterator[Diagnostic]:
    for cluster in preview.facts("slurm_cluster"):
        for kind, attribute, noun in (("nodesets", "node_conf", "node"), ("partitions", "conf", "partition")):
            for each in cluster(kind):
                if entries := each[attribute].entries():
                    forms = {key: form for form, keys in _KEYS[kind].items() for key in keys.split()}
                    yield from _faults(entries, forms, noun)


def _faults(entries: dict[str, Part], forms: dict[str, _Form], noun: str) -> Iterator[Diagnostic]:
    in_any_case = {key.lower(): form for key, form in forms.items()}
    for key, value in entries.items():
        form = in_any_case.get(key.lower())
        if form is None and not value.is_null:
            meant = nearest(key, forms)
            severity: Severity = "error" if meant else "warning"
            message = f"`{key}` is not a key of a Slurm {noun}{'' if meant else ' that we know of'}"
            hint = f"did you mean `{meant}`?" if meant else "Slurm does not start with a key that its version lacks"
            yield Diagnostic("slurm-key", message, value.key_span, hint, severity)
        elif form and value.text and not re.fullmatch(form.pattern, value.text.strip('"'), re.I | re.S):
            message = f"Slurm does not take `{value.text}` for `{key}`"
            yield Diagnostic("slurm-value", message, value.span, f"give {form.description}")
