import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusterwright.node.slurm.pauses import Trouble
from clusterwright.node.slurm.reconcile import Do, Snapshot, Vm, Wanted, decide
from clusterwright.node.slurm.scheduler import Node, parse_nodes

NOW = 1000
RUNNING = Vm("n-0", "zones/a/instances/n-0", "RUNNING", 0, "r1")
YOUNG, STOPPED, OLD_TEMPLATE = (
    RUNNING._replace(**{k: v}) for k, v in [("created", NOW), ("status", "TERMINATED"), ("revision", "r0")]
)


def decided(state, vm, reason="", wanted=None, paused=(), failed=(), abandoned=()):
    nodes = {"n-0": Node("n-0", frozenset(state.split("+")), reason)}
    wanted = {"n-0": wanted or Wanted("n", "r1")}
    snapshot = Snapshot(NOW, nodes, [vm] if vm else [], wanted, dict(paused), dict(failed), abandoned)
    return [action.do for action in decide(snapshot)]


@pytest.mark.parametrize(
    ("state", "vm", "more", "expected"),
    [
        ("IDLE+POWERED_DOWN", None, {}, []),
        ("ALLOCATED", RUNNING, {}, []),
        ("ALLOCATED+POWERING_UP", None, {}, []),
        ("ALLOCATED+POWERED_DOWN", RUNNING, {}, []),  # Slurm is about to ask for it
        ("ALLOCATED+POWERING_UP", None, {"abandoned": {"n-0"}}, [Do.GIVE_UP]),
        ("ALLOCATED+POWERING_UP", RUNNING, {"failed": {"n-0": "why"}}, [Do.FAIL_BOOT]),
        ("IDLE+DRAIN+INVALID_REG", RUNNING, {}, [Do.FAIL_BOOT]),
        ("ALLOCATED", None, {}, [Do.GIVE_UP]),
        ("MIXED", STOPPED, {}, [Do.GIVE_UP]),
        ("DOWN+NOT_RESPONDING", RUNNING, {"reason": "Not responding"}, [Do.GIVE_UP]),
        ("DOWN", RUNNING, {"reason": "I am looking at it"}, []),
        ("ALLOCATED", OLD_TEMPLATE, {}, [Do.DRAIN]),
        ("ALLOCATED+DRAIN+POWER_DOWN", OLD_TEMPLATE, {}, []),
        ("ALLOCATED", RUNNING, {"wanted": Wanted("n", None)}, [Do.DRAIN]),
        ("IDLE+POWERED_DOWN", RUNNING, {}, [Do.DELETE]),
        ("IDLE+POWERED_DOWN", STOPPED, {}, [Do.DELETE]),
        ("IDLE+POWERED_DOWN", YOUNG, {}, []),
        ("IDLE+POWERING_DOWN", None, {}, [Do.RELEASE]),
        ("IDLE+POWERING_DOWN", None, {"wanted": Wanted("n", None)}, []),
        ("DOWN+POWERED_DOWN", None, {"reason": "ResumeTimeout reached"}, [Do.RELEASE]),
        ("IDLE+POWERED_DOWN", None, {"paused": {"n": "sold out"}}, [Do.HOLD]),
        ("IDLE+DRAIN+POWERED_DOWN", None, {"paused": {"n": "sold out"}, "reason": "cloud: sold out"}, []),
        ("IDLE+DRAIN+POWERED_DOWN", None, {"reason": "cloud: sold out"}, [Do.RELEASE]),
        ("IDLE+DRAIN+POWERED_DOWN", None, {"reason": "mine", "wanted": Wanted("n", "r1", True)}, []),
        ("IDLE+POWERED_DOWN", None, {"wanted": Wanted("n", "r1", True)}, [Do.START]),
    ],
)
def test_one_node(state, vm, more, expected):
    assert decided(state, vm, **more) == expected


def test_a_vm_of_no_node_and_the_older_of_two_are_deleted():
    stray, twin = RUNNING._replace(name="n-9", path="stray"), RUNNING._replace(path="twin", created=-1)
    nodes = {"n-0": Node("n-0", frozenset(["ALLOCATED"]))}
    actions = decide(Snapshot(NOW, nodes, [twin, RUNNING, stray], {"n-0": Wanted("n", "r1")}, {}, {}))
    assert {(action.do, action.vm.path) for action in actions} == {(Do.DELETE, "stray"), (Do.DELETE, "twin")}


STATES = st.builds(
    lambda base, flags: frozenset([base, *flags]),
    st.sampled_from(["IDLE", "ALLOCATED", "MIXED", "DOWN"]),
    st.sets(st.sampled_from(["POWERED_DOWN", "POWERING_UP", "POWER_DOWN", "DRAIN", "COMPLETING"]), max_size=2),
) | st.just(frozenset(["IDLE", "POWERING_DOWN"]))


@given(
    st.lists(st.tuples(STATES, st.sampled_from([None, RUNNING, YOUNG, STOPPED, OLD_TEMPLATE])), max_size=8),
    st.integers(1, 4),
)
def test_no_vm_is_deleted_under_a_node_that_needs_it_and_no_other_stays(pairs, slice_size):
    nodes = {f"n-{i}": Node(f"n-{i}", state) for i, (state, _) in enumerate(pairs)}
    vms = [vm._replace(name=f"n-{i}", path=f"slice-{i // slice_size}") for i, (_, vm) in enumerate(pairs) if vm]
    actions = decide(Snapshot(NOW, nodes, vms, dict.fromkeys(nodes, Wanted("n", "r1")), {}, {}))
    needed = {vm.path for vm in vms if not nodes[vm.name].is_off}
    assert {action.vm.path for action in actions if action.do is Do.DELETE} == {
        vm.path for vm in vms if vm.created < NOW
    } - needed


def test_pauses_grow_to_a_limit_and_requests_refused_together_count_once():
    trouble, lengths = Trouble(), []
    for _ in range(7):
        now = trouble.until
        trouble = trouble.refused("sold out", now, may_pass=True, pace=1).refused("again", now, may_pass=True, pace=1)
        lengths.append(trouble.until - now)
    assert lengths == [30, 60, 120, 240, 480, 600, 600]


def test_the_third_failed_boot_pauses():
    twice = Trouble().failed_to_boot("bad", NOW, 1).failed_to_boot("bad", NOW, 1)
    assert (twice.until, twice.failed_to_boot("bad", NOW, 1).until) == (0, NOW + 600)


def test_scontrols_lines_are_read():
    shown = (
        "NodeName=c-n-0 CPUAlloc=0 OS=Linux 6.1 #1 SMP State=IDLE+CLOUD+POWERED_DOWN Weight=1 NextState=X \n"
        "NodeName=c-n-1 State=DOWN+CLOUD Owner=N/A Reason=cloud: a [b] State=c [slurm@2026-01-02T03:04:05] Comment=x\n"
    )
    assert list(parse_nodes(shown).values()) == [
        Node("c-n-0", frozenset(["IDLE", "CLOUD", "POWERED_DOWN"])),
        Node("c-n-1", frozenset(["DOWN", "CLOUD"]), "cloud: a [b] State=c"),
    ]
