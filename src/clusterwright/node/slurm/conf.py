"""slurm.conf and the files that go with it, from a cluster and its layout. Nothing here touches a machine."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from . import hooks, hostlist, paths, topology
from .conf_text import fill, line, settings_in, without
from .config import Cluster
from .layout import Layout

HEADER = "# Written by Clusterwright, which replaces it at each deploy.\n"
_PARAMETERS = {
    "private_data": "PrivateData",
    "prolog_flags": "PrologFlags",
    "resume_rate": "ResumeRate",
    "resume_timeout": "ResumeTimeout",
    "scheduler_parameters": "SchedulerParameters",
    "slurmd_timeout": "SlurmdTimeout",
    "suspend_rate": "SuspendRate",
    "suspend_timeout": "SuspendTimeout",
    "switch_type": "SwitchType",
    "topology_param": "TopologyParam",
    "topology_plugin": "TopologyPlugin",
    "tree_width": "TreeWidth",
    "unkillable_step_timeout": "UnkillableStepTimeout",
}
_DEFAULTS = {
    "ResumeRate": "0",
    "SuspendRate": "0",
    "ResumeTimeout": "300",
    "SuspendTimeout": "300",
    "SlurmdTimeout": "300",
    "UnkillableStepTimeout": "300",
    "TreeWidth": "128",
}
_LIST_DEFAULTS = {
    "SchedulerParameters": "bf_continue,salloc_wait_nodes,ignore_prefer_validation",
    "LaunchParameters": "enable_nss_slurm,use_interactive_step",
}
_WITHOUT_CGROUPS = {
    "ProctrackType": "proctrack/linuxproc",
    "TaskPlugin": "task/none",
    "JobAcctGatherType": "jobacct_gather/linux",
    "AuthInfo": "cred_expire=10",  # a requeued job waits this long
}


def default_template(name: str) -> str:
    return (paths.FILES / f"{name}.conf.tpl").read_text()


def cluster_files(cluster: Cluster, layout: Layout, programs: PurePosixPath, sandbox: bool) -> dict[str, str]:
    """By their names in /etc/slurm. cloud.conf never sets a key that slurm.conf sets too."""
    template = fill("slurm_conf_tpl", cluster.templates["slurm"], default_template("slurm"), _placeholders(cluster))
    settings = _cloud_settings(cluster, layout, programs, settings_in(template), sandbox)
    rows = [row for row in without(template, settings).splitlines() if row.lower().split() != ["include", "cloud.conf"]]
    cgroup = (cluster.templates["cgroup"] or default_template("cgroup")).lstrip("\ufeff").splitlines()
    return {
        "slurm.conf": HEADER + "\n".join([*rows, "include cloud.conf\n"]),
        "cloud.conf": _cloud_conf(cluster, layout, settings),
        "gres.conf": _gres_conf(layout),
        "cgroup.conf": HEADER + "\n".join(["CgroupPlugin=disabled"] if sandbox else cgroup) + "\n",
        **topology.files(
            cluster, layout, settings.get("TopologyPlugin") or settings_in(template).get("topologyplugin")
        ),
        **hooks.files(cluster),
    }


def hybrid_files(cluster: Cluster, layout: Layout, programs: PurePosixPath) -> dict[str, str]:
    """The site's own nodes share slurm.conf, so this sets only what cloud nodes need and what the user asked for."""
    settings = {**_power_saving(cluster, programs), **_asked_for(cluster), **hooks.settings(cluster)}
    if not cluster.cloud_parameters.get("no_comma_params"):
        settings.update(_needed_lists(cluster, layout, sandbox=False))
    return {
        "cloud.conf": _cloud_conf(cluster, layout, settings),
        "cloud_gres.conf": _gres_conf(layout),
        **hooks.files(cluster),
    }


def _placeholders(cluster: Cluster) -> dict[str, object]:
    first, *others = cluster.controllers
    return {
        "name": cluster.name,
        "control_host": first.name,
        "control_addr": first.host,
        "control_host_port": cluster.port,
        "slurmctld_hosts": "\n".join(f"SlurmctldHost={each.name}({each.host})" for each in cluster.controllers),
        "accounting_storage_host": first.host,
        "accounting_storage_backup_host": f"AccountingStorageBackupHost={others[0].host}" if others else "",
        "auth_key": cluster.auth,
        "mpi_default": "none",
        "scripts": "/slurm/scripts",
        "slurmlog": paths.LOGS,
        "state_save": paths.STATE,
    }


