"""What makes `create` start sooner must never show in a result."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from blueprints import VARIABLES, blueprint

import clusterwright


@pytest.fixture
def package(workspace, tmp_path):
    """A copy of our code that may be edited, with a cache of its own."""
    copy = tmp_path / "installed/clusterwright"
    shutil.copytree(Path(clusterwright.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__"))
    workspace.environment |= {"PYTHONPATH": str(copy.parent), "CLUSTERWRIGHT_CACHE": str(tmp_path / "cache")}
    workspace.environment.pop("PYTHONDONTWRITEBYTECODE", None)
    workspace.write("b.yaml", blueprint("- {id: net, source: modules/network/vpc}\n", variables=VARIABLES, top=""))
    return copy


def edit(path, old, new):
    """Keeps the size and the time of modification."""
    before, text = path.stat(), path.read_text(encoding="utf-8")
    assert old in text and len(old) == len(new)
    path.write_text(text.replace(old, new), encoding="utf-8")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def created(workspace):
    """Its first word, and whether Python itself loaded the command."""
    workspace.environment["PYTHONVERBOSE"] = "1"
    done = workspace.run("create", "b.yaml", "-w")
    return done.stdout.split()[0], re.search(
        r"code object from .*/cli/(__pycache__/)?create\.", done.stderr
    ) is not None


def test_kept_code_serves_until_its_file_changes(workspace, package):
    assert [created(workspace), created(workspace)] == [("Wrote", True), ("Wrote", False)]
    edit(package / "cli/create.py", "Wrote", "Wrung")
    assert created(workspace)[1]  # from Python's own bytecode, which overlooks this edit
    assert created(workspace) == ("Wrung", False)


def test_damaged_code_is_not_run(workspace, package, tmp_path):
    created(workspace)
    for entry in (tmp_path / "cache/code").iterdir():
        entry.write_bytes(entry.read_bytes().replace(b"Wrote", b"Wrong"))
    assert created(workspace) == ("Wrote", True)


def test_code_that_is_only_touched_finds_its_entries(workspace, package, tmp_path):
    created(workspace)
    before = set((tmp_path / "cache/programs").iterdir())
    (package / "hcl/types.py").touch()
    created(workspace)
    assert set((tmp_path / "cache/programs").iterdir()) == before


def test_an_edit_of_our_code_reaches_what_it_had_put_in_the_cache(workspace, package):
    workspace.environment["PYTHONDONTWRITEBYTECODE"] = "1"
    workspace.run("check", "b.yaml")
    edit(package / "modules/reader.py", "required=default is None", "required=bool([default])")
    assert "`network_name`" in workspace.run("check", "b.yaml", status=1).stderr


def test_yaml_works_whole_after_its_quick_import():
    program = (
        "import re; from clusterwright.cli.quick_yaml import import_yaml; import_yaml(); import yaml;"
        "print(yaml.safe_load('[1.5, no, 2001-02-03, é]'), isinstance(re.compile(''), re.Pattern))"
    )
    said = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program], encoding="utf-8")
    assert said == "[1.5, False, datetime.date(2001, 2, 3), 'é'] True\n"
