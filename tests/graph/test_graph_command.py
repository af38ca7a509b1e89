"""The command, and the three formats."""

import html
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from blueprints import blueprint, mirror
from hypothesis import given
from hypothesis import strategies as st
from in_process import invoke

from clusterwright.diagnostics import Refused, UserError
from clusterwright.graph.languages import to_dot, to_mermaid
from clusterwright.graph.lettering import printable
from clusterwright.graph.model import Card, Diagram, Group, Role
from clusterwright.graph.svg import to_svg

ROOT = Path(__file__).resolve().parents[2]
MARKUP = [
    "<script>",
    "</text>",
    "&amp;",
    '"]',
    "\\N",
    "$$x$$",
    "**a**",
    "`",
    "%%{",
    "direction LR",
    "#35;",
    "\n",
    "\0",
    "\u202e",
    "\ud800",
]
TEXTS = st.lists(st.sampled_from(MARKUP) | st.text(max_size=2), max_size=2).map(lambda parts: "x" + "".join(parts))


@pytest.fixture
def graph(project, monkeypatch):
    monkeypatch.chdir(project.path)
    project.write("b.yaml", blueprint(mirror("first"), mirror("end", "text: $(first.text)")))
    return lambda *arguments: invoke("graph", *arguments)


def saying(text):
    return Diagram(text, text, (Group(text, (Card("id", Role.OTHER, text, (), (text,), (text,)),)),))


def test_the_picture_in_the_manual_is_up_to_date(graph):
    drawn = graph(ROOT / "examples/lab.yaml").stdout
    assert drawn == (ROOT / "docs/lab.svg").read_text(encoding="utf-8"), "graph examples/lab.yaml -o docs/lab.svg"
    assert {"cpu_nodes", "0\u201320 \xd7 c2-standard-60", "mounts /home, /results"} <= set(
        ElementTree.fromstring(drawn).itertext()
    )


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["-o", "a.svg"], "<svg "),
        (["-o", "a.MMD"], "flowchart LR"),
        (["-o", "a.gv"], "digraph {"),
        (["-o", "a.txt", "--format", "dot"], "digraph {"),
    ],
)
def test_the_format_follows_the_flag_or_the_name(graph, arguments, start):
    assert graph("b.yaml", *arguments).stdout == f"Wrote {arguments[1]}\n"
    assert Path(arguments[1]).read_text(encoding="utf-8").startswith(start)


def test_mermaid_and_dot_have_the_groups_and_the_arrow(graph):
    mermaid, dot = (graph("b.yaml", "--format", style).stdout for style in ("mermaid", "dot"))
    assert re.search(r'subgraph g1\["two"\]\n +m1\["<b>end</b><br/>mirror"\]', mermaid)
    assert "\n  m1 --> m0\n" in mermaid
    assert re.search(r"label=<two>.*\n +m1 \[label=<<b>end</b><br/>mirror>", dot)
    assert "\n  m1 -> m0 [" in dot


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["-o", "a.png"], "cannot tell a format"), (["-o", "b.yaml", "--format", "svg"], "an input")],
)
def test_an_unfit_file_is_refused_and_nothing_changes(graph, arguments, words):
    before = Path("b.yaml").read_bytes()
    with pytest.raises(UserError, match=words):
        graph("b.yaml", *arguments)
    assert (Path("b.yaml").read_bytes(), Path("a.png").exists()) == (before, False)


def test_a_wrong_blueprint_leaves_the_last_picture(graph, project):
    project.write("b.yaml", blueprint(mirror("first", "txet: a")))
    picture = project.write("a.svg", "kept")
    with pytest.raises(Refused):
        graph("b.yaml", "-o", picture)
    assert picture.read_text() == "kept"


@given(TEXTS)
def test_text_stays_text_in_svg(text):
    root = ElementTree.fromstring(to_svg(saying(text)).encode())
    assert {each.tag.partition("}")[2] for each in root.iter()} == {
        "svg",
        "title",
        "rect",
        "g",
        "path",
        "text",
        "tspan",
    }
    assert list(root.itertext()).count(printable(text)) == 7


@given(TEXTS)
def test_text_stays_text_in_mermaid(text):
    label = re.search(r'^    m0\["<b>id</b><br/>(.*?)<br/>', to_mermaid(saying(text)), re.MULTILINE)[1]
    assert not set(re.sub(r"#\d+;", "", label)) & set('"#$%&*:<>[\\]`')
    assert "direction LR" not in label
    assert re.sub(r"#(\d+);", lambda entity: chr(int(entity[1])), label) == printable(text)


@given(TEXTS)
def test_text_stays_text_in_dot(text):
    label = re.search(r"m0 \[label=<<b>id</b><br/>([^<>]*)<br/>", to_dot(saying(text)))[1]
    assert "\\" not in label.replace("\\\\", "")
    assert html.unescape(label.replace("\\\\", "\\")) == printable(text)
