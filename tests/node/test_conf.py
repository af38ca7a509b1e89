from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st
from slurm_config import C2_60, cluster, layout_of, nodeset, partition, tpu_nodeset

from clusterwright.node.slurm.accounting import Database, slurmdbd_conf
from clusterwright.node.slurm.conf import cluster_files
from clusterwright.node.slurm.conf_text import settings_in
from clusterwright.node.slurm.layout import carry_over, read_layout
from clusterwright.node.system import Failure

L4 = [{"guestAcceleratorType": "nvidia-l4", "guestAcceleratorCount": 2}]


def files(template=None, facts=C2_60, sandbox=False, **changes):
    described = cluster(templates={"slurm": template, "slurmdbd": None, "cgroup": None}, **changes)
    return cluster_files(described, layout_of(described, facts), PurePosixPath("/slurm/scripts"), sandbox)


def effective(written):
    own, cloud = settings_in(written["slurm.conf"]), settings_in(written["cloud.conf"])
    assert not own.keys() & cloud.keys()
    return own | cloud


def row(written, start):
    (found,) = [line for line in written["cloud.conf"].splitlines() if line.startswith(start)]
    return dict(word.split("=", 1) for word in found.split())


def test_nodes_and_partitions():
    written = files(
        nodesets=[nodeset(static=1, dynamic=2), nodeset("b")],
        partitions=[
            partition(Default="YES", SuspendTime="60"),
            partition("x", ["b"], exclusive=True, DefMemPerCPU=None),
        ],
        cloud_parameters={"resume_timeout": 500},
    )
    assert row(written, "NodeName=c-n-[0-2] ")["State"] == "CLOUD"
    assert effective(written)["suspendexcnodes"] == "c-n-0"
    wanted = {"Default": "YES", "SuspendTime": "60", "ResumeTimeout": "500", "DefMemPerCPU": "7938", "Nodes": "n"}
    assert row(written, "PartitionName=p ").items() >= wanted.items()
    exclusive = row(written, "PartitionName=x ")
    assert (exclusive["OverSubscribe"], exclusive["PowerDownOnIdle"]) == ("Exclusive", "YES")
    assert "DefMemPerCPU" not in exclusive


def test_a_long_script_timeout_lengthens_the_time_to_resume():
    slow = {"mounts": [], "scripts": [{"name": "s", "content": "true", "timeout": 1000}]}
    assert row(files(nodesets=[nodeset(setup=slow)]), "PartitionName=")["ResumeTimeout"] == "1000"


def test_cloud_parameters_beat_the_template_which_beats_our_defaults():
    template = "{defaults}\nTreeWidth=7\nSlurmdTimeout=9\nMessageTimeout=600\nSlurmctldParameters=rl_enable\n"
    settings = effective(files(template, cloud_parameters={"slurmd_timeout": 11, "private_data": ["jobs", "usage"]}))
    assert [settings[key] for key in ("treewidth", "slurmdtimeout", "messagetimeout")] == ["7", "11", "600"]
    assert settings["privatedata"] == "jobs,usage"
    assert settings["slurmctldparameters"] == "rl_enable,enable_configless,idle_on_node_suspend"
    assert settings["clustername"] == "c"


def test_no_comma_params_leaves_the_lists_to_the_template_but_for_what_nodes_need():
    settings = effective(files(cloud_parameters={"no_comma_params": True}))
    assert "launchparameters" not in settings
    assert "enable_configless" in settings["slurmctldparameters"]


def test_a_template_may_be_saved_any_way():
    clean = "ClusterName={name}\n# caf\u00e9 {{x}}\ninclude cloud.conf\n"
    assert files("\ufeff" + clean.replace("\n", "\r\n").replace("include ", "Include  ")) == files(clean)
    assert "# caf\u00e9 {x}\n" in files(clean)["slurm.conf"]


