"""Compute Engine's operations."""

import re
import uuid
from http import HTTPStatus

from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import Refusal
from clusterwright.sandbox.messages import Call
from clusterwright.sandbox.operations import Operations
from clusterwright.sandbox.schema import pruned
from clusterwright.sandbox.services.compute.common import BASE, by_scope
from clusterwright.sandbox.values import new_id, now

_CODES = {"alreadyExists": "RESOURCE_ALREADY_EXISTS", "notFound": "RESOURCE_NOT_FOUND"}


class ComputeOperations(Operations):
    def list(self, call: Call) -> Json:
        return self.page(call, self.store.operations(f"{call.path}/", self.page_start(call)))

    def aggregated_list(self, call: Call) -> Json:
        found = self.store.operations(f"{call.subject}/", self.page_start(call))
        ours = ((key, body) for key, body in found if body.get("kind") == "compute#operation")
        return by_scope(call, self.page(call, ours), "operations")


def failure(*refusals: Refusal) -> Json:
    """The fields of an operation that has failed."""
    errors = [
        {
            "code": _CODES.get(refusal.reason) or re.sub("([A-Z])", r"_\1", refusal.reason).upper(),
            "message": refusal.message,
            "errorDetails": refusal.details,
        }
        for refusal in refusals
    ]
    status = HTTPStatus(refusals[0].code)
    return {"httpErrorStatusCode": status.value, "httpErrorMessage": status.phrase.upper(), "error": {"errors": errors}}


def target(body: Json) -> Json:
    return {"targetLink": body.get("selfLink"), "targetId": body.get("id")}


def finished(project: str, scope: str, kind: str, fields: Json) -> tuple[str, Json]:
    """An operation's path and body. `scope` is global, regions/REGION or zones/ZONE."""
    name, time = f"operation-{uuid.uuid4()}", now()
    path = f"projects/{project}/{scope}/operations/{name}"
    body: Json = {"kind": "compute#operation", "id": new_id(), "name": name, "operationType": kind}
    body.update(status="DONE", progress=100, insertTime=time, startTime=time, endTime=time, selfLink=BASE + path)
    if scope != "global":
        body[scope.partition("s/")[0]] = f"{BASE}projects/{project}/{scope}"
    return path, pruned(body | fields)


def operation(call: Call, outcome: Json | Refusal) -> tuple[str, Json]:
    """A rule gives its resource or, with the kind of an operation, the operation's own fields."""
    scope = next((f"{field}s/{call.parameters[field]}" for field in ("zone", "region") if field in call.parameters), "")
    if isinstance(outcome, Refusal):
        fields = failure(outcome)
    else:
        fields = outcome if outcome.get("kind") == "compute#operation" else target(outcome)
    return finished(call.parameters["project"], scope or "global", call.method.name, fields)
