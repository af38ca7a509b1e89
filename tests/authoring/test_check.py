import json
from pathlib import Path

import pytest
from blueprints import blueprint, mirror

from clusterwright.authoring.formats import as_json, as_workflow_commands
from clusterwright.authoring.verdicts import Verdict
from clusterwright.diagnostics import Diagnostic, Document, Located, Refused, Span

MISSPELT = blueprint("- id: a\n  source: ./mirror\n  settings:\n    txet: x")


def records(said):
    return [found for checked in json.loads(said.stdout)["blueprints"] for found in checked["diagnostics"]]


def test_a_sound_blueprint_gets_one_line_and_nothing_is_written(project, run):
    project.write("b.yaml", blueprint(mirror("a")))
    before = set(project.path.rglob("*"))
    assert run("check", "b.yaml").output == "b.yaml: no problems found\n"
    assert set(project.path.rglob("*")) == before


def test_every_file_is_checked_and_only_errors_fail(project, run):
    project.write("bad.yaml", MISSPELT)
    project.write("odd.yaml", blueprint(mirror("a"), variables="spare: 1"))
    said = run("check", "bad.yaml", "gone.yaml", "odd.yaml", status=1)
    assert said.stdout == "bad.yaml: 1 error\ngone.yaml: 1 error\nodd.yaml: 1 warning\n"
    assert "bad.yaml:11:7: error:" in said.stderr
    assert "gone.yaml: No such file" in said.stderr
    assert "[unused-variable]" in run("check", "odd.yaml").stderr
    assert run("check", "odd.yaml", "-l", "ignore").stderr == ""


def test_it_finds_what_create_finds(project, run):
    project.write("b.yaml", blueprint(mirror("a", "text: '$(ghpc_stage(\"gone.sh\"))', num: $(vars.n)")))
    with pytest.raises(Refused) as refusal:
        run("create", "b.yaml", "--vars", "n=many")
    codes = sorted(found.code for found in refusal.value.diagnostics)
    found = records(run("check", "b.yaml", "--vars", "n=many", "--format=json", status=1))
    assert sorted(each["code"] for each in found) == codes == ["staged-file", "type"]


def test_the_json_shape(project, run):
    project.write("bad.yaml", MISSPELT)
    project.write("good.yaml", blueprint(mirror("a")))
    said = run("check", "--format", "json", "bad.yaml", "good.yaml", status=1)
    misspelt = {
        "severity": "error",
        "code": "unknown-setting",
        "message": "`a` has no setting `txet`",
        "hint": "did you mean `text`?",
        "location": {"file": "bad.yaml", "line": 11, "column": 7, "end_column": 11},
        "related": [],
    }
    assert said.stderr == ""
    assert json.loads(said.stdout) == {
        "version": 1,
        "ok": False,
        "blueprints": [
            {"file": "bad.yaml", "ok": False, "diagnostics": [misspelt]},
            {"file": "good.yaml", "ok": True, "diagnostics": []},
        ],
    }


def test_json_also_holds_what_stops_the_checks(project, run):
    project.write("broken.yaml", "a: b\nc: 'open")
    missing, broken = records(run("check", "--format=json", "gone.yaml", "broken.yaml", status=1))
    assert (missing["code"], missing["severity"], missing["location"]) == ("cannot-check", "error", None)
    assert (broken["code"], broken["location"]["line"]) == ("yaml", 2)
    assert missing.keys() == broken.keys()


def test_github_gets_paths_from_the_root_of_the_checkout(project, run, monkeypatch):
    project.write("b.yaml", MISSPELT)
    monkeypatch.setenv("GITHUB_WORKSPACE", str(project.path.parent))
    lines = run("check", "--format=github", "b.yaml", "gone.yaml", "--vars=spare=1", status=1).stdout.splitlines()
    here = project.path.name
    assert [line.split("::")[1] for line in lines] == [
        f"warning file={here}/b.yaml,title=unused-variable",
        f"error file={here}/b.yaml,line=11,col=7,endLine=11,endColumn=11,title=unknown-setting",
        f"error file={here}/gone.yaml,title=cannot-check",
    ]


def test_text_stays_text_for_github_and_related_places_are_kept():
    document = Document("a,b:100%.yaml")
    related = (Located("the other", Span(document, 9, 2)),)
    found = Diagnostic("code", "50%0A\r\n::error::x, y", Span(document, 3, 4, 2), "do", "warning", related)
    verdict = Verdict(Path(document.name), [found], None)
    assert list(as_workflow_commands(verdict, Path())) == [
        "::warning file=a%2Cb%3A100%25.yaml,line=3,col=4,endLine=3,endColumn=6,title=code"
        "::a,b:100%25.yaml:3:4: 50%250A%0D%0A::error::x, y%0Asee a,b:100%25.yaml:9:2: the other%0Ahint: do"
    ]
    assert as_json([verdict])["blueprints"][0]["diagnostics"][0]["related"] == [
        {"message": "the other", "location": {"file": document.name, "line": 9, "column": 2, "end_column": 3}}
    ]


def test_control_characters_in_a_name_reach_no_terminal_or_runner(project, run):
    name = "b\n::error::x.yaml"
    project.write(name, blueprint(mirror("a", r'"\e]0;x": 1')))
    assert r"`\x1b]0;x`" in run("check", name, status=1).stderr
    assert run("check", "--format=github", name, status=1).stderr == "b\\n::error::x.yaml: 1 error\n"
