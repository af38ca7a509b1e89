"""The processor time and memory of `create`, `--help` and completion. Blueprints given as arguments are added."""

import argparse
import compileall
import os
import platform
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import clusterwright

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
COMMAND = str(Path(sysconfig.get_path("scripts"), "clusterwright"))
BASELINE = (sys.executable, "-c", "import yaml")
TURNS = 9

METHOD = f"""\
Each figure is the user and system time of the whole process, with every offline check on and a new folder written.
It is the median of {TURNS} runs (3 for 1,000 modules and 1 for 10,000), divided by the median of {TURNS} runs of
`python -c "import yaml"`, which take turns with them. Memory is the highest peak of those runs.
Bytecode is compiled, and the cache, which starts empty, is filled by one run that is not counted.
A generated blueprint is a network, and pairs of a Filestore instance and a VM that mounts it.
"""

_HEAD = """\
blueprint_name: generated
vars:
  deployment_name: many
  region: us-central1
  zone: us-central1-a
deployment_groups:
- group: primary
  modules:
  - id: network
    source: modules/network/vpc
"""
_PAIR = """\
  - id: share{number}
    source: modules/file-system/filestore
    use: [network]
    settings:
      local_mount: /mnt/share{number}
  - id: vm{number}
    source: modules/compute/vm-instance
    use: [network, share{number}]
    settings:
      name_prefix: $(vars.deployment_name)-vm{number}
      machine_type: n2-standard-2
"""


class Case(NamedTuple):
    name: str
    arguments: Sequence[str]
    target: str = ""
    runs: int = TURNS
    environment: Mapping[str, str] | None = None


def creating(blueprint: Path) -> list[str]:
    return ["create", str(blueprint.resolve()), "-o", "out", "--vars", "project_id=demo-project"]


def completing(line: str) -> dict[str, str]:
    return {"_CLUSTERWRIGHT_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}


def cases(scratch: Path, blueprints: Sequence[Path]) -> Iterator[Case]:
    yield Case("--help", ["--help"], "2")
    yield Case("completing a command", [], "2", environment=completing("clusterwright "))
    yield Case("completing a flag", [], "2", environment=completing("clusterwright deploy --"))
    for name in ("quickstart", "slurm", "a3-slurm"):
        yield Case(f"examples/{name}.yaml", creating(EXAMPLES / f"{name}.yaml"))
    for path in blueprints:
        yield Case(path.name, creating(path))
    for count, target, runs in ((100, "6", TURNS), (1000, "30", 3), (10_000, "300, and 1,000 MB", 1)):
        path = scratch / f"{count}.yaml"
        path.write_text(_HEAD + "".join(_PAIR.format(number=number) for number in range(count // 2)))
        yield Case(f"{count:,} modules", creating(path), target, runs)


def cost(command: Sequence[str], scratch: Path, environment: Mapping[str, str] | None = None) -> tuple[float, int]:
    """Seconds, and megabytes."""
    shutil.rmtree(scratch / "out", ignore_errors=True)
    environment = {**os.environ, "CLUSTERWRIGHT_CACHE": str(scratch / "cache"), **(environment or {})}
    with (scratch / "said").open("w+", encoding="utf-8") as said:
        process = subprocess.Popen(command, cwd=scratch, env=environment, stdout=said, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            said.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{said.read()}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return usage.ru_utime + usage.ru_stime, round(peak / 10**6)


def measured(case: Case, scratch: Path) -> str:
    command = [COMMAND, *case.arguments]
    if case.runs == TURNS:  # the larger blueprints have the same modules as the one before them
        cost(command, scratch, case.environment)
    baselines, ours = [], []
    for turn in range(TURNS):
        baselines.append(cost(BASELINE, scratch)[0])
        if turn < case.runs:
            ours.append(cost(command, scratch, case.environment))
    seconds, baseline = statistics.median(time for time, _ in ours), statistics.median(baselines)
    figures = f"{seconds * 1000:8,.0f} ms{baseline * 1000:7.0f} ms{max(peak for _, peak in ours):6,} MB"
    return f"{case.name:30}{figures}{seconds / baseline:8.1f}   {case.target}".rstrip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("blueprints", nargs="*", type=Path, metavar="BLUEPRINT")
    parser.add_argument("-k", default="", metavar="WORD", help="only the cases whose name holds this")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(clusterwright.__file__).parent, quiet=1)
    print(f"Python {platform.python_version()} on {platform.machine()}, with {os.cpu_count()} processors.\n{METHOD}")
    print(f"{'':30}{'time':>11}{'baseline':>10}{'memory':>9}{'ratio':>8}   target")
    with tempfile.TemporaryDirectory() as name:
        for case in cases(Path(name), arguments.blueprints):
            if arguments.k in case.name:
                print(measured(case, Path(name)), flush=True)


if __name__ == "__main__":
    main()
