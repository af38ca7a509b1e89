"""Lines for standard output and standard error."""

import re
import sys


def echo(line: object = "", *, err: bool = False, verbatim: bool = False) -> None:
    """Writes at once. Unless `verbatim`, only a terminal gets escape sequences."""
    stream, text = sys.stderr if err else sys.stdout, f"{line}\n"
    if stream is None:  # it was closed before Python started
        return
    if "\x1b" in text and not verbatim and not stream.isatty():
        text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text)
    try:
        stream.write(text)
    except UnicodeEncodeError:  # a program that calls the API owns its streams, and a deploy must not end over a letter
        stream.write(text.encode(stream.encoding, "backslashreplace").decode(stream.encoding))
    stream.flush()
