"""Whatever the modules and their uses, nothing overlaps, nothing is cut off and no use is lost."""

from itertools import combinations, pairwise
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from clusterwright.graph.columns import Use
from clusterwright.graph.faces import FONTS, ICON, MARK_HEIGHT, PADDING, face_of, mark_width
from clusterwright.graph.layout import lay_out
from clusterwright.graph.lettering import width_of, wrapped
from clusterwright.graph.model import Card, Diagram, Group, Role
from clusterwright.graph.panels import Box
from clusterwright.graph.svg import to_svg

SLACK = 0.01
WORDS = st.text(max_size=12) | st.text("Wm i-_/界", max_size=120)
LINES = st.lists(WORDS, max_size=2).map(tuple)


@st.composite
def diagrams(draw):
    """Uses go in any direction, so there are cycles too."""
    chance = draw(st.randoms(use_true_random=True))
    ids = [f"m{number}{'x' * chance.choice((0, 9, 40))}" for number in range(draw(st.integers(0, 30)))]
    groups = [[] for _ in range(draw(st.integers(1, 4)))]
    for module_id in ids:
        uses = {chance.choice(ids) for _ in range(chance.choice((0, 1, 1, 2, 4)))} - {module_id}
        details = ("detail",) * chance.randrange(4)
        chance.choice(groups).append(Card(module_id, chance.choice(list(Role)), "kind", (*sorted(uses),), (), details))
    return Diagram("site", "", tuple(Group(draw(WORDS), tuple(cards)) for cards in groups))


def overlap(one, other):
    across = one.x < other.right - SLACK and other.x < one.right - SLACK
    return across and one.y < other.bottom - SLACK and other.y < one.bottom - SLACK


def inside(inner, outer):
    margins = (inner.x - outer.x, inner.y - outer.y, outer.right - inner.right, outer.bottom - inner.bottom)
    return min(margins) >= -SLACK


def stretches(route):
    """A curve stays within the box of its two ends."""
    for (x1, y1), (x2, y2) in pairwise(route):
        yield Box(min(x1, x2), min(y1, y2) - 1, abs(x2 - x1), abs(y2 - y1) + 2)


def crossings(layout):
    steps = {tuple(sorted(step)) for route in layout.routes.values() for step in pairwise(route)}
    return sum(
        (a[0], b[0]) == (c[0], d[0]) and (a[1] - c[1]) * (b[1] - d[1]) < 0 for (a, b), (c, d) in combinations(steps, 2)
    )


def one_group(*cards):
    return Diagram("site", "", (Group("one", cards),))


def card(module_id, role, *uses):
    return Card(module_id, role, "kind", uses)


@settings(max_examples=150)
@given(diagrams())
def test_cards_lie_apart_in_their_groups_and_lines_go_round_them(diagram):
    layout = lay_out(diagram)
    canvas, panels = Box(0, 0, layout.width, layout.height), [panel.box for panel in layout.panels]
    assert all(inside(panel, canvas) for panel in panels)
    assert not any(overlap(*pair) for pair in combinations(panels, 2))
    assert not any(overlap(*pair) for pair in combinations(layout.boxes.values(), 2))
    for group, panel in zip(diagram.groups, panels, strict=True):
        for each in group.cards:
            box, face = layout.boxes[each.id], layout.faces[each.id]
            assert inside(box, Box(panel.x, panel.y + 32, panel.width, panel.height - 32))
            assert inside(Box(box.x, box.y, face.width, face.height), box)
    for stretch in (stretch for route in layout.routes.values() for stretch in stretches(route)):
        assert inside(stretch, canvas)
        assert not any(overlap(stretch, box) for box in layout.boxes.values())


@settings(max_examples=60)
@given(diagrams())
def test_every_use_is_a_line_between_the_two_cards_or_the_letter_of_the_used_one(diagram):
    layout = lay_out(diagram)
    marks = [(Use(user, mark.module_id), mark.letter) for user, face in layout.faces.items() for mark in face.marks]
    own = {letter: use.used for use, letter in marks if use.user == use.used}
    named = [Use(use.user, own[letter]) for use, letter in marks if use.user != use.used]
    wanted = [Use(each.id, used) for each in diagram.cards.values() for used in each.uses]
    assert sorted([*named, *layout.routes]) == sorted(wanted)
    for use, route in layout.routes.items():
        for box, (x, y) in ((layout.boxes[use.user], route[0]), (layout.boxes[use.used], route[-1])):
            assert x in (box.x, box.right)
            assert box.y < y < box.bottom


