"""Paths, files and templates. A path leads wherever the scope's `locate` says."""

import hashlib
import os
import posixpath
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from clusterwright.cache import read
from clusterwright.hcl.convert import show
from clusterwright.hcl.functions.crypto import HASHES
from clusterwright.hcl.functions.encoding import to_base64
from clusterwright.hcl.functions.signature import ArgumentError, Context, Family, Place, wrong_kind
from clusterwright.hcl.lexer import is_identifier
from clusterwright.hcl.limits import MAX_TEXT, LimitError
from clusterwright.hcl.operations import required
from clusterwright.hcl.syntax import HclError
from clusterwright.hcl.types import ANY, BOOL, STRING, SetType
from clusterwright.hcl.values import SetValue, Unknown, Value
from clusterwright.hcl.walk import references

FUNCTIONS = Family()
define = FUNCTIONS.define


def _cleaned(path: str) -> str:
    return posixpath.normpath("/" + path.lstrip("/") if path.startswith("/") else path)


@define("basename", STRING, returns=STRING)
def _basename(path: str) -> Value:
    return posixpath.basename(path.rstrip("/")) or path[:1] or "."


@define("dirname", STRING, returns=STRING)
def _dirname(path: str) -> Value:
    return _cleaned(posixpath.dirname(path))


@define("pathexpand", STRING, returns=STRING)
def _pathexpand(path: str) -> str:
    if not path.startswith("~"):
        return path
    if path[1:2] not in ("", "/"):
        raise ArgumentError(0, "`~` can only stand for your own home directory", "write the whole path")
    return _cleaned(f"{Path.home()}/{path[1:]}")


def _locate(context: Context, path: str) -> Place | None:
    if "\0" in path:
        raise ArgumentError(0, "a path cannot hold a null character")
    return context.locate(_pathexpand(path))


@define("abspath", STRING, returns=STRING, takes_context=True)
def _abspath(context: Context, path: str) -> Value:
    place = context.locate(path)
    return Unknown(STRING) if place is None else _cleaned(str(Path(place).absolute()))


@contextmanager
def _explained(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise ArgumentError(0, f"cannot read `{path}`: {reason}", "check the path") from None


def _size_of_file(place: Place, path: str) -> int:
    """Refuses anything else: a pipe or a device might never end."""
    found = os.stat(place)  # noqa: PTH116
    if not stat.S_ISREG(found.st_mode):
        raise ArgumentError(0, f"`{path}` is {'a directory' if stat.S_ISDIR(found.st_mode) else 'not a regular file'}")
    return found.st_size


def _content(place: Place, path: str) -> bytes:
    with _explained(path):
        if _size_of_file(place, path) > MAX_TEXT:
            raise LimitError(f"`{path}` is larger than {MAX_TEXT // 2**20} MiB", hint="keep large data in a bucket")
        return read(str(place))


@define("file", STRING, returns=STRING, takes_context=True)
def _file(context: Context, path: str) -> str | Unknown:
    if path not in context.texts:
        place = _locate(context, path)
        try:
            context.texts[path] = Unknown(STRING) if place is None else _content(place, path).decode()
        except UnicodeError:
            raise ArgumentError(0, f"`{path}` is not UTF-8 text", "save it as UTF-8, or use filebase64()") from None
    return context.texts[path]


@define("filebase64", STRING, returns=STRING, takes_context=True)
def _filebase64(context: Context, path: str) -> Value:
    place = _locate(context, path)
    return Unknown(STRING) if place is None else to_base64(_content(place, path))


def _file_hash(name: str, context: Context, path: str) -> Value:
    place = _locate(context, path)
    if place is None:
        return Unknown(STRING)
    algorithm, write = HASHES[name]
    with _explained(path):
        _size_of_file(place, path)
        with Path(place).open("rb") as stream:
            return write(hashlib.file_digest(stream, lambda: hashlib.new(algorithm, usedforsecurity=False)).digest())


for _name in HASHES:
    define(f"file{_name}", STRING, returns=STRING, takes_context=True)(partial(_file_hash, _name))


@define("fileexists", STRING, returns=BOOL, takes_context=True)
def _fileexists(context: Context, path: str) -> Value:
    place = _locate(context, path)
    if place is None:
        return Unknown(BOOL)
    with _explained(path):
        try:
            _size_of_file(place, path)
        except FileNotFoundError:
            return False
    return True


@define("fileset", STRING, STRING, returns=SetType(STRING), takes_context=True)
def _fileset(context: Context, path: str, pattern: str) -> Value:
    from clusterwright.hcl.functions.globs import matching_files

    place = _locate(context, path)
    if place is None:
        return Unknown(SetType(STRING))
    with _explained(path):
        return SetValue(matching_files(str(place), pattern), STRING)


@define("templatefile", STRING, ANY, needs="outline", takes_context=True)
def _templatefile(context: Context, path: str, names: Value) -> Value:
    text = _file(context, path)
    return Unknown() if isinstance(text, Unknown) else _render(context, text, names, f"`{path}`")


@define("templatestring", STRING, ANY, returns=STRING, needs="outline", takes_context=True)
def _templatestring(context: Context, text: str, names: Value) -> Value:
    result: Value = required(_render(context, text, names, "the template"), STRING)
    return result


def _render(context: Context, text: str, names: Value, title: str) -> Value:
    from clusterwright.hcl.parser import parse_template

    if not isinstance(names, dict):
        raise wrong_kind(1, "a map of the template's variables", names)
    for name in names:
        if not is_identifier(name):
            raise ArgumentError(1, f"{show(name)} cannot be the name of a variable")

    def line(offset: int) -> int:
        return text.count("\n", 0, offset) + 1

    try:
        template = parse_template(text)
        for used in references(template):
            if used.root not in names:
                message = f"line {line(used.start)} of {title} uses `{used.root}`, which is not given here"
                raise ArgumentError(1, message, f"add it, or write `$${{{used.root}}}` there if it is text")
        return context.render(template, names)
    except LimitError as error:
        raise LimitError(error.message, hint=error.hint) from None  # without its position in the template
    except HclError as error:
        raise ArgumentError(0, f"on line {line(error.start)} of {title}: {error.message}", error.hint) from None
