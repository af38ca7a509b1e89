"""Single mistakes, each made in the text of a blueprint as a person might make it."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import yaml

# Values that are well formed and real, but that cannot stand in for the usual one. By the end of the key's name.
_INCOMPATIBLE = {
    "project_id": ["My Project"],
    "deployment_name": ["My_Cluster", "2nd-cluster", "a-name-that-goes-on-and-on-for-far-longer-than-a-name-may"],
    "region": ["us-central1-a", "europe-west4"],
    "zone": ["us-central1", "europe-west4-a", "us-central1-d"],
    "zones": ["europe-west4-a", "us-central1"],
    "machine_type": ["n2-standard-3", "n4-standard-4", "t2a-standard-4", "a3-highgpu-8g", "e2-micro"],
    "disk_type": ["hyperdisk-balanced", "pd-extreme", "local-ssd"],
    "_gb": ["1", "-100", "1000000", "10.5"],
    "filestore_tier": ["BASIC_SSD", "ENTERPRISE", "ssd"],
    "local_mount": ["home", "/"],
    "count": ["-1", "1.5", "3"],
    "_max": ["-1", "0"],
    "bandwidth_tier": ["tier_1", "virtio_enabled"],
    "subnet_ip": ["10.20.0.1/20", "10.20.0.0/30", "10.20.0.0"],
    "ranges": ["192.0.2.0/33"],
    "ports": ["27009-27000", "70000"],
    "tags": ["Licence Server"],
    "team": ["Physical Chemistry"],
    "partition_name": ["Batch Jobs"],
    "^type": ["data", "ansible", "nvidia-l4"],
    "destination": ["../up.sh"],
    "source": ["modules/file-system/cloud-storage-bucket", "modules/network/pre-existing-vpc"],
}


class Mistake(NamedTuple):
    kind: str
    what: str
    text: str  # of the whole blueprint
    lines: frozenset[int]  # at which a report counts as right


def mistakes(text: str, chance: random.Random) -> list[Mistake]:
    root = yaml.compose(text)
    return list({each.text: each for each in _Maker(text, chance).within(root, "", None)}.values())


class _Maker:
    def __init__(self, text: str, chance: random.Random) -> None:
        self._text = text
        self._chance = chance
        self._ids = [module["id"] for group in yaml.safe_load(text)["deployment_groups"] for module in group["modules"]]

    def within(self, node: yaml.Node, key: str, owner: yaml.Node | None) -> Iterator[Mistake]:
        """`owner` is the module, if the node is inside one."""
        if isinstance(node, yaml.MappingNode):
            for name, value in node.value:
                yield self._replace("misspell", name, self._misspelt(name.value))
                yield self._delete(name, value, owner or node)
                yield from self._wrong_type(name, value)
                yield from self.within(value, name.value, owner)
        elif isinstance(node, yaml.SequenceNode):
            for item in node.value:
                if len(node.value) > 1:
                    yield self._delete(item, item, owner or item)
                yield from self.within(item, key, item if key == "modules" else owner)
        elif not node.style:
            if node.tag.endswith(":str") and len(node.value) > 2:
                yield self._replace("misspell", node, self._misspelt(node.value))
            values = [value for ending, some in _INCOMPATIBLE.items() if f"^{key}".endswith(ending) for value in some]
            if key == "use":
                values = [self._chance.choice([other for other in self._ids if other != node.value])]
            elif node.value in ("true", "false"):
                values = ["true" if node.value == "false" else "false"]
            yield from (self._replace("swap", node, value) for value in values if value != node.value)

    def _wrong_type(self, name: yaml.Node, value: yaml.Node) -> Iterator[Mistake]:
        if not isinstance(value, yaml.ScalarNode):
            yield self._edit("wrong type", name.end_mark.index, self._end(value), ": one")
        elif not value.style:
            yield self._replace("wrong type", value, f"[{value.value}]" if value.tag.endswith(":str") else "some")

    def _misspelt(self, word: str) -> str:
        at = self._chance.choice([n for n, letter in enumerate(word) if letter.isalnum()])
        options = {word[:at] + word[at + 1 :], word[:at] + word[at] + word[at:]}
        options.add(word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :])
        return self._chance.choice(sorted(options - {word}))

    def _replace(self, kind: str, node: yaml.Node, new: str) -> Mistake:
        return self._edit(kind, node.start_mark.index, node.end_mark.index, new)

    def _delete(self, first: yaml.Node, last: yaml.Node, holder: yaml.Node) -> Mistake:
        """What is gone has no line, so any of its holder counts, and any that names it."""
        start, end = first.start_mark.index, self._end(last)
        if self._text[end:].startswith(", "):
            end += 2
        elif first is last and self._text[:start].endswith(("- ", ", ")):
            start -= 2
        made = self._edit("delete", start, end, "")
        gone = self._text.count("\n", start, end)
        lines = range(holder.start_mark.line, self._text.count("\n", 0, self._end(holder)) + 2 - gone)
        named = first.value[0][1].value if isinstance(first, yaml.MappingNode) else first.value
        mentions = (n for n, line in enumerate(made.text.split("\n"), 1) if isinstance(named, str) and named in line)
        return made._replace(lines=made.lines | {*lines, *mentions})

    def _edit(self, kind: str, start: int, end: int, new: str) -> Mistake:
        line, old = self._text.count("\n", 0, start) + 1, self._text[start:end].strip().partition("\n")[0]
        text = self._text[:start] + new + self._text[end:]
        return Mistake(kind, f"line {line}: {old!r} -> {new!r}", text, frozenset([line]))

    def _end(self, node: yaml.Node) -> int:
        """A block's own mark is at the start of what follows it."""
        while isinstance(node, yaml.CollectionNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        return len(self._text[: node.end_mark.index].rstrip())
