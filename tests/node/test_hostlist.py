from hypothesis import given
from hypothesis import strategies as st

from clusterwright.node.slurm.hostlist import compress, expand

NAMES = st.from_regex(r"[a-c][a-c0-9-]{0,3}[0-9]{0,3}", fullmatch=True)


@given(st.sets(NAMES))
def test_a_list_survives_being_shortened(names):
    assert sorted(expand(compress(names))) == sorted(names)


def test_neighbours_become_ranges():
    assert compress(["a-0", "a-1", "a-2", "a-7", "a-10", "b-1", "login"]) == "a-[0-2,7,10],b-1,login"


def test_slurms_other_forms_are_read():
    assert expand("n[08-10],r[1-2]x[3,5]\n") == ["n08", "n09", "n10", "r1x3", "r1x5", "r2x3", "r2x5"]
