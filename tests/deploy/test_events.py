"""Terraform's events, as it printed them."""

from clusterwright.deploy.events import Changes, Problems

SHARE = {"addr": "module.fs.google_filestore_instance.this"}


def diagnostic(severity, summary, **fields):
    return {"type": "diagnostic", "diagnostic": {"severity": severity, "summary": summary, **fields}}


def test_a_replacement_that_meets_its_own_name_is_explained():
    changes, problems = Changes(), Problems()
    problems.note("", diagnostic("error", "Error creating Instance: googleapi: Error 409", address=SHARE["addr"]))
    assert changes.advice(problems) == ""
    changes.note({"type": "planned_change", "change": {"action": "replace", "resource": SHARE}})
    assert "replaces what `fs` made" in changes.advice(problems)
    problems.note("", {"type": "apply_complete", "hook": {"action": "delete", "resource": SHARE}})
    assert changes.advice(problems) == ""


def test_a_failed_check_is_told_in_its_own_words():
    problems, place = Problems(), {"filename": "main.tf", "start": {"line": 3}}
    problems.note("", diagnostic("warning", "Check block assertion failed", detail="Set a zone.", range=place))
    assert problems.warnings == ["Set a zone."]
