"""Objects' access control lists."""

import re

from clusterwright.sandbox.collection import Collection
from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import Refusal, invalid, not_found
from clusterwright.sandbox.messages import Call, Response
from clusterwright.sandbox.services.storage.buckets import Buckets, is_uniform
from clusterwright.sandbox.store import Resource

_ENTITY = re.compile(r"all(Authenticated)?Users|(user|group|domain)-\S+|project-(owners|editors|viewers)-\S+")


class ObjectAcls(Collection):
    """An object's `private["acl"]` holds each entity's role."""

    type = "storage.object"

    def list(self, call: Call) -> Json:
        return {"kind": "storage#objectAccessControls", "items": acl_of(self._object(call))}

    def get(self, call: Call) -> Json:
        return _entry(self._object(call), call.parameters["entity"])

    def insert(self, call: Call) -> Json:
        found, entity = self._object(call), call.parameters.get("entity") or call.body.get("entity", "")
        grant(found, entity, call.body.get("role"))
        self.store.put(found)
        return _entry(found, entity)

    patch = update = insert

    def delete(self, call: Call) -> Response:
        found = self._object(call)
        entity = _entry(found, call.parameters["entity"])["entity"]
        del found.private["acl"][entity]
        self.store.put(found)
        return Response(204)

    def _object(self, call: Call) -> Resource:
        bucket = Buckets(self.store).need(f"b/{call.parameters['bucket']}")
        check_has_acls(bucket)
        return self.need(f"{bucket.path}/o/{call.parameters['object']}")


def check_has_acls(bucket: Resource) -> None:
    if is_uniform(bucket):
        raise Refusal(
            400, "invalid", "Cannot use a legacy ACL for an object when uniform bucket-level access is enabled."
        )


def grant(found: Resource, entity: str, role: str | None) -> None:
    if not _ENTITY.fullmatch(entity) or role not in ("READER", "OWNER"):
        raise invalid("acl", f"{role}:{entity}", "Must be READER or OWNER, for an entity such as user-EMAIL.")
    found.private.setdefault("acl", {})[entity] = role


def acl_of(found: Resource) -> list[Json]:
    return [_entry(found, entity) for entity in found.private.get("acl", {})]


def _entry(found: Resource, entity: str) -> Json:
    if not (role := found.private.get("acl", {}).get(entity)):
        raise not_found(f"{found.path}/acl/{entity}")
    names = {"bucket": found.body["bucket"], "object": found.body["name"], "generation": found.body["generation"]}
    email = entity.partition("-")[2] if "@" in entity else None
    return {"kind": "storage#objectAccessControl", "entity": entity, "role": role, "email": email, **names}
