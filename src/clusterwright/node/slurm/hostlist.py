"""Slurm's short form of a list of hosts, such as `a-[0-3,7],b-1`."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable

_ENTRY = re.compile(r"(?:[^,\[]|\[[^\]]*\])+")
_NUMBERED = re.compile(r"(.*\D)(0|[1-9]\d*)")


def expand(hosts: str) -> list[str]:
    return [name for entry in _ENTRY.findall(hosts.strip()) for name in _expand_entry(entry)]


def compress(names: Iterable[str]) -> str:
    numbers: dict[str, list[int]] = {}
    entries = []
    for name in set(names):
        if found := _NUMBERED.fullmatch(name):
            numbers.setdefault(found[1], []).append(int(found[2]))
        else:
            entries.append(name)
    for prefix, found_numbers in numbers.items():
        ranges = ",".join(_ranges(sorted(found_numbers)))
        entries.append(f"{prefix}{ranges}" if len(found_numbers) == 1 else f"{prefix}[{ranges}]")
    return ",".join(sorted(entries))


def index_of(name: str) -> int:
    return int(name.rpartition("-")[2])


def _expand_entry(entry: str) -> list[str]:
    prefix, bracket, rest = entry.partition("[")
    if not bracket:
        return [entry]
    ranges, _, suffix = rest.partition("]")
    endings = _expand_entry(suffix)
    names = []
    for span in ranges.split(","):
        first, _, last = span.partition("-")
        for number in range(int(first), int(last or first) + 1):
            names += [f"{prefix}{number:0{len(first)}}{ending}" for ending in endings]
    return names


def _ranges(numbers: list[int]) -> Iterable[str]:
    for _, group in itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in group]
        yield f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0])
