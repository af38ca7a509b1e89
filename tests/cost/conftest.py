import pytest
from blueprints import blueprint

from clusterwright.cost.estimate import estimate
from clusterwright.preview.preview import Preview


@pytest.fixture
def priced(project):
    """The estimate of a blueprint that has no error. `code` is that of the module ./own."""

    def priced(modules="- {id: own, source: ./own}", region="us-central1", code=""):
        project.write("own/main.tf", code)
        expansion, report = project.expand(
            blueprint(modules, variables=f"project_id: demo-project\nregion: {region}\nzone: {region}-c", top=""),
            skip_validators=["test_deployment_variable_not_used"],
        )
        report.refuse_if_errors()
        return estimate(Preview(expansion))

    return priced
