"""Our NamedTuple must do what the standard one does."""

import copy
import pickle
import typing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusterwright import tuples


class Ours(tuples.NamedTuple):
    a: int
    b: int
    c: int = -1
    d: int = -2

    @property
    def total(self):
        return sum(self)


class Standard(typing.NamedTuple):
    a: int
    b: int
    c: int = -1
    d: int = -2


NAMED = st.dictionaries(st.sampled_from(["a", "b", "c", "d", "self", "cls"]), st.integers(10, 19))


def outcome(make):
    try:
        made = make()
    except (TypeError, ValueError):  # which of the two `_replace` raises goes by the version of Python
        return "refused"
    return tuple(made), made._asdict(), (made.a, made.d), hash(made), repr(made).partition("(")[2]


@given(st.lists(st.integers(0, 9), max_size=5), NAMED)
def test_it_takes_and_refuses_the_same_arguments(values, named):
    assert outcome(lambda: Ours(*values, **named)) == outcome(lambda: Standard(*values, **named))


@given(NAMED)
def test_fields_are_replaced_alike(named):
    assert outcome(lambda: Ours(1, 2)._replace(**named)) == outcome(lambda: Standard(1, 2)._replace(**named))


def test_copies_keep_their_class():
    for made in (pickle.loads(pickle.dumps(Ours(1, 2, 3))), copy.deepcopy(Ours(1, 2, 3))):
        assert (type(made), made.total) == (Ours, 4)


def test_a_subclass_keeps_the_fields():
    class Wider(Ours):
        pass

    assert Wider(1, b=2)._asdict() == {"a": 1, "b": 2, "c": -1, "d": -2}


def test_it_is_matched_by_position():
    match Ours(1, 2):
        case Ours(_, second, third):
            matched = second, third
    assert matched == (2, -1)


@pytest.mark.parametrize("name", ["a", "other"])
def test_it_cannot_be_changed(name):
    with pytest.raises(AttributeError):
        setattr(Ours(1, 2), name, 3)
