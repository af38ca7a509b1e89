"""Takes groups in file order or, on request, side by side where no reference orders them.

Side by side, each group has a thread, and the main thread alone has the terminal: it prints their lines and asks
their questions, one at a time.
"""

import io
import queue
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout, suppress
from contextvars import ContextVar, copy_context
from functools import partial
from typing import TextIO

from clusterwright.deploy.approval import Answer
from clusterwright.deploy.interruptions import Interrupted, Interruptions, counting_interruptions
from clusterwright.deploy.notices import show_problem
from clusterwright.diagnostics import UserError, listed
from clusterwright.folder.deployment import DeployedGroup
from clusterwright.terminal import echo

Step = Callable[[DeployedGroup], Answer]

_MOST_AT_ONCE = 4  # each runs Terraform and its providers
_POLL_SECONDS = 0.1  # a signal that another thread receives does not wake the main one
_lane: ContextVar[tuple["_Run", str] | None] = ContextVar("lane", default=None)


def run_groups(selected: Sequence[DeployedGroup], step: Step, parallel: bool) -> list[str]:
    """Gives the groups that were not applied. After a failure or a `stop` no more are begun."""
    answers: dict[str, Answer] = {}
    if parallel and len(selected) > 1:
        with counting_interruptions() as interruptions:
            answers = _Run(selected, step, interruptions).to_the_end()
    else:
        for group in selected:
            echo(f"Group {group.name}")
            answers[group.name] = step(group)
            if answers[group.name] == "stop":
                break
    return [group.name for group in selected if answers.get(group.name) != "apply"]


def in_turn(question: Callable[[], Answer]) -> Answer:
    """Shows a plan and asks about it, with no other group's lines in between."""
    lane = _lane.get()
    return lane[0].ask(lane[1], question) if lane else question()


class _Run:
    def __init__(self, selected: Sequence[DeployedGroup], step: Step, interruptions: Interruptions) -> None:
        self._waiting, self._step, self._interruptions = list(selected), step, interruptions
        # An image is named by its family, which is no reference.
        self._builds_before = {
            group.name: {earlier.name for earlier in selected[:place] if earlier.kind == "packer"}
            for place, group in enumerate(selected)
        }
        self._running: list[str] = []
        self._answers: dict[str, Answer] = {}
        self._failures: list[BaseException] = []
        self._stopped = False
        self._jobs: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()  # for the main thread

    def to_the_end(self) -> dict[str, Answer]:
        with (
            redirect_stdout(_Lines(sys.stdout, self._jobs.put)),
            redirect_stderr(_Lines(sys.stderr, self._jobs.put)),
            ThreadPoolExecutor(_MOST_AT_ONCE) as threads,
        ):
            self._begin_ready(threads)
            while self._running:
                # With the terminal gone, the applies must still be seen to their end.
                with suppress(queue.Empty, OSError):
                    self._jobs.get(timeout=_POLL_SECONDS)()
                self._begin_ready(threads)
        self._raise_failures()
        self._interruptions.check()
        return self._answers

    def ask(self, name: str, question: Callable[[], Answer]) -> Answer:
        answer: Future[Answer] = Future()
        self._jobs.put(partial(self._put_question, name, question, answer))
        return answer.result()

    def _begin_ready(self, threads: ThreadPoolExecutor) -> None:
        unfinished = set(self._running)
        for group in list(self._waiting):
            if self._stopped or self._interruptions.received or len(self._running) == _MOST_AT_ONCE:
                return
            if not (group.stands_on | self._builds_before[group.name]) & unfinished:
                self._waiting.remove(group)
                self._running.append(group.name)
                threads.submit(copy_context().run, self._work, group)
            unfinished.add(group.name)

    def _work(self, group: DeployedGroup) -> None:
        _lane.set((self, group.name))
        try:
            echo("begun")
            self._jobs.put(partial(self._end, group.name, self._step(group)))
        except BaseException as failure:
            self._jobs.put(partial(self._end, group.name, failure))

    def _put_question(self, name: str, question: Callable[[], Answer], answer: Future[Answer]) -> None:
        if self._stopped:
            answer.set_result("stop")
            return
        try:
            with self._interruptions.at_once():
                echo(f"Group {name}")
                given = question()
        except BaseException as failure:
            self._stopped = True
            answer.set_exception(failure)
        else:
            self._stopped = given == "stop"
            answer.set_result(given)

    def _end(self, name: str, outcome: Answer | BaseException) -> None:
        self._running.remove(name)
        if isinstance(outcome, BaseException):
            self._failures.append(outcome)
            self._stopped = True
            waiting = f"; waiting for {listed(self._running)}" if self._running else ""
            echo(f"[{name}] {'stopped' if isinstance(outcome, Interrupted) else 'failed'}{waiting}", err=True)
        else:
            self._answers[name] = outcome
            self._stopped |= outcome == "stop"
            echo(f"[{name}] {'done' if outcome == 'apply' else 'not applied'}")

    def _raise_failures(self) -> None:
        """A crash before all else. Otherwise the last is raised, so that all are printed in their order."""
        distinct = {}
        for failure in self._failures:
            if not isinstance(failure, UserError):
                raise failure
            distinct[failure.message] = failure
        errors = list(distinct.values())
        for error in errors[:-1]:
            show_problem("error", error.message, error.hint)
        if errors:
            raise errors[-1]


class _Lines(io.TextIOBase):
    """Hands a group's whole lines, under its name, to the main thread. It is no terminal, so no bars are drawn."""

    encoding = "utf-8"

    def __init__(self, stream: TextIO, hand_over: Callable[[Callable[[], object]], None]) -> None:
        self._stream, self._hand_over = stream, hand_over
        self._unfinished = threading.local()

    def write(self, text: str) -> int:
        if not (lane := _lane.get()):
            return self._stream.write(text)
        *lines, self._unfinished.text = (getattr(self._unfinished, "text", "") + text).split("\n")
        for line in lines:
            self._hand_over(partial(print, f"[{lane[1]}] {line.removeprefix('  ')}", file=self._stream, flush=True))
        return len(text)

    def flush(self) -> None:
        if not _lane.get():
            self._stream.flush()