@given(WORDS, WORDS, LINES, LINES, WORDS, st.sampled_from(["", "A", "ABC"]), st.integers(0, 30))
def test_what_is_on_a_card_stays_on_it_and_apart(module_id, kind, headlines, details, cost, letter, marks):
    used = [(f"m{number}", "AB"[: 1 + number // 9]) for number in range(marks)]
    face = face_of(Card(module_id, Role.OTHER, kind, (), headlines, details, cost), letter, used)

    def box(x, y, width, height):
        return Box(x if x > 0 else face.width + x - width, y, width, height)

    boxes = [Box(PADDING, PADDING - 1, ICON, ICON)]
    boxes += [box(mark.x, mark.top, mark_width(mark.letter), MARK_HEIGHT) for mark in face.marks]
    for text in face.texts:
        size, bold = FONTS[text.style]
        boxes.append(box(text.x, text.baseline - 0.8 * size, width_of(text.text, size, bold), size))
    assert all(inside(each, Box(0, 0, face.width, face.height)) for each in boxes)
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))


def test_text_breaks_at_spaces_then_at_punctuation_and_is_cut_only_after_three_lines():
    assert wrapped("mounts /home, /opt/apps", 110, 12) == ["mounts /home,", "/opt/apps"]
    assert wrapped("execute_point_spot", 100, 12) == ["execute_point_", "spot"]
    assert wrapped("0" * 10_000, 75, 12) == ["0" * 10, "0" * 10, "0" * 8 + "…"]


@settings(max_examples=40)
@given(st.lists(st.integers(0, 1000), min_size=1, max_size=25), st.randoms(use_true_random=True))
def test_a_tree_has_no_crossing_in_whatever_order_it_is_written(parents, chance):
    cards = [card(f"m{n}", Role.COMPUTE, f"m{parent % n}") for n, parent in enumerate(parents, 1)]
    cards.append(card("m0", Role.SCHEDULER))
    chance.shuffle(cards)
    layout = lay_out(one_group(*cards))
    assert len(layout.routes) == len(parents)
    assert crossings(layout) == 0


def test_a_ladder_that_is_written_out_of_order_is_untangled():
    scripts = [card(f"s{n}", Role.SOFTWARE) for n in (2, 0, 4, 1, 3)]
    vms = [card(f"vm{n}", Role.COMPUTE, f"s{n}", f"s{n + 1}") for n in (1, 3, 0, 2)]
    layout = lay_out(one_group(*scripts, *vms))
    assert (len(layout.routes), crossings(layout)) == (8, 0)


def test_a_cluster_reads_from_storage_to_nodes_with_no_line_to_the_network():
    layout = lay_out(
        one_group(
            card("net", Role.NETWORK),
            card("nodes", Role.COMPUTE, "net"),
            card("queue", Role.COMPUTE, "nodes"),
            card("home", Role.STORAGE, "net"),
            card("head", Role.SCHEDULER, "net", "queue", "home"),
        )
    )
    row = [layout.boxes[name] for name in ("home", "head", "queue", "nodes")]
    assert all(left.right < right.x for left, right in pairwise(row))
    assert layout.boxes["net"].y > max(box.bottom for box in row)
    assert set(layout.routes) == {("head", "home"), ("head", "queue"), ("queue", "nodes")}
    assert all(len({round(y) for _, y in route}) == 1 for route in layout.routes.values())


def test_many_pools_keep_their_lines_to_a_cluster_but_not_to_a_script():
    pools = [card(f"pool{n}", Role.COMPUTE, "cluster", "script") for n in range(4)]
    layout = lay_out(one_group(card("cluster", Role.SCHEDULER), card("script", Role.SOFTWARE), *pools))
    assert {use.used for use in layout.routes} == {"cluster"}


def test_a_part_of_a_scheduler_that_every_other_part_uses_has_no_lines():
    parts = [card(f"part{n}", Role.SCHEDULER, "keys", *[f"part{n - 1}"] * bool(n)) for n in range(4)]
    layout = lay_out(one_group(card("keys", Role.SCHEDULER), *parts))
    assert {use.used for use in layout.routes} == {"part0", "part1", "part2"}


def test_a_thousand_separate_modules_fill_the_shape_of_a_slide():
    layout = lay_out(one_group(*(card(f"vm{n}", Role.COMPUTE) for n in range(1000))))
    assert 1.4 < layout.width / layout.height < 2.2


def test_a_long_chain_with_far_uses_is_drawn_in_a_size_that_grows_with_its_length():
    chain = [card(f"m{n}", Role.OTHER, *(f"m{n - back}" for back in (1, 500) if n >= back)) for n in range(1200)]
    assert len(list(ElementTree.fromstring(to_svg(one_group(*chain))).iter())) < 20 * len(chain)