def test_an_unknown_placeholder_is_named():
    with pytest.raises(Failure, match=r"slurm_conf_tpl has the placeholder \{nmae\}.* name,"):
        files("ClusterName={nmae}")


def test_gpus_reach_gres_conf():
    written = files(facts=C2_60 | {"accelerators": L4})
    assert "NodeName=c-n-[0-3] Name=gpu Type=nvidia-l4 File=/dev/nvidia[0-1]\n" in written["gres.conf"]
    assert effective(written)["grestypes"] == "gpu"


def test_a_switch_holds_the_nodes_of_one_placement():
    written = files(nodesets=[nodeset(dynamic=30, placement=True, max_distance=1)])
    assert written["topology.conf"].splitlines()[:2] == [
        "SwitchName=n_0 Nodes=c-n-[0-21]",
        "SwitchName=n_1 Nodes=c-n-[22-29]",
    ]
    assert "BlockName=n_0 " in files(cloud_parameters={"topology_plugin": "topology/block"})["topology.conf"]


def test_nodes_that_join_by_themselves_are_never_suspended():
    written = files(dynamic_nodesets=[{"name": "d", "feature": "f"}], partitions=[partition(), partition("j", ["d"])])
    assert row(written, "NodeSet=d ")["Feature"] == "f"
    assert effective(written)["suspendexcparts"] == "j"
    assert "topologyplugin" not in effective(written)


def test_jobs_are_sized_to_tpu_slices():
    written = files(tpu_nodesets=[tpu_nodeset(node_type="v3-32")], partitions=[partition("t", ["t"])])
    assert '["t"] = 4' in written["job_submit.lua"]
    assert row(written, "PartitionName=t")["ResumeTimeout"] == "600"


def test_only_the_sandbox_goes_without_cgroups():
    assert effective(files())["proctracktype"] == "proctrack/cgroup"
    settings = effective(files("{defaults}\nPrologFlags=Contain,Serial", sandbox=True))
    assert (settings["proctracktype"], settings["prologflags"]) == ("proctrack/linuxproc", "Serial,Alloc")


def test_a_password_stays_one_value():
    text = slurmdbd_conf(cluster(), Database("10.0.0.9", "3306", "db", "slurm", "a #b\\{name}"))
    assert 'StoragePass="a \\#b\\\\{name}"\n' in text
    with pytest.raises(Failure, match="line break") as raised:
        slurmdbd_conf(cluster(), Database("h", "1", "db", "slurm", "hush\nDebugLevel=9"))
    assert "hush" not in str(raised.value)


SIZES = st.dictionaries(st.sampled_from("abc"), st.tuples(st.integers(1, 5), st.sampled_from(["1", "2"])))


def sized(sizes):
    nodesets = [nodeset(name, dynamic=count, node_conf={"Weight": weight}) for name, (count, weight) in sizes.items()]
    return layout_of(cluster(nodesets=nodesets, partitions=[partition(name, [name], Default="YES") for name in sizes]))


def lines(layout):
    pairs = [(node, group.machine.settings) for group in layout.groups for node in group.nodes]
    assert len(pairs) == len(dict(pairs))
    return dict(pairs)


@given(SIZES, SIZES, st.data())
def test_a_node_in_use_keeps_its_line_and_every_other_gets_the_new_one(before, after, data):
    old, wanted = sized(before), sized(after)
    in_use = data.draw(st.sets(st.sampled_from(sorted(lines(old))))) if before else set()
    busy = {node.split("-")[1] for node in in_use}
    layout = carry_over(wanted, old, in_use, busy)
    assert lines(layout) == lines(wanted) | {node: lines(old)[node] for node in in_use}
    assert layout.partitions.keys() == after.keys() | busy
    assert all(layout.partitions[name]["State"] == "DRAIN" for name in busy - after.keys())
    assert lines(read_layout(layout.text().encode())) == lines(layout)
    assert carry_over(wanted, layout, (), ()) == wanted
