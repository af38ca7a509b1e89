from collections import defaultdict

import pytest

from clusterwright.modules.library import LIBRARY
from clusterwright.node.slurm.conf import default_template
from clusterwright.node.slurm.conf_text import fill, settings_in


@pytest.mark.parametrize(
    ("file", "base", "key", "value"),
    [
        ("long-prolog-slurm", "slurm", "MessageTimeout", "600"),
        ("htc-slurm", "slurm", "JobAcctGatherType", "jobacct_gather/none"),
        ("htc-slurmdbd", "slurmdbd", "CommitDelay", "1"),
    ],
)
def test_a_shipped_template_is_the_default_with_its_own_settings_once(file, base, key, value):
    shipped = (LIBRARY / "scheduler/schedmd-slurm-gcp-v6-controller/etc" / f"{file}.conf.tpl").read_text()
    default = default_template(base)
    values = defaultdict(str)
    default.format_map(values)  # collects the placeholders
    text = fill("a template", shipped, default, values)
    assert text.count(f"{key}=") == 1
    assert settings_in(text)[key.lower()] == value
    assert settings_in(text).keys() >= settings_in(default).keys()
