import pytest
from hypothesis import given
from hypothesis import strategies as st
from slurm_config import ZONES, cluster, layout_of, nodeset, partition

from clusterwright.node.slurm.bulk import zone_choices
from clusterwright.node.slurm.orders import Job, Request, plan

CLUSTER = cluster(
    nodesets=[nodeset(dynamic=60, placement=True, max_distance=1), nodeset("m", dynamic=60)],
    partitions=[partition("shared", ["n", "m"]), partition("own", ["n", "m"], exclusive=True)],
)
LAYOUT = layout_of(CLUSTER)
NODES = st.sets(st.sampled_from([node for group in LAYOUT.groups for node in group.nodes]), max_size=40)


@given(st.lists(st.tuples(st.sampled_from(["shared", "own"]), NODES), max_size=15), NODES)
def test_each_node_is_asked_for_once_and_a_jobs_nodes_stand_or_fall_together(asked, more):
    jobs = [Job(number, name, sorted(nodes)) for number, (name, nodes) in enumerate(asked, 1)]
    nodes = more.union(*(job.nodes for job in jobs))
    orders = plan(CLUSTER, LAYOUT, nodes | {"on-premises-1"}, jobs)
    members = [[node for request in order.requests for node in request.nodes] for order in orders]
    assert sorted(node for each in members for node in each) == sorted(nodes)
    for job in (job for job in jobs if len(job.nodes) > 1):
        assert any(order.whole and set(job.nodes) <= set(each) for order, each in zip(orders, members, strict=True))
    assert all(len(request.nodes) <= 22 for order in orders for request in order.requests if request.placement)


def test_an_exclusive_job_has_a_placement_of_its_own_and_others_share_their_blocks():
    nodes = ["c-n-21", "c-n-22"]
    assert plan(CLUSTER, LAYOUT, nodes, [Job(7, "own", nodes)])[0].requests == [Request("n", nodes, 7, "j7-0")]
    assert [r.placement for r in plan(CLUSTER, LAYOUT, nodes, [Job(7, "shared", nodes)])[0].requests] == ["b0", "b1"]


def test_many_small_jobs_share_one_request():
    nodes = [f"c-m-{index}" for index in range(50)]
    (order,) = plan(CLUSTER, LAYOUT, nodes, [Job(index + 1, "own", [node]) for index, node in enumerate(nodes)])
    assert (order.whole, order.requests) == (False, [Request("m", nodes)])


@pytest.mark.parametrize(
    ("zones", "preferred", "denied", "expected"),
    [("a", "", "", ["a"]), ("ab", "", "", ["ab"]), ("", "ab", "af", ["b", "cz"]), ("", "", "a", ["bcfz"])],
)
def test_preferred_zones_come_first_and_denied_ones_never(zones, preferred, denied, expected):
    def named(letters):
        return [f"us-central1-{letter}" for letter in letters]

    settings = nodeset(zones=named(zones), preferred_zones=named(preferred), denied_zones=named(denied))
    choices = zone_choices(cluster(nodesets=[settings]).nodesets["n"], [*ZONES, "us-central1-z"], False, ())
    assert [choice for choice in choices if choice] == [named(letters) for letters in expected]
