"""The near end of a session in a VM: what `ssh` is in the sandbox."""

import os
import select
import signal
import socket
import termios
import threading
import time
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from clusterwright.diagnostics import UserError
from clusterwright.sandbox.boot import channel, layout
from clusterwright.sandbox.boot.channel import Message
from clusterwright.sandbox.directory import LOG

CUT_OFF = 255  # as ssh has it
_START_SECONDS = 30
_CHUNK = 2**16


def log_in(directory: Path, id: str, user: str, command: str) -> int:
    """Passes this process's standard streams through, and gives the command's status."""
    asked: Message = {"machine": id, "user": user, "command": command, "terminal": None}
    if len(command.encode("unicode_escape")) > channel.LARGEST // 2:
        raise UserError("the command is too long", "send it to `bash` on standard input")
    if all(map(os.isatty, range(3))):
        asked["terminal"] = {"type": os.environ.get("TERM", "dumb"), "size": termios.tcgetwinsize(0)}
    with _session(directory, asked) as (session, files):
        if asked["terminal"]:
            return _through_terminal(session, *files)
        return _through_pipes(session, *files)


def run_as_root(directory: Path, id: str, command: str, text: str) -> int:
    """With `text` as its input. What it prints goes to this process's standard error."""
    with _session(directory, {"machine": id, "user": "root", "command": command, "terminal": None}) as (session, files):
        with suppress(BrokenPipeError), os.fdopen(files[0], "wb") as given:
            given.write(text.encode())
        _copy_out({files[1]: 2, files[2]: 2})
        return _status(session)


@contextmanager
def _session(directory: Path, asked: Message) -> Iterator[tuple[socket.socket, list[int]]]:
    """Waits for a VM that is yet to be started."""
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as session:
            files: list[int] = []
            with suppress(FileNotFoundError, ConnectionError), channel.short_path(directory / layout.SOCKET) as path:
                session.connect(path)
                channel.send(session, asked)
                files = channel.receive(session)[1]
            if files:
                yield session, files
                return
        time.sleep(0.05)
    raise UserError("the VM does not answer", f"the sandbox's log is {directory / LOG}")


def _through_pipes(session: socket.socket, given: int, output: int, errors: int) -> int:
    def interrupt(number: int, _frame: object) -> None:
        if select.select([session], [], [], 0)[0]:  # the command has ended, and left something that holds its output
            raise KeyboardInterrupt
        with suppress(ConnectionError):
            channel.send(session, {"signal": number})

    signal.signal(signal.SIGINT, interrupt)
    threading.Thread(target=_copy_in, args=[given, True], daemon=True).start()
    _copy_out({output: 1, errors: 2})
    return _status(session)


def _through_terminal(session: socket.socket, master: int) -> int:
    signal.signal(signal.SIGWINCH, lambda *_: termios.tcsetwinsize(master, termios.tcgetwinsize(0)))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the terminal is put back
    before = termios.tcgetattr(0)
    tty.setraw(0, termios.TCSADRAIN)
    try:
        threading.Thread(target=_copy_in, args=[master, False], daemon=True).start()
        with suppress(OSError):  # which is how a terminal says that its other end is closed
            while master in select.select([master, session.fileno()], [], [])[0] and (text := os.read(master, _CHUNK)):
                _write(1, text)
        return _status(session)
    finally:
        termios.tcsetattr(0, termios.TCSADRAIN, before)


def _status(session: socket.socket) -> int:
    return int(channel.receive(session)[0].get("status", CUT_OFF))


def _copy_in(target: int, then_close: bool) -> None:
    with suppress(OSError):
        while select.select([0], [], []) and (text := os.read(0, _CHUNK)):
            _write(target, text)
    if then_close:
        os.close(target)


def _copy_out(targets: dict[int, int]) -> None:
    """Until every source has ended. One whose reader has gone is closed, so the command meets a broken pipe."""
    while targets:
        for source in select.select(list(targets), [], [])[0]:
            with suppress(BrokenPipeError):
                if text := os.read(source, _CHUNK):
                    _write(targets[source], text)
                    continue
            del targets[source]
            os.close(source)


def _write(target: int, text: bytes) -> None:
    while text:
        select.select([], [target], [])
        text = text[os.write(target, text) :]
