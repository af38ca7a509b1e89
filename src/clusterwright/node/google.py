"""Google's REST APIs: retries, pages, operations, and what kind of refusal an error is."""

from __future__ import annotations

import json
import random
import ssl
import time
import uuid
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any, Dict
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPSHandler, Request, build_opener

from .bootstrap import NO_ANSWER
from .system import Failure, log

Json = Dict[str, Any]

_ATTEMPTS = 7
_OPERATION_SECONDS = 1800
_BUSY = ("rateLimitExceeded", "userRateLimitExceeded", "RATE_LIMIT_EXCEEDED", "resourceNotReady")
_CAPACITY = ("insufficientCapacity", "RESOURCE_POOL_EXHAUSTED", "VM_MIN_COUNT_NOT_REACHED", "RESOURCE_EXHAUSTED")
_SUMMARY = "VM_MIN_COUNT_NOT_REACHED"


class Refusal(Failure):
    """`status` is 0 if nothing answered. `reason` is Google's word for it, such as `notFound`."""

    def __init__(self, status: int, reason: str, message: str, operation: Json | None = None) -> None:
        super().__init__(f"{reason}: {message}" if reason else message)
        self.status, self.reason, self.operation = status, reason, operation or {}

    @property
    def is_stockout(self) -> bool:
        return self.status != 429 and any(word in self.reason for word in _CAPACITY)

    @property
    def is_quota(self) -> bool:
        return self.reason in ("quotaExceeded", "QUOTA_EXCEEDED")

    @property
    def is_hiccup(self) -> bool:
        """Whether the same request may succeed in a moment."""
        return not self.is_stockout and (self.status in (0, 408, 429) or self.status >= 500 or self.reason in _BUSY)

    @property
    def is_taken(self) -> bool:
        return self.status == 409 or self.reason == "RESOURCE_ALREADY_EXISTS"

    @property
    def may_pass(self) -> bool:
        """A name is usually taken by a VM that is still being deleted."""
        return self.is_stockout or self.is_quota or self.is_hiccup or self.is_taken


def refusal_of(errors: list[Json], operation: Json) -> Refusal:
    """The summary comes first in the list, and the cause after it."""
    error = min(errors, key=lambda entry: entry.get("code") == _SUMMARY)
    status = int(operation.get("httpErrorStatusCode", 400))
    return Refusal(status, error.get("code", ""), error.get("message", ""), operation)


def path_of(link: str) -> str:
    return link[link.index("projects/") :]


def name_of(link: str) -> str:
    return link.rpartition("/")[2]


def seconds_of(timestamp: str) -> float:
    """Python before 3.11 reads neither `Z` nor nine decimals."""
    offset = "+00:00" if timestamp.endswith("Z") else timestamp[-6:]
    return datetime.fromisoformat(timestamp[:19] + offset).timestamp()


class Api:
    """Threads may share one."""

    def __init__(self, base: str, token: Callable[[], str], trace: bool = False) -> None:
        self._base, self._token, self._trace = base, token, trace
        self._open = build_opener(HTTPSHandler(context=ssl.create_default_context())).open

    def get(self, path: str, **query: str) -> Json:
        return self.call("GET", path, None, **query)

    def pages(self, path: str, **query: str) -> Iterator[Json]:
        page = self.get(path, **query)
        yield page
        while token := page.get("nextPageToken"):  # a page may be empty without being the last
            page = self.get(path, **query, pageToken=token)
            yield page

    def call(self, verb: str, path: str, body: Json | None = None, **query: str) -> Json:
        for attempt in range(_ATTEMPTS - 1):
            try:
                return self.send(verb, path, body, query)
            except Refusal as refusal:
                if not refusal.is_hiccup:
                    raise
                log.debug("%s %s: %s", verb, path, refusal)
            self.pause(2**attempt * random.uniform(0.25, 0.5))
        return self.send(verb, path, body, query)

    def pause(self, seconds: float) -> None:
        time.sleep(seconds)

    def send(self, verb: str, path: str, body: Json | None, query: dict[str, str]) -> Json:
        url = f"{self._base}/{path}{'?' if query else ''}{urlencode(query)}"
        if self._trace:
            log.info("%s %s", verb, url)
        try:
            headers = {"Authorization": f"Bearer {self._token()}", "User-Agent": "clusterwright-node"}
            data = None if verb in ("GET", "DELETE") else b"" if body is None else json.dumps(body).encode()
            request = Request(url, data, {**headers, "Content-Type": "application/json"}, method=verb)
            with self._open(request, timeout=150) as answer:  # an operation's `wait` takes up to 2 minutes
                return dict(json.loads(answer.read() or b"{}"))
        except HTTPError as error:
            raise _read_refusal(error) from None
        except (*NO_ANSWER, ValueError) as error:
            raise Refusal(0, "", f"no answer from {self._base}: {error}") from None


class Compute(Api):
    def begin(self, verb: str, path: str, body: Json | None = None) -> Json:
        """The request's id makes a repetition, after an answer was lost, do nothing."""
        return self.call(verb, path, body, requestId=str(uuid.uuid4()))

    def finish(self, operation: Json) -> Json:
        deadline = time.monotonic() + _OPERATION_SECONDS
        while operation["status"] != "DONE":
            if time.monotonic() > deadline:
                raise Refusal(0, "", f"{operation['name']} has not ended in {_OPERATION_SECONDS} s")
            operation = self.call("POST", f"{path_of(operation['selfLink'])}/wait")
        if errors := operation.get("error", {}).get("errors"):
            raise refusal_of(errors, operation)
        return operation

    def do(self, verb: str, path: str, body: Json | None = None) -> Json:
        return self.finish(self.begin(verb, path, body))


def _read_refusal(error: HTTPError) -> Refusal:
    try:
        said = json.loads(error.read())["error"]
        return Refusal(error.code, said.get("errors", [{}])[0].get("reason") or said.get("status", ""), said["message"])
    except (*NO_ANSWER, ValueError, LookupError, TypeError, AttributeError):  # proxies answer in HTML
        return Refusal(error.code, "", str(error))
