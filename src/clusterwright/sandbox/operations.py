"""Long-running operations. The sandbox's are finished by the time that they are returned."""

import uuid

from clusterwright.sandbox.collection import Collection
from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import LateRefusal, not_found
from clusterwright.sandbox.messages import Call

_RPC_CODES = {
    "INVALID_ARGUMENT": 3,
    "NOT_FOUND": 5,
    "ALREADY_EXISTS": 6,
    "RESOURCE_EXHAUSTED": 8,
    "FAILED_PRECONDITION": 9,
}


class Operations(Collection):
    type = "any.operation"

    def get(self, call: Call) -> Json:
        if found := self.store.operation(call.subject):
            return found
        raise not_found(call.subject)

    wait = get


def long_running(call: Call, outcome: Json | LateRefusal) -> tuple[str, Json]:
    """The form that every API but Compute Engine uses."""
    parent = "/".join(call.path.split("/")[:4]) + "/" if "locationsId" in call.parameters else ""
    name = f"{parent}operations/operation-{uuid.uuid4()}"
    if isinstance(outcome, LateRefusal):
        error = {"code": _RPC_CODES[outcome.status], "message": outcome.message}
        return name, {"name": name, "done": True, "error": error}
    return name, {"name": name, "done": True, "response": outcome}
