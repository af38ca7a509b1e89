"""Makes single mistakes in the examples, and counts what catches each: `check`, a sandbox deploy, or nothing.

Run `make mutations`. Each mistake that `check` lets through is deployed, so it is slow.
"""

import argparse
import json
import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mistakes import Mistake, mistakes

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from workspace import Workspace  # noqa: E402

RIGHT, SEEN, ELSEWHERE = "check, at the line", "check, naming the line", "check, elsewhere"
FOREWARNED, WARNED = "a warning at the line, and the deploy fails", "a warning, and it deploys"
DEPLOY, NOTHING, PASSED = "only a deploy", "nothing, and it deploys", "no error, and not deployed"


def checked(made: list[Mistake]) -> list[list[dict]]:
    with tempfile.TemporaryDirectory() as directory, Workspace(Path(directory)) as workspace:
        names = [workspace.write(f"{number}.yaml", each.text).name for number, each in enumerate(made)]
        report = json.loads(workspace.run("check", "--format", "json", *names, status=1).stdout)
    return [each["diagnostics"] for each in report["blueprints"]]


def deploy_error(mistake: Mistake) -> str:
    with tempfile.TemporaryDirectory() as directory, Workspace(Path(directory)) as workspace:
        with workspace.start("deploy", workspace.write("b.yaml", mistake.text), "--sandbox", "--auto-approve") as run:
            errors = run.communicate()[1]
        return " ".join(errors.split())[-400:] if run.returncode else ""


def judged(mistake: Mistake, found: list[dict], deploy: bool) -> tuple[str, str]:
    errors = [each for each in found if each["severity"] == "error"]
    said = "; ".join(f"{each['location']['line']}: {each['message']}" for each in (errors or found)[:2])
    if any(each["location"]["line"] in mistake.lines for each in errors):
        return RIGHT, said
    if any(other["location"]["line"] in mistake.lines for each in errors for other in each["related"]):
        return SEEN, said
    if errors:
        return ELSEWHERE, said
    if not deploy:
        return PASSED, said
    if error := deploy_error(mistake):
        warned = any(each["location"]["line"] in mistake.lines for each in found)
        return FOREWARNED if warned else DEPLOY, f"{said} {error}"
    return WARNED if found else NOTHING, said


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("blueprints", nargs="*", type=Path, default=sorted(ROOT.glob("examples/*.yaml")))
    parser.add_argument("--count", type=int, default=240, help="how many mistakes to draw")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-deploy", action="store_true", help="only run `check`")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    possible = [(path, each) for path in options.blueprints for each in mistakes(path.read_text("utf-8"), chance)]
    drawn = [possible[n] for n in sorted(chance.sample(range(len(possible)), min(options.count, len(possible))))]
    made, counts = [each for _, each in drawn], Counter[str]()
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(judged, made, checked(made), [not options.no_deploy] * len(made))
        for (path, mistake), (outcome, said) in zip(drawn, results, strict=True):
            counts[outcome] += 1
            if outcome != RIGHT:
                print(f"{outcome} | {path.name} {mistake.what} | {said}", flush=True)
    print(f"\n{len(made)} of {len(possible)} mistakes:", dict(Counter(each.kind for each in made)))
    for outcome, count in counts.most_common():
        print(f"{count:5} {outcome}")
    refused = counts[RIGHT] + counts[SEEN] + counts[ELSEWHERE]
    if not options.no_deploy:
        failing = refused + counts[FOREWARNED] + counts[DEPLOY]
        reported = refused + counts[FOREWARNED]
        print(f"{failing} stop a deploy: check reports {reported / failing:.1%}, {refused / failing:.1%} as errors")


if __name__ == "__main__":
    main()
