"""The processor time and memory that it takes to refuse input past each limit. Words as arguments choose cases."""

import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

MOST_SECONDS, MOST_MEGABYTES = 2, 200
_MODULE = 'variable "thing" {\n  default = null\n}\noutput "out" {\n  value = var.thing\n}\n'
_SQUARE = "[for a in range({0}):[for b in range({0}):{1}]]"
_TABLE = "a: $(setproduct(range(100), range(100)))"

Files = dict[str, str]


def blueprint(variables: Iterable[str] = (), settings: Iterable[str] = ("1",)) -> Files:
    lines = ["blueprint_name: b", "vars:", "  deployment_name: d", *(f"  {line}" for line in variables)]
    lines += ["terraform_providers: {}", "deployment_groups:", "- group: g", "  modules:"]
    lines += [f"  - id: m{n}\n    source: ./m\n    settings:\n      thing: {text}" for n, text in enumerate(settings)]
    return {"b.yaml": "\n".join(lines) + "\n", "m/main.tf": _MODULE}


def expression(text: str) -> Files:
    return blueprint(settings=[f"'$({text})'"])


def million(text: str) -> Files:
    return expression(_SQUARE.format(1000, text))


def doubling(first: str, step: str) -> Files:
    """In `step`, V is the variable before, and N its number."""
    steps = (f"v{n + 1}: &a{n + 1} " + step.replace("V", f"$(vars.v{n})").replace("N", str(n)) for n in range(30))
    return blueprint([f"v0: &a0 {first}", *steps])


def module(name: str, text: str) -> Files:
    return blueprint() | {f"m/{name}": text}


def module_locals(first: str, step: str) -> Files:
    lines = (f"l{n + 1} = " + step.replace("V", f"local.l{n}") for n in range(200))
    return module("more.tf", "\n".join(["locals {", f"l0 = {first}", *lines, "}", ""]))


CASES: dict[str, Callable[[], Files]] = {
    "size": lambda: blueprint(["a: " + "x" * 2**25]),
    "values": lambda: blueprint(["a: [" + "1," * 4_000_000 + "]"]),
    "values, pasted": lambda: blueprint(["a:\xa0[" + "1,\xa0" * 2_000_000 + "]"]),
    "keys": lambda: blueprint(f"k{n}: 1" for n in range(600_000)),
    "nesting, flow": lambda: blueprint(["a: " + "[" * 8_000_000]),
    "nesting, block": lambda: blueprint(["a:", "- " * 4_000_000]),
    "nesting, after many values": lambda: blueprint(["a: [" + "1," * 490_000 + "[" * 100]),
    "aliases": lambda: doubling("[x]", "[*aN, *aN]"),
    "aliases, merged": lambda: doubling("{k: x}", "{<<: [*aN, *aN]}"),
    "aliases of text": lambda: blueprint(["a: &a " + "x" * 2**22, "b: [" + "*a," * 1000 + "]"]),
    "aliases of an expression": lambda: blueprint(["a: &a $(max(" + "1," * 3000 + "1))", "b: [" + "*a," * 4000 + "]"]),
    "expression, nesting": lambda: expression("(" * 4_000_000),
    "expression, chain": lambda: expression("1+" * 4_000_000 + "1"),
    "expression, attributes": lambda: expression("vars" + ".a" * 4_000_000),
    "expression, length": lambda: expression("[" + "1," * 4_000_000 + "]"),
    "expression, template": lambda: expression('"' + "${1}" * 2_000_000 + '"'),
    "expressions in one text": lambda: blueprint(["a: " + "$(1)" * 2_000_000]),
    "steps": lambda: million("a * b"),
    "steps, formats": lambda: million('format("%d-%d", a, b)'),
    "steps, division": lambda: million("a / 7"),
    "steps, powers": lambda: million("pow(a / 7, 1.3)"),
    "steps, networks": lambda: million('cidrsubnet("10.0.0.0/8", 12, b)'),
    "steps, patterns": lambda: million('replace("abc", "/b${b}/", "")'),
    "steps, failures": lambda: million("try(vars.deployment_name.x, b)"),
    "steps, ranges": lambda: million("range(1000)"),
    "steps, distinct": lambda: blueprint([_TABLE], ["'$([for a in range(1000):length(distinct(vars.a))])'"]),
    "steps, sets": lambda: blueprint([_TABLE], ["'$([for a in range(1000):length(toset(vars.a))])'"]),
    "steps, searching": lambda: blueprint([_TABLE], ["'$([for a in range(1000):contains(vars.a, [a, 100])])'"]),
    "steps, comparing": lambda: blueprint([_TABLE], ["'$([for a in range(1000):vars.a == vars.a])'"]),
    "items": lambda: expression("setproduct(range(1000), range(1000), range(1000))"),
    "text": lambda: doubling("xxxxxxxx", "VV"),
    "text, by a function": lambda: expression('format("%999999999d", 1)'),
    "lists of variables": lambda: doubling("x", "[V, V]"),
    "together, steps": lambda: blueprint(settings=[f"'$({_SQUARE.format(100, 'a * b')})'"] * 1000),
    "together, text": lambda: blueprint(f'v{n}: $(format("%{9_000_000 + n}s", "é"))' for n in range(500)),
    "together, items": lambda: blueprint(f"v{n}: $(setproduct(range(300), range(100)))" for n in range(500)),
    "together, one variable": lambda: blueprint([_TABLE], ["$(vars.a)"] * 1000),
    "module, size": lambda: module("more.tf", "#" * 2**28),
    "module, nesting": lambda: module("more.tf", "locals {\na = " + "[" * 1_000_000),
    "module, length": lambda: module("more.tf", "locals {\na = [" + "1," * 1_000_000 + "]\n}\n"),
    "module, steps": lambda: module_locals("1", f"length({_SQUARE.format(1000, 'a * b')}) + V"),
    "module, text": lambda: module_locals('format("%9000000s", "é")', '"${V}x"'),
    "module, lists": lambda: module_locals("1", "[V, V]"),
    "module, calls": lambda: module("more.tf", 'module "again" {\nsource = "./"\ncount = 8\n}\n'),
    "module, metadata": lambda: module("metadata.yaml", doubling("[x]", "[*aN, *aN]")["b.yaml"]),
}


def write(folder: Path, case: str) -> None:
    (folder / "m").mkdir()
    for name, text in CASES[case]().items():
        (folder / name).write_text(text, encoding="utf-8")


def measure(case: str) -> tuple[float, int, str]:
    with tempfile.TemporaryDirectory() as name:
        # In a process of its own: a child's peak memory starts at its parent's.
        writer = multiprocessing.Process(target=write, args=(Path(name), case))
        writer.start()
        writer.join()
        command = ["timeout", "60", sys.executable, "-m", "clusterwright", "check", "b.yaml"]
        with Path(name, "said").open("w+", encoding="utf-8") as said:
            process = subprocess.Popen(command, cwd=name, stdout=subprocess.DEVNULL, stderr=said)
            usage = os.wait4(process.pid, 0)[2]
            said.seek(0)
            refusal = next((line.strip() for line in said if re.search("(more|larger) than|at most", line)), "")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, refusal


def main() -> None:
    missed = []
    for case in (case for case in CASES if any(word in case for word in sys.argv[1:] or [""])):
        seconds, megabytes, refusal = measure(case)
        print(f"{case:28}{seconds:6.2f} s{megabytes:5} MB  {refusal[:100] or 'NOT REFUSED'}", flush=True)
        if not refusal or seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES:
            missed.append(case)
    sys.exit(f"not refused within {MOST_SECONDS} s and {MOST_MEGABYTES} MB: {'; '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
