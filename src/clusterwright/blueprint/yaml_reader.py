"""From a file's bytes to located nodes."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NoReturn

import yaml

from clusterwright.blueprint.scalars import resolve
from clusterwright.blueprint.tree import Node, Scalar, Written
from clusterwright.blueprint.yaml_limits import PastLimit, events_within_limits, scalars_within_limits, too_deep
from clusterwright.diagnostics import Document, Refused, Report, Span, UserError, suggest

MOST_BYTES = 8 * 2**20
_LONG_TEXT = 2**19  # a shorter one holds so few values that building them takes about a second at most
_MOST_PASTED_LINES = 10

_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")  # as the YAML parser counts lines


def read_file(path: Path, report: Report) -> Node:
    if path.is_dir():
        raise UserError(f"{path} is a folder, not a YAML file", "give the path of the file itself")
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise UserError(f"{path} is larger than {MOST_BYTES >> 20} MiB", "move long texts to files, with ghpc_stage")
    return read_bytes(str(path), data, report)


def read_bytes(name: str, data: bytes, report: Report) -> Node:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        document = _document(name, error.object.decode(error.encoding, "replace"))
        report.error("encoding", "this is not UTF-8 text", _span_after(document, before), "save the file as UTF-8")
        raise Refused(report) from None
    return read_text(name, text, report)


def read_text(name: str, text: str, report: Report, prefix: str = "") -> Node:
    """`prefix` is what stood before the text on its first line. Raises Refused when the text is not YAML."""
    return _Builder(_document(name, prefix + text), len(prefix), report).read(text)


def _document(name: str, text: str) -> Document:
    return Document(name, _LINE_BREAK.split(text))


def _span_after(document: Document, before: str) -> Span:
    lines = _LINE_BREAK.split(before)
    return Span(document, len(lines), len(lines[-1]) + 1)


def _scalar(text: str, style: str | None) -> tuple[Scalar, Written]:
    return text if style else resolve(text), Written(text, style or "")


class _Builder:
    def __init__(self, document: Document, shift: int, report: Report) -> None:
        self.document = document
        self.shift = shift
        self.report = report
        self.events: Iterator[Any] = iter(())
        self.anchors: dict[str, Node] = {}
        self.retyped = False
        self.scalar = lru_cache(maxsize=1024)(_scalar)  # keys and many values are repeated

    def read(self, text: str) -> Node:
        try:
            if not text.isascii():
                text = self.as_it_was_meant(text)
            if len(text) > _LONG_TEXT:  # refuse it before memory is spent on its values
                for _ in self.scalars(text):
                    pass
            return self.first_document(text)
        except PastLimit as limit:
            self.report.extend(limit.diagnostics)
            raise Refused(self.report) from None

    def scalars(self, text: str) -> Iterator[Any]:
        return scalars_within_limits(text, self.span)

    def as_it_was_meant(self, text: str) -> str:
        """Reports the first pasted character of each line, and reads on as if all had been retyped."""
        from clusterwright.blueprint import pasted

        offsets = pasted.misplaced(text, self.scalars) if pasted.has_lookalikes(text) else []
        shown, next_line = 0, 0
        for index, offset in enumerate(offsets):
            if offset >= next_line and shown < _MOST_PASTED_LINES:
                shown += 1
                more = len(offsets) - index - 1 if shown == _MOST_PASTED_LINES else 0
                span = _span_after(self.document, " " * self.shift + text[:offset])
                self.report.append(pasted.diagnostic(text[offset], span, more))
                next_line = found.end() if (found := _LINE_BREAK.search(text, offset)) else len(text)
        self.retyped = bool(offsets)
        return pasted.retyped(text, offsets)

    def first_document(self, text: str) -> Node:
        self.events = events_within_limits(text, self.span)
        try:
            next(self.events)
            if isinstance(next(self.events), yaml.StreamEndEvent):
                return Node(None, Span(self.document, 1, 1 + self.shift))
            root = self.node(next(self.events))
            next(self.events)
            second = next(self.events)
        except yaml.MarkedYAMLError as error:
            self.refuse_syntax(error)
        except yaml.reader.ReaderError as error:
            before = text.encode(errors="surrogatepass")[: error.position].decode(errors="replace")
            span = _span_after(self.document, " " * self.shift + before)
            self.refuse("yaml", "YAML cannot hold this character", span, "delete it, or escape it inside double quotes")
        if isinstance(second, yaml.DocumentStartEvent) and self.more_follows():
            message = "a second YAML document starts here, and only the first is read"
            self.report.warning("second-document", message, self.span(second), "remove the `---`, or what follows")
        return root

    def more_follows(self) -> bool:
        try:
            return any(
                isinstance(event, yaml.NodeEvent) and getattr(event, "value", None) != "" for event in self.events
            )
        except yaml.YAMLError:
            return True

    def node(self, event: Any, earlier_items: list[Node] | None = None) -> Node:
        span = self.span(event)
        if isinstance(event, yaml.ScalarEvent):
            value, written = self.scalar(event.value, event.style)
            node = Node(value, span, written)
        elif isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), span)
        elif isinstance(event, yaml.SequenceStartEvent):
            items: list[Node] = []
            node = Node(items, span)
            while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
                items.append(self.node(item, items))
        else:
            node = self.mapping(span, earlier_items)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def mapping(self, span: Span, earlier_items: list[Node] | None) -> Node:
        pairs = []
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            pairs.append((self.node(event), self.node(next(self.events))))
        names = [key.written for key, _ in pairs]
        # In a list, a mapping that starts over is two items with a dash missing between them.
        if earlier_items is not None and len(names) - len(set(names)) > 1 and names[0] in names[1:]:
            restart = names.index(names[0], 1)
            earlier_items.append(self.joined(span, pairs[:restart]))
            pairs, span = pairs[restart:], pairs[restart][0].span
            hint = "if a new item of the list starts here, put `- ` before it"
            self.report.error("duplicate-key", "these keys are already set in this item", span, hint)
        return self.joined(span, pairs)

    def joined(self, span: Span, pairs: list[tuple[Node, Node]]) -> Node:
        entries: dict[str, Node] = {}
        keys: dict[str, Span] = {}
        merged: list[Node] = []
        for key, value in pairs:
            if key.written is None:
                hint = "if this is text that starts with `{` or `[`, put it in quotes"
                self.report.error("yaml", "a key must be a single word or string", key.span, hint)
            elif key.written == ("<<", ""):
                merged += value.value if isinstance(value.value, list) else [value]
            elif (name := key.written.text) in entries:
                message = f"`{name}` is given twice: it is already set on line {keys[name].line}"
                self.report.error("duplicate-key", message, key.span, "keep one of the two")
            else:
                entries[name], keys[name] = value, key.span
        for source in merged:
            if not isinstance(source.value, dict):
                self.report.error("yaml", "`<<` can only merge mappings", source.span, "write `<<: *anchor`")
            for name, value in source.entries.items():
                if name not in entries:
                    entries[name], keys[name] = value, source.keys[name]
        return Node(entries, span, None, keys)

    def alias(self, name: str, span: Span) -> Node:
        if name not in self.anchors:
            hint = suggest(name, self.anchors, "define it first, or quote text that starts with `*`")
            self.refuse("yaml", f"no anchor `&{name}` is complete before this alias", span, hint)
        return self.anchors[name]

    def span(self, event: Any) -> Span:
        start, end = event.start_mark, event.end_mark
        line, column = start.line, start.column
        length = end.column - column if line == end.line else 1
        return Span(self.document, line + 1, column + 1 + (0 if line else self.shift), length)

    def at(self, mark: Any) -> Span:
        return self.span(yaml.Event(mark, mark))._replace(length=1)

    def refuse_syntax(self, error: yaml.MarkedYAMLError) -> NoReturn:
        from clusterwright.blueprint import pasted

        if self.retyped:  # this may be our retyping's doing
            raise Refused(self.report) from None
        span, message = self.at(error.problem_mark), f"this is not valid YAML: {error.problem}"
        hint = "check the indentation, and put quotes round text that holds `: ` or starts with punctuation"
        if error.context and error.context_mark:
            opened = self.at(error.context_mark)
            # The parser notices an unclosed quote or a missing colon only further on.
            if "quoted scalar" in error.context or "simple key" in error.context:
                span = opened
            elif opened.line != span.line:
                message += f", {error.context} that starts at {opened}"
            if "flow" in error.context:
                hint = "close each bracket; inside [...] or {...}, quote text that holds `,`, `[`, `{` or `: `"
        if not any(self.document.lines[span.line - 1 :]):  # the file ends too soon
            span = _span_after(self.document, "\n".join(self.document.lines).rstrip())
        line = self.document.lines[span.line - 1]
        if "maximum nesting depth" in message:  # newer parsers have a limit of their own, and look far ahead
            raise Refused([*self.report, too_deep(span)]) from None
        if line.lstrip().startswith("```"):
            hint = "this line is a Markdown fence: delete it, and the one that closes it"
        elif (column := pasted.in_broken_line(line)) is not None:
            self.report.append(pasted.diagnostic(line[column], Span(self.document, span.line, column + 1)))
            raise Refused(self.report) from None
        self.refuse("yaml", message, span, hint)

    def refuse(self, code: str, message: str, span: Span, hint: str) -> NoReturn:
        self.report.error(code, message, span, hint)
        raise Refused(self.report) from None
