import pytest
from in_process import invoke


@pytest.fixture
def run(project, monkeypatch):
    """Runs a command in this process, in the project's directory. A UserError or a refusal is raised."""
    monkeypatch.chdir(project.path)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)

    def run(*arguments, status=0, typed=""):
        said = invoke(*arguments, typed=typed)
        assert said.status == status, said.output
        return said

    return run
