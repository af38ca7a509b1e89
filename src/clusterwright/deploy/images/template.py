"""What a Packer template asks of Google Cloud. We find the blocks, and Packer works out their values."""

from collections.abc import Iterator
from typing import Any

from clusterwright.deploy.images import packer
from clusterwright.deploy.workbench import Workbench
from clusterwright.folder.deployment import DeployedGroup
from clusterwright.hcl.inline import format_expression, quote
from clusterwright.hcl.parser import parse_body
from clusterwright.hcl.syntax import Block, Body, HclError
from clusterwright.modules.files import configuration_files
from clusterwright.preview.nested_blocks import attributes, blocks_in
from clusterwright.tuples import NamedTuple

Arguments = dict[str, Any]
_BUILDER = "googlecompute"


class Builds(NamedTuple):
    sources: list[Arguments]  # one for each image
    provisioners: list[Arguments]  # each with its `type`
    post_processors: list[Arguments]  # likewise


class Template:
    def __init__(self, bench: Workbench, group: DeployedGroup) -> None:
        self._bench, self._group = bench, group
        self._blocks: list[Block] = []
        self.needs_plugins = False  # whether it may name plugins to download
        for path in configuration_files(group.directory, "packer"):
            try:
                self._blocks += blocks_in(parse_body(path.read_text(encoding="utf-8-sig", errors="replace")))
            except HclError:  # JSON, or a mistake that Packer will report
                self.needs_plugins = True
        self.needs_plugins |= any(inner.type == "required_plugins" for inner in self._inside("packer"))

    def builds(self) -> Builds:
        """Raises `PackerFailed`."""
        used = " ".join(self._sources_used())
        sources = [
            _object(block.body)
            for block in self._blocks
            if block.type == "source" and block.labels[:1] == (_BUILDER,) and f'{".".join(block.labels)}"' in used
        ]
        if not sources:
            return Builds([], [], [])
        lists = (sources, self._steps("provisioner"), self._steps("post-processor"))
        code = "[" + ", ".join(f"flatten([{', '.join(items)}])" for items in lists) + "]"
        values = packer.evaluate(self._bench, self._group, code)
        return Builds(*([_as_the_plugin_reads(each) for each in part] for part in values))

    def _inside(self, type: str) -> list[Block]:
        return [inner for block in self._blocks if block.type == type for inner in blocks_in(block.body)]

    def _sources_used(self) -> Iterator[str]:
        for build in (block for block in self._blocks if block.type == "build"):
            if listed := attributes(build.body).get("sources"):
                yield format_expression(listed)
        yield from (quote(label) for block in self._inside("build") if block.type == "source" for label in block.labels)

    def _steps(self, kind: str) -> Iterator[str]:
        for block in self._inside("build"):
            given = {name: format_expression(code) for name, code in attributes(block.body).items()}
            if block.type == kind and block.labels:
                yield _object(block.body, f"type = {quote(block.labels[0])}")
            elif (block.type, block.labels) == ("dynamic", (kind,)) and given.keys() >= {"for_each", "labels"}:
                content = next((inner.body for inner in blocks_in(block.body)), ())
                items = f"[for key, value in {given['for_each']} : {{ key = key, value = value }}]"
                each = _object(content, f"type = {given['labels']}[0]")
                yield f"try([for {given.get('iterator', kind)} in {items} : {each}], [])"


def _object(body: Body, *more: str) -> str:
    """What only a running build knows is left out."""
    items = (f"{quote(name)} = try({format_expression(code)}, null)" for name, code in attributes(body).items())
    return f"{{ {', '.join([*items, *more])} }}"


def _as_the_plugin_reads(value: Any) -> Any:
    """Null is unset, and text is a Go template."""
    if isinstance(value, dict):
        return {key: _as_the_plugin_reads(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_as_the_plugin_reads(item) for item in value]
    return value.replace('{{"{{"}}', "{{") if isinstance(value, str) else value
