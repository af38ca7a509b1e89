import json
from decimal import Decimal

import pytest
from blueprints import blueprint
from in_process import invoke

from clusterwright.cost.wording import dollars
from clusterwright.diagnostics import Refused

MODULES = """
- {id: net, source: modules/network/pre-existing-vpc}
- id: vm
  source: modules/compute/vm-instance
  use: [net]
  settings:
    {machine_type: $(vars.machine), instance_count: 20, disk_type: pd-ssd, disk_size_gb: 73, disable_public_ips: true}
"""
VARIABLES = "project_id: demo-project\nregion: us-central1\nzone: us-central1-a\nmachine: n2-standard-2"


@pytest.fixture
def cost(project):
    path = str(project.write("b.yaml", blueprint(MODULES, variables=VARIABLES, top="")))
    return lambda *flags: invoke("cost", path, *flags)


def test_json(cost):
    said = cost("--json")
    figures = {"idle_per_hour": 2.28236, "full_per_hour": 2.28236}  # 20 x (0.097118 + 73 x 0.17 / 730)
    modules = {"net": {"idle_per_hour": 0, "full_per_hour": 0}, "vm": figures}
    assert json.loads(said.stdout) == {**figures, "modules": modules, "unpriced": []}
    assert "2026-07-30" in said.stderr


def test_the_table(cost):
    text = cost("--details").stdout
    assert [" ".join(line.split()) for line in text.splitlines()[1:5]] == [
        "vm $2.28 $1,382.82 $2.28 $1,382.82",
        "20 x n2-standard-2 $1.94 $1,134.62 $1.94 $1,134.62",
        "20 x 73 GB pd-ssd disk $0.34 $248.20 $0.34 $248.20",
        "Total $2.28 $1,382.82 $2.28 $1,382.82",
    ]
    assert "2026-07-30" in text
    assert "Nils Knieling" in text
    assert "lower bound" not in text


def test_a_lower_bound_is_marked(cost):
    text = " ".join(cost("--vars", "machine=z9-standard-2").stdout.split())
    assert "Total $0.34+ $248.20+ $0.34+ $248.20+ + A lower bound. Not priced: vm: z9-standard-2" in text
    assert len(json.loads(cost("--json", "--vars", "machine=z9-standard-2").stdout)["unpriced"]) == 1


def test_a_blueprint_with_an_error_gets_no_figure(cost):
    with pytest.raises(Refused):
        cost("--vars", "zone=us-central1")


@pytest.mark.parametrize(
    ("amount", "text"), [("0", "$0.00"), ("0.0014", "$0.001"), ("0.125", "$0.13"), ("-1234.5", "-$1,234.50")]
)
def test_dollars(amount, text):
    assert dollars(Decimal(amount)) == text