def _cloud_settings(
    cluster: Cluster, layout: Layout, programs: PurePosixPath, template: Mapping[str, str], sandbox: bool
) -> dict[str, str]:
    """The template beats our defaults, and cloud_parameters beats the template."""
    defaults = {**_DEFAULTS, **topology.defaults(cluster, layout), "PrologSlurmctld": str(programs / "await-nodes")}
    if cluster.dynamic_nodesets:
        defaults["MaxNodeCount"] = "64000"
    if not cluster.cloud_parameters.get("no_comma_params"):
        defaults.update(_LIST_DEFAULTS)
    settings = {key: text for key, text in defaults.items() if key.lower() not in template}
    settings.update({**_power_saving(cluster, programs), **_asked_for(cluster), **hooks.settings(cluster)})
    if cluster.debug:
        settings.update(SlurmctldDebug="debug", SlurmdDebug="debug")
    for key, needed in _needed_lists(cluster, layout, sandbox).items():
        settings[key] = _joined(settings.get(key) or template.get(key.lower(), ""), needed)
    if sandbox:
        settings.update(_WITHOUT_CGROUPS)
        if flags := settings.get("PrologFlags") or template.get("prologflags"):  # these three need cgroups
            kept = [flag for flag in flags.split(",") if flag.lower() not in ("contain", "x11", "runinjob")]
            settings["PrologFlags"] = _joined(",".join(kept), "Alloc")
    return settings


def _asked_for(cluster: Cluster) -> dict[str, str]:
    given = {key: cluster.cloud_parameters.get(name) for name, key in _PARAMETERS.items()}
    texts = {key: ",".join(item) if isinstance(item, list) else item for key, item in given.items()}
    return {key: str(text) for key, text in texts.items() if text not in (None, "")}


def _power_saving(cluster: Cluster, programs: PurePosixPath) -> dict[str, str]:
    settings = {
        "ResumeProgram": str(programs / "resume"),
        "SuspendProgram": str(programs / "suspend"),
        "ResumeFailProgram": str(programs / "resume-fail"),
    }
    if static := [node for each in cluster.scaled.values() for node in cluster.node_names(each)[: each.static]]:
        settings["SuspendExcNodes"] = hostlist.compress(static)
    if joined := [name for name, each in cluster.partitions.items() if cluster.dynamic_nodesets.keys() & each.nodesets]:
        settings["SuspendExcParts"] = ",".join(joined)
    return settings


def _needed_lists(cluster: Cluster, layout: Layout, sandbox: bool) -> dict[str, str]:
    """Added to whatever the template lists."""
    needed = {"SlurmctldParameters": "enable_configless,idle_on_node_suspend"}
    if cluster.dynamic_nodesets or any(group.machine.gpus for group in layout.groups):
        needed["GresTypes"] = "gpu"
    if topology.slices_by_partition(cluster, layout):
        needed["JobSubmitPlugins"] = "lua"
    if cluster.debug:
        needed["DebugFlags"] = "Power"
    if sandbox:
        needed["SlurmdParameters"] = "config_overrides"
    return needed


def _joined(*lists: str) -> str:
    return ",".join(dict.fromkeys(item.strip() for text in lists for item in text.split(",") if item.strip()))


def _cloud_conf(cluster: Cluster, layout: Layout, settings: Mapping[str, str]) -> str:
    rows = [line({key: text}) for key, text in settings.items()]
    return HEADER + "\n".join([*rows, "", *_node_lines(cluster, layout)]) + "\n"


def _node_lines(cluster: Cluster, layout: Layout) -> Iterator[str]:
    members: dict[str, list[str]] = {}
    for group in layout.groups:
        members.setdefault(group.nodeset, []).extend(group.nodes)
        yield line({"NodeName": hostlist.compress(group.nodes), "State": "CLOUD", **group.machine.settings})
    for name, nodes in members.items():
        yield line({"NodeSet": name, "Nodes": hostlist.compress(nodes)})
    for name, feature in cluster.dynamic_nodesets.items():
        yield line({"NodeSet": name, "Feature": feature})
    known = members.keys() | cluster.dynamic_nodesets.keys()
    for name, settings in layout.partitions.items():
        row = {"PartitionName": name, **settings}
        if name in layout.retiring_partitions and "Nodes" in row:
            row["Nodes"] = ",".join(nodeset for nodeset in row["Nodes"].split(",") if nodeset in known)
        yield line(row)


def _gres_conf(layout: Layout) -> str:
    rows = []
    for group in (group for group in layout.groups if group.machine.gpus):
        count = group.machine.gpus
        row = {"NodeName": hostlist.compress(group.nodes), "Name": "gpu"}
        if f":{group.machine.gpu_type}:" in group.machine.settings.get("Gres", ""):
            row["Type"] = group.machine.gpu_type
        rows.append(line({**row, "File": f"/dev/nvidia[0-{count - 1}]" if count > 1 else "/dev/nvidia0"}) + "\n")
    return HEADER + "".join(rows)
