"""Each diagnostic has an entry in the manual, and a test that looks at its position."""

import ast
import re
from functools import cache
from pathlib import Path

from clusterwright.checks.validators import RULE_CODES

ROOT = Path(__file__).resolve().parents[1]
CODE = r"[a-z]+(?:-[a-z0-9]+)*"
NO_DIAGNOSTICS = {"sandbox", "node", "library"}


@cache
def sources():
    package = ROOT / "src/clusterwright"
    paths = (path for path in package.rglob("*.py") if path.relative_to(package).parts[0] not in NO_DIAGNOSTICS)
    return [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]


def nodes(kind):
    return [node for node in sources() if isinstance(node, kind)]


def words_in(node):
    texts = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and isinstance(each.value, str))
    return {text for text in texts if re.fullmatch(CODE, text)}


@cache
def reported_codes():
    """What is passed as text to a function or a class that takes `code: str`, and what is in a table `_CODES`."""
    places = {kind.name: 0 for kind in nodes(ast.ClassDef) if "code: str" in map(ast.unparse, kind.body[:2])}
    for function in nodes(ast.FunctionDef):
        names = [each.arg for each in function.args.args if each.arg != "self"]
        if any(each.arg == "code" and ast.unparse(each.annotation) == "str" for each in function.args.args):
            places[function.name] = names.index("code")
    codes = set()
    for call in nodes(ast.Call):
        place = places.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None))
        if place is not None and len(call.args) > max(place, 1):
            given = call.args[place]
            for choice in (given.body, given.orelse) if isinstance(given, ast.IfExp) else (given,):
                codes |= words_in(choice) if isinstance(choice, ast.Constant) else set()
    for table in nodes(ast.Assign):
        if getattr(table.targets[0], "id", None) == "_CODES":
            codes.update(*map(words_in, table.value.values))
    return codes


def documented_codes(section=""):
    manual = (ROOT / "docs/diagnostics.md").read_text(encoding="utf-8")
    manual = manual.partition(f"\n## {section}\n")[2].partition("\n## ")[0] if section else manual
    tables = "".join(re.findall(r"^\| Code \|.*\n(?:\|.*\n)*", manual, re.MULTILINE))
    first_cells = re.findall(r"^\| (`.*?) \|", tables, re.MULTILINE)
    return {code for cell in first_cells for code in re.findall(f"`({CODE})`", cell)}


def test_each_code_is_in_the_manual():
    assert {"unknown-setting", "yaml", "assertion"} <= reported_codes()
    assert sorted(reported_codes() - documented_codes()) == []


def test_the_codes_that_can_be_skipped_are_those_of_the_manual():
    assert set(RULE_CODES) == documented_codes("What Google Cloud refuses")


def test_each_code_of_the_manual_is_in_the_source():
    assert sorted(documented_codes() - {node.value for node in nodes(ast.Constant)}) == []


def test_each_code_is_named_by_a_test_of_positions():
    """Either in a verdict such as "error CODE at PLACE", or in quotes or brackets in a file that looks at places."""
    named = set()
    for path in set((ROOT / "tests").rglob("test_*.py")) - {Path(__file__).resolve()}:
        text = path.read_text(encoding="utf-8")
        named.update(re.findall(rf'"(?:error|warning) ({CODE})[ :"]', text), re.findall(rf'" ({CODE}): "', text))
        if re.search(r"marked|\.span\b|\.yaml:\d", text):
            named.update(re.findall(rf'(?<=["\[])({CODE})(?=["\]])', text))
    assert sorted((reported_codes() | documented_codes()) - named) == []
