"""The example on each built-in module's page is deployed, which is what the page's "applied" claims."""

import json
import re

import pytest

from clusterwright.checks.providers import GOOGLE_VERSIONS
from clusterwright.modules.library import LIBRARY, offered


def pages_by_example():
    pages = {}
    for module in offered(LIBRARY):
        example = re.search(r"```yaml\n(.*?)```", (LIBRARY / module / "README.md").read_text(), re.DOTALL)[1]
        pages.setdefault(example, []).append(module)
    return [pytest.param(example, modules, id=modules[0]) for example, modules in pages.items()]


@pytest.mark.parametrize(("example", "modules"), pages_by_example())
def test_the_example_deploys_plans_no_change_and_leaves_nothing(workspace, example, modules):
    assert all(f"modules/{module}" in example for module in modules)
    workspace.write("example.yaml", example)
    said = workspace.run("deploy", "example.yaml", "--sandbox", "--auto-approve", "-o", "out").stderr
    assert [line for line in said.splitlines() if "warning:" in line.lower() and "[deprecated]" not in line] == []
    (folder,) = (workspace.path / "out").iterdir()
    workspace.run("plan", folder, "--detailed-exitcode")
    workspace.run("destroy", folder, "--auto-approve")
    listed = json.loads(workspace.run("sandbox", "list", "--json").stdout)
    assert [item for item in listed if not item["preexisting"]] == []


def test_the_provider_warning_knows_the_newest_version_that_a_module_needs():
    code = "".join(path.read_text() for path in LIBRARY.rglob("versions.tf"))
    minimums = re.findall(r'"hashicorp/google(?:-beta)?"\s+version\s*=\s*">= ([\d.]+)"', code)
    newest = max(minimums, key=lambda version: [*map(int, version.split("."))])
    assert GOOGLE_VERSIONS.startswith(f">= {newest},")
