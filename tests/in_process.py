"""Runs a command in the test's own process. A UserError or a refusal is raised, or kept by `attempt`."""

import io
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest import mock

from clusterwright.cli.root import dispatch
from clusterwright.diagnostics import Refused, UserError


def attempt(*words, typed=""):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    status, failure = 1, None
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", io.StringIO(typed)):
        try:
            status = dispatch([*map(str, words)])
        except (Refused, UserError) as error:
            failure = error
    stdout, stderr = (stream.buffer.getvalue().decode() for stream in (out, err))
    return SimpleNamespace(status=status, failure=failure, stdout=stdout, stderr=stderr, output=stderr + stdout)


def invoke(*words, typed=""):
    said = attempt(*words, typed=typed)
    if said.failure:
        raise said.failure
    return said
