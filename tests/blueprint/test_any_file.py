"""Files as people save and paste them."""

import codecs

import pytest
from blueprints import blueprint, marked, mirror

from clusterwright.diagnostics import UserError

CLEAN = blueprint(
    """
    - id: a
      source: ./mirror
      settings:
        text: |
          Zürich $(vars.deployment_name)
          second line
        words: ["one", 'two']
        thing: $(upper("x"))
    """
)
SAVED = {
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16 from Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16, no mark": lambda text: text.encode("utf-16-le"),
    "leading marker": lambda text: f"\ufeff--- # top\n{text}".encode(),
    "trailing markers": lambda text: f"{text}...\n---\n# nothing\n---\n".encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_blueprint_a_deployment_file_and_metadata_read_as_clean_ones(project, how):
    def expanded(save):
        project.write("mirror/metadata.yaml", save("# é\nghpc:\n  inject_module_id: text\n"))
        other = project.write("d.yaml", save("vars:\n  labels:\n    team: é\n"))
        return project.expanded_text(save(CLEAN + "  " + mirror("b")), deployment_file=other)

    assert expanded(SAVED[how]) == expanded(str.encode)
    assert "text: b\n" in expanded(str.encode)


@pytest.mark.parametrize("how", SAVED)
def test_a_mistake_keeps_its_place(project, how):
    (found,) = project.problems(SAVED[how](CLEAN.replace("vars.deployment_name", "vars.none")))
    assert (found.span.line - (how == "leading marker"), found.span.column, marked(found)) == (12, 18, "vars.none")


@pytest.mark.parametrize(
    ("clean", "pasted", "line", "culprit", "words"),
    [
        ("    source", "\tsource", 9, "\t", "a tab"),
        ("      words", "    \twords", 14, "\t", "a tab"),
        ("        second", "\tsecond", 13, "\t", "a tab"),
        ("  deployment_name", "\xa0\xa0deployment_name", 4, "\xa0", "non-breaking"),
        ("id: a", "id:\xa0a", 8, "\xa0", "non-breaking"),
        ("id: a", "id: \xa0a", 8, "\xa0", "non-breaking"),
        ("id: a", "id: a\xa0", 8, "\xa0", "non-breaking"),
        ("- id", "-\u2003id", 8, "\u2003", "typographic space"),
        ("        second", " \xa0 \xa0 \xa0  second", 13, "\xa0", "non-breaking"),
        ("id: a", "id: “a”", 8, "“", "curly quote"),
        ("'two'", "\u2018two\u2019", 14, "\u2018", "curly quote"),
        ('"one"', '"one”', 14, "”", "curly quote"),
        ('"one"', "“one, more”", 14, "“", "curly quote"),
        ('"x"', "“x”", 15, "“", "curly quote"),
        ('upper("x")', 'upper(\xa0"x")', 15, "\xa0", "non-breaking"),
        ("- id", "\u2013 id", 8, "\u2013", "dash"),
        ("./mirror", "./mir\u200bror", 9, "\u200b", "invisible"),
    ],
    ids=ascii,
)
def test_a_pasted_character_is_the_only_mistake(project, clean, pasted, line, culprit, words):
    (found,) = project.problems(CLEAN.replace(clean, pasted, 1).encode())
    assert (found.code, found.span.line, marked(found)) == ("pasted-character", line, culprit)
    assert words in found.message


def test_a_page_of_non_breaking_spaces_gives_ten_errors_and_a_count(project):
    found = project.problems(CLEAN.replace(" ", "\xa0").encode())
    assert [each.code for each in found] == ["pasted-character"] * 10
    assert "more like it" in found[-1].message


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ('"“quoted”\xa0"', "“quoted”\xa0"),
        ("it\u2019s 5\xa0GB \u2013 “big”  # a\xa0“comment”", "it\u2019s 5\xa0GB \u2013 “big”"),
        ("“a” or “b”", "“a” or “b”"),
        ("|\n      echo\xa0“a”\n        \xa0\tb", "echo\xa0“a”\n  \xa0\tb\n"),
    ],
    ids=ascii,
)
def test_the_same_characters_in_text_stay(project, written, value):
    text = blueprint(f"- id: a\n  source: ./mirror\n  settings:\n    text: {written}")
    assert project.settings(text.encode())["a"]["text"] == value


def test_pasted_characters_in_a_deployment_file_and_in_a_flag(project):
    (found,) = project.problems(CLEAN, deployment_file=project.write("d.yaml", "vars:\n  num: “1”\n"))
    assert (found.code, str(found.span)) == ("pasted-character", f"{project.path}/d.yaml:2:8")
    (found,) = project.problems(CLEAN, variables=["“words=[a,b]”"])
    assert (found.code, str(found.span)) == ("pasted-character", "--vars:1:1")


@pytest.mark.parametrize(
    ("saved", "code", "line"),
    [
        (b"", "empty-file", 1),
        (b"# only a comment\n", "empty-file", 1),
        (CLEAN.encode("latin-1"), "encoding", 12),
        (f"{CLEAN}---\nvars: {{}}\n".encode(), "second-document", 16),
        (f"{CLEAN}--- [\n".encode(), "second-document", 16),
        (f"{CLEAN}      num: [\n\n".encode(), "yaml", 16),
    ],
    ids=["empty", "comment", "Latin-1", "second document", "broken second document", "cut short"],
)
def test_what_is_wrong_with_a_whole_file(project, saved, code, line):
    assert [(found.code, found.span.line) for found in project.problems(saved)] == [(code, line)]


def test_an_empty_deployment_file_is_a_warning_and_a_folder_is_refused(project):
    (found,) = project.problems(CLEAN, deployment_file=project.write("d.yaml", ""))
    assert (found.code, found.severity, found.span.line) == ("empty-file", "warning", 1)
    with pytest.raises(UserError, match="is a folder"):
        project.problems(CLEAN, deployment_file=project.path / "mirror")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("more.tf", "locals {\n  a =\xa01\n}\n", "more.tf:2:6: this is a non-breaking space"),
        ("more.tf", "locals {\n  a = “x”\n}\n", "more.tf:2:7: this is a curly quote"),
        ("more.tf", "locals {}\n".encode("utf-16"), "more.tf:1:1: the file is not UTF-8"),
        ("metadata.yaml", "ghpc:\n\thas_to_be_used: true\n", "metadata.yaml:2:1: this is a tab"),
    ],
    ids=["space", "quote", "UTF-16", "tab"],
)
def test_a_modules_file_names_the_cause_too(project, name, content, words):
    project.write(f"mirror/{name}", content)
    (found,) = project.problems(CLEAN)
    assert (found.code, marked(found)) == ("source", "./mirror")
    assert words in found.message
