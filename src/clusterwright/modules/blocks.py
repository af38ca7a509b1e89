"""Parses a module's files into blocks, with its override files applied."""

from collections.abc import Iterable, Iterator, Mapping

from clusterwright.diagnostics import UserError
from clusterwright.hcl.parser import parse_body
from clusterwright.hcl.syntax import Attribute, Block, Expr, HclError
from clusterwright.modules.files import FACTS_FILE, METADATA_FILE
from clusterwright.modules.json_syntax import LABEL_COUNTS, ShapeError, parse_json_body
from clusterwright.modules.module import Kind
from clusterwright.tuples import NamedTuple

RESOURCES = ("resource", "data", "ephemeral")
_UNIQUE = ("variable", "output", "module", "fact", *RESOURCES)
_LABEL_COUNTS = LABEL_COUNTS | {"locals": 0, "fact": 2, "provider": 1}
_CORRECT = "correct the module's file"


class File(NamedTuple):
    label: str
    text: str

    def error(self, message: str, offset: int | None = None, hint: str = "") -> UserError:
        place = self.label
        if offset is not None:
            before = self.text[:offset].split("\n")
            place += f":{len(before)}:{len(before[-1]) + 1}"
        return UserError(f"{place}: {message}", hint or _CORRECT)


class Argument(NamedTuple):
    expression: Expr
    file: File

    def error(self, message: str, cause: HclError | None = None) -> UserError:
        offset = (cause and cause.start) or self.expression.start
        return self.file.error(
            message, None if self.file.label.endswith(".json") else offset, cause.hint if cause else ""
        )


class Declared(NamedTuple):
    type: str
    labels: tuple[str, ...]
    arguments: dict[str, Argument]
    file: File
    nested: list[tuple[Block, File]]

    @property
    def address(self) -> tuple[str, ...]:
        return self.labels if self.type == "resource" else (self.type, *self.labels)

    def __str__(self) -> str:
        return f"{self.type} `{'.'.join(self.labels)}`"


def read_blocks(files: Mapping[str, bytes], kind: Kind, prefix: str) -> list[Declared]:
    """Messages call each file by `prefix` and its name."""
    primary: list[Declared] = []
    overrides: list[Declared] = []
    for name, content in files.items():
        if name != METADATA_FILE:
            stem = name.removesuffix(".json").removesuffix(".tf")
            is_override = kind == "terraform" and (stem == "override" or stem.endswith("_override"))
            (overrides if is_override else primary).extend(_read_file(content, prefix + name, kind))
    return _merge(primary, overrides)


def _read_file(content: bytes, label: str, kind: Kind) -> list[Declared]:
    try:
        file = File(label, content.decode("utf-8-sig").replace("\r\n", "\n"))
    except UnicodeDecodeError as error:
        readable = File(label, error.object[: error.start].decode())
        raise readable.error("the file is not UTF-8 text", len(readable.text), "save it as UTF-8") from None
    try:
        body = parse_json_body(file.text) if label.endswith(".json") else parse_body(file.text)
    except HclError as error:
        from clusterwright.blueprint import pasted

        if (offset := pasted.in_expression(file.text, error.start, error.start + 1)) is not None:
            message, cure = pasted.explained(file.text[offset])
            raise file.error(message, offset, cure) from None
        raise file.error(error.message, error.start, error.hint) from None
    except ShapeError as error:
        raise file.error(str(error)) from None
    except RecursionError:
        raise file.error("it is nested too deeply") from None
    return [declared for block in body if isinstance(block, Block) for declared in _declared(block, file, kind)]


def _declared(block: Block, file: File, kind: Kind) -> Iterator[Declared]:
    only_variables = kind == "packer" and file.label != FACTS_FILE
    if block.type not in _LABEL_COUNTS or (only_variables and block.type not in ("variable", "variables")):
        return
    if len(block.labels) != (count := _LABEL_COUNTS[block.type]):
        raise file.error(f"a `{block.type}` block takes {count} label{'s' * (count != 1)}, not {len(block.labels)}")
    if block.type == "variables":
        if kind == "packer":
            for name, default in _arguments(block, file).items():
                yield Declared("variable", (name,), {"default": default}, file, [])
    elif block.type in ("terraform", "check"):
        for inner in block.body:
            if isinstance(inner, Block) and inner.type == "required_providers":
                yield Declared(inner.type, (), _arguments(inner, file), file, [])
            elif isinstance(inner, Block) and inner.type == "data":
                yield from _declared(inner, file, kind)
    if block.type not in ("variables", "terraform"):
        nested = [(inner, file) for inner in block.body if isinstance(inner, Block)]
        yield Declared(block.type, block.labels, _arguments(block, file), file, nested)


def _arguments(block: Block, file: File) -> dict[str, Argument]:
    return {item.name: Argument(item.value, file) for item in block.body if isinstance(item, Attribute)}


def kind_of_block(block: Block) -> str:
    return block.labels[0] if block.type == "dynamic" and block.labels else block.type


def _merge(primary: Iterable[Declared], overrides: Iterable[Declared]) -> list[Declared]:
    """An override replaces the arguments and the kinds of block that it sets, and keeps the rest."""
    unique: dict[tuple[str, ...], Declared] = {}
    repeatable = []
    for blocks, overriding in ((primary, False), (overrides, True)):
        for block in blocks:
            base = unique.get((block.type, *block.labels))
            if block.type not in _UNIQUE:
                repeatable.append(block)
            elif overriding and base:
                base.arguments.update(block.arguments)
                replaced = {kind_of_block(inner) for inner, _ in block.nested} - {"lifecycle"}
                base.nested[:] = [*(old for old in base.nested if kind_of_block(old[0]) not in replaced), *block.nested]
            elif overriding:
                raise block.file.error(f"there is no {block} to override", hint="declare it in an ordinary file")
            elif base:
                raise block.file.error(f"{block} is already declared in {base.file.label}", hint="remove one of them")
            else:
                unique[block.type, *block.labels] = block
    return [*unique.values(), *repeatable]
