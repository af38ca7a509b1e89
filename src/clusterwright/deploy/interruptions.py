"""Ctrl-C and its like, counted so that work under way can end in good order."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from clusterwright.diagnostics import UserError

_POLL_SECONDS = 0.1


class Interrupted(UserError):
    def __init__(self, cleanly: bool) -> None:
        if cleanly:
            super().__init__("interrupted; what was done so far is saved", "run the same command again to go on")
        else:
            super().__init__("abandoned", "run the same command again: it looks for what the state lacks")


class Interruptions:
    def __init__(self) -> None:
        self.received: list[int] = []
        self._at_once = False

    def check(self) -> None:
        if self.received:
            raise Interrupted(cleanly=True)

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """For the main thread, while it waits for an answer."""
        self._at_once = True
        try:
            self.check()
            yield
        finally:
            self._at_once = False

    def note(self, number: int, _frame: object) -> None:
        if number == signal.SIGINT or not self.received:  # only a person escalates; a closing terminal sends several
            self.received.append(number)
        if self._at_once:
            self._at_once = False
            self.check()


_counting: ContextVar[Interruptions | None] = ContextVar("interruptions", default=None)


@contextmanager
def counting_interruptions() -> Iterator[Interruptions]:
    """Only the main thread gets signals. Another shares its count by running in a copy of its context."""
    if (outer := _counting.get()) or threading.current_thread() is not threading.main_thread():
        yield outer or Interruptions()
        return
    interruptions = Interruptions()
    # One that is ignored, as under nohup, stays so.
    numbers = [n for n in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP) if signal.getsignal(n) is not signal.SIG_IGN]
    earlier = {number: signal.signal(number, interruptions.note) for number in numbers}
    token = _counting.set(interruptions)
    try:
        yield interruptions
    finally:
        _counting.reset(token)
        for number, handler in earlier.items():
            signal.signal(number, handler)


def pause(seconds: float) -> None:
    deadline = time.monotonic() + seconds
    with counting_interruptions() as interruptions:
        while not interruptions.received and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        interruptions.check()
