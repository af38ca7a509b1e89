"""Building the root. The real build is what every other test here stands on."""

import pytest
from loopback import serving

from clusterwright.diagnostics import UserError
from clusterwright.sandbox.boot import requirements, root


def test_a_failed_build_leaves_no_root_and_clears_an_interrupted_one(workspace):
    home = workspace.path / "cache/boot"
    (home / "partial/root").mkdir(parents=True)
    with serving(lambda _: (404, b"")) as mirror:
        workspace.environment |= {"CLUSTERWRIGHT_CACHE": str(home.parent), "CLUSTERWRIGHT_DEBIAN_MIRROR": mirror.url}
        workspace.environment["no_proxy"] = "127.0.0.1"
        refusal = workspace.run("tools", "boot-root", status=1).stderr
    assert "cannot build the Debian root" in refusal and "Release" in refusal
    assert sorted(path.name for path in home.iterdir()) == ["build.log", "lock"]


def test_another_recipe_is_another_root(monkeypatch):
    before = root.location()
    monkeypatch.setattr(root, "_RECIPE", ("--include=condor",))
    assert root.location() != before


def test_missing_programs_are_named_by_their_packages(monkeypatch, tmp_path):
    monkeypatch.setenv("CLUSTERWRIGHT_CACHE", str(tmp_path))
    monkeypatch.setattr(requirements, "host_program", lambda name: name.startswith("new"))
    with pytest.raises(UserError, match="lacks iproute2, mmdebstrap"):
        requirements.check_machine(tmp_path)
