import itertools
import json
import shutil
from pathlib import Path

import pytest
from blueprints import blueprint, mirror

from clusterwright.diagnostics import UserError
from clusterwright.folder.lock import locked
from clusterwright.folder.reader import open_deployment
from clusterwright.folder.state import holds_resources

STATE = json.dumps({"version": 4, "resources": [{"mode": "managed", "instances": [{}]}]})
TWO_GROUPS = blueprint(mirror("a"), mirror("b", 'text: $(ghpc_stage("mirror"))'))
ONE_GROUP = blueprint(mirror("a"))
GCS = "terraform_backend_defaults: {type: gcs, configuration: {bucket: %s}}"


def contents(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


@pytest.fixture
def deployed(project):
    project.create(TWO_GROUPS)
    for group in ("one", "two"):
        project.write(f"site/{group}/terraform.tfstate", STATE)
    return project


def refused(project, text, words, **flags):
    before = contents(project.root)
    with pytest.raises(UserError) as error:
        project.create(text, **flags)
    assert words in error.value.message + error.value.hint
    assert contents(project.root) == before


def test_an_existing_folder_needs_the_flag(deployed):
    refused(deployed, TWO_GROUPS, "-w")


def test_a_directory_that_is_not_ours_is_never_written_to(project):
    project.write("site/thesis.txt", "mine")
    refused(project, ONE_GROUP, "not a deployment folder", force=True)


def test_a_folder_of_cluster_toolkits_opens_but_is_not_overwritten(deployed):
    (deployed.root / ".ghpc/manifest.json").unlink()
    assert [group.name for group in open_deployment(deployed.root).groups] == ["one", "two"]
    refused(deployed, TWO_GROUPS, "Cluster Toolkit", force=True)


def test_a_sandbox_folder_never_becomes_a_real_one(project):
    project.create(ONE_GROUP, sandbox=True)
    (project.path / "site.sandbox").rename(project.root)
    assert open_deployment(project.root).sandbox
    refused(project, ONE_GROUP, "sandbox", force=True)


@pytest.mark.parametrize(
    ("change", "words"),
    [({"format": 99}, "newer"), ({"files": {"../outside": "0"}}, "damaged"), ({"files": 3}, "damaged")],
)
def test_a_manifest_that_we_cannot_trust_is_refused(deployed, change, words):
    path = deployed.root / ".ghpc/manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    refused(deployed, TWO_GROUPS, words, force=True)


def test_a_group_with_resources_is_dropped_only_by_force_and_stays_whole(deployed):
    refused(deployed, ONE_GROUP, "--only two", overwrite=True)
    needed = {name: data for name, data in contents(deployed.root).items() if name.startswith(("two/", ".ghpc/staged"))}
    for flags in ({"force": True}, {"overwrite": True}):
        (warning,) = deployed.create(ONE_GROUP, **flags)
        assert "`two`" in warning
        assert needed.items() <= contents(deployed.root).items()
    deployed.write("site/two/terraform.tfstate", '{"resources": []}')
    assert deployed.create(ONE_GROUP, overwrite=True) == []
    assert list(contents(deployed.root / "two")) == ["terraform.tfstate"]


def test_a_state_is_not_moved_in_silence(deployed):
    def with_bucket(name):
        return blueprint(mirror("a"), mirror("b"), top=GCS % name)

    refused(deployed, with_bucket("first"), "-migrate-state", overwrite=True)
    deployed.create(with_bucket("first"), force=True)
    refused(deployed, with_bucket("second"), "gs://first/plan/site/one", overwrite=True)
    refused(deployed, with_bucket("first").replace("name: plan", "name: other"), "-migrate-state", overwrite=True)


def test_a_bucket_that_was_left_empty_can_be_filled_in(project):
    project.create(blueprint(mirror("a"), top=GCS % ""))
    project.create(blueprint(mirror("a"), top=GCS % "now"), overwrite=True)
    assert 'bucket = "now"' in project.read("one/main.tf")


def test_an_edit_to_our_file_is_kept_aside(deployed):
    deployed.write("site/one/main.tf", "# edited")
    deployed.write("site/.gitignore", "mine")
    (warning,) = deployed.create(TWO_GROUPS, overwrite=True)
    assert Path(warning.rpartition(" ")[2]).read_text() == "# edited"
    assert ('module "a"' in deployed.read("one/main.tf"), deployed.read(".gitignore")) == (True, "mine")


def test_a_users_file_where_we_would_write_needs_force(deployed):
    deployed.write("site/one/outputs.tf", "# mine")
    with_output = TWO_GROUPS.replace(mirror("a"), mirror("a", more="outputs: [text]"))
    refused(deployed, with_output, "one/outputs.tf", overwrite=True)
    deployed.create(with_output, force=True)
    assert list(contents(deployed.root / ".ghpc/replaced").values()) == [b"# mine"]


def test_a_file_of_a_module_may_become_a_directory_and_back(deployed):
    for name in ("part", "part/inner", "part"):
        shutil.rmtree(deployed.path / "mirror/part", ignore_errors=True)
        (deployed.path / "mirror/part").unlink(missing_ok=True)
        deployed.write(f"mirror/{name}", name)
        deployed.create(TWO_GROUPS, overwrite=True)
        assert [path.read_text() for path in deployed.root.glob(f"one/modules/*/{name}")] == [name]


def test_an_empty_directory_in_a_files_place_is_refused_before_anything_changes(deployed):
    (deployed.root / "one/main.tf").unlink()
    (deployed.root / "one/main.tf").mkdir()
    refused(deployed, TWO_GROUPS, "in the way", overwrite=True)
    assert open_deployment(deployed.root).groups


def test_a_second_command_is_refused_while_one_holds_the_folder(deployed):
    with locked(deployed.root):
        refused(deployed, TWO_GROUPS, "another clusterwright", overwrite=True)


class Killed(BaseException):
    pass


def test_an_overwrite_that_stops_at_any_step_is_finished_by_the_next(project, monkeypatch):
    changed = blueprint(mirror("a", "text: new", "outputs: [text]"), mirror("b", "text: $(a.text)"))
    project.create(changed)
    project.write("site/one/terraform.tfstate", STATE)
    wanted, unfinished = contents(project.root), 0
    for step in itertools.count():
        project.create(TWO_GROUPS, overwrite=True)
        with monkeypatch.context() as patch:
            allowed = iter(range(step))
            for name in ("replace", "unlink", "mkdir", "rmdir"):
                patch.setattr(Path, name, dying(getattr(Path, name), allowed))
            try:
                project.create(changed, overwrite=True)
                break
            except Killed:
                pass
        try:
            open_deployment(project.root)
        except UserError as error:
            unfinished += "did not finish" in error.message
        assert project.create(changed, overwrite=True) == []
        assert contents(project.root) == wanted
    assert unfinished > 5


def dying(method, allowed):
    def call(*arguments, **options):
        if next(allowed, None) is None:
            raise Killed
        return method(*arguments, **options)

    return call


@pytest.mark.parametrize(
    ("files", "holds"),
    [
        ({}, False),
        ({"terraform.tfstate": '{"resources": [{"mode": "data", "instances": [{}]}]}'}, False),
        ({"terraform.tfstate": '{"resources": []}', "terraform.tfstate.backup": STATE}, False),
        ({"terraform.tfstate": "", "terraform.tfstate.backup": STATE}, True),
        ({"terraform.tfstate": '{"resou'}, True),
        ({"terraform.tfstate.d/other/terraform.tfstate": STATE}, True),
        ({"errored.tfstate": STATE}, True),
    ],
)
def test_what_counts_as_holding_resources(project, files, holds):
    for name, text in files.items():
        project.write(name, text)
    assert holds_resources(project.path) is holds
