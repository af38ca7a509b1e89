"""A built-in module's defaults are worked out once, for the cache. That must never show in a result."""

from pathlib import Path

import pytest
from blueprints import blueprint
from repository import write_files

from clusterwright import api
from clusterwright.api import loading
from clusterwright.hcl.types import STRING
from clusterwright.hcl.values import Unknown, is_same
from clusterwright.modules.finder import ModuleFinder
from clusterwright.preview import defaults

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def load(tmp_path, monkeypatch):
    """A blueprint with one module for each text of settings, from a library that has only this code."""
    monkeypatch.setenv("CLUSTERWRIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(loading, "ModuleFinder", lambda _: ModuleFinder(tmp_path, tmp_path / "library"))

    def loaded(code, *settings):
        line = "- {{id: m{}, source: modules/role/m, settings: {{{}}}}}\n"
        text = blueprint("".join(line.format(*each) for each in enumerate(settings or [""])))
        write_files(tmp_path, {"library/role/m/main.tf": code, "library/role/m/metadata.yaml": "", "b.yaml": text})
        return api.load(tmp_path / "b.yaml")

    return loaded


def end(loaded, module_id="m0"):
    return loaded.preview.output(module_id, "end").value


@pytest.mark.parametrize("name", ["slurm", "a3-slurm", "htcondor", "gke-gpu"])
def test_an_example_makes_the_same_without_it(name, tmp_path, monkeypatch):
    def made():
        preview = api.load(EXAMPLES / f"{name}.yaml").preview
        pending = sum(sum(frame.layout.pending) for frame in preview.wiring.frames.values())
        return [each.arguments.value for kind in preview.block_kinds() for each in preview.blocks(*kind)], pending

    made()
    kept, few = made()
    monkeypatch.setenv("CLUSTERWRIGHT_CACHE", str(tmp_path))
    monkeypatch.setattr(defaults, "with_defaults_worked_out", lambda directory, _: directory.layout)
    fresh, every = made()
    assert few < every
    assert kept and is_same(kept, fresh)


def test_a_setting_replaces_all_that_followed_from_the_default(load):
    code = 'variable "n" { default = 1 }\nlocals { twice = var.n * 2 }\noutput "end" { value = local.twice + 1 }'
    for _ in range(2):
        loaded = load(code, "n: 5", "", "n: 1")
        assert [end(loaded, name) for name in ("m0", "m1", "m2")] == [11, 3, 3]


def test_a_default_that_fails_is_reported_at_each_run_that_takes_it(load):
    code = 'variable "n" {\n default = 0\n validation {\n condition = var.n > 0\n error_message = "No."\n}\n}'
    found = [[each.code for each in load(code, settings).diagnostics] for settings in ("n: 1", "", "", "n: 1")]
    assert found == [[], ["validation"], ["validation"], []]


@pytest.mark.parametrize("path", ["texts/word", "../word", "README.md"])
def test_an_edit_of_a_file_that_the_module_reads_is_seen(load, tmp_path, path):
    for word in ("old", "new"):
        write_files(tmp_path / "library/role/m", {path: word})
        assert end(load(f'output "end" {{ value = file("${{path.module}}/{path}") }}')) == word


@pytest.mark.parametrize("name", ["b.sh", "scripts/b.sh"])
def test_a_new_file_is_listed(load, tmp_path, name):
    code = 'output "end" { value = length(fileset(path.module, "**/*.sh")) }'
    before = end(load(code))
    write_files(tmp_path / "library/role/m", {name: ""})
    assert end(load(code)) == before + 1


def test_what_changes_from_run_to_run_stays_unknown(load):
    assert end(load('output "end" { value = [uuid(), pathexpand("~")] }')) == [Unknown(STRING)] * 2


def test_the_folder_gets_the_files_that_were_checked(load, tmp_path):
    loaded = load('output "end" { value = "checked" }')
    write_files(tmp_path, {"library/role/m/main.tf": "not even HCL"})
    folder = api.create(loaded, out=tmp_path).folder
    assert "checked" in (folder / "_modules/embedded/modules/role/m/main.tf").read_text(encoding="utf-8")
