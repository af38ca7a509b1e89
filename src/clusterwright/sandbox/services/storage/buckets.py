"""Buckets, and their caches."""

import re
import uuid

from clusterwright.gcp.locations import may_be_region, may_be_zone
from clusterwright.gcp.names import BUCKET, STORAGE_CLASSES, is_bucket_name
from clusterwright.sandbox.collection import Collection, Stored
from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import Refusal, bad_request, invalid
from clusterwright.sandbox.messages import Call, Response
from clusterwright.sandbox.schema import merged
from clusterwright.sandbox.services.policies import policy_of, set_policy
from clusterwright.sandbox.services.projects import find_project, project_number
from clusterwright.sandbox.store import Resource
from clusterwright.sandbox.values import fingerprint, now

BASE = "https://www.googleapis.com/storage/v1/"
_DAY = 86_400


def is_uniform(bucket: Resource) -> bool:
    return bool(bucket.body["iamConfiguration"]["uniformBucketLevelAccess"]["enabled"])


class Buckets(Collection):
    type = "storage.bucket"
    page_size = 1000
    immutable = ("name", "projectNumber", "location", "hierarchicalNamespace")

    def appear(self, path: str) -> Resource | None:
        name = path.removeprefix("b/")
        if not re.fullmatch(BUCKET, name):  # Google's own buckets may say "google"
            return None
        projects = (project.body["projectNumber"] for project in self.store.scan("cloudresourcemanager.project"))
        return self.add(path, {"name": name, "projectNumber": next(projects, project_number(name))}, preexisting=True)

    def settle(self, resource: Resource, old: Json | None) -> tuple[()]:
        body = resource.body
        body["location"] = location = body.get("location", "US").upper()
        resource.location = location.lower()
        body["locationType"] = _location_type(body)
        if body.setdefault("storageClass", "STANDARD") not in STORAGE_CLASSES:
            raise invalid("storageClass", body["storageClass"], "Invalid storage class.")
        if body["locationType"] != "region":
            body.setdefault("rpo", "DEFAULT")
        access = body.setdefault("iamConfiguration", {})
        access.setdefault("publicAccessPrevention", "inherited")
        uniform = access.get("uniformBucketLevelAccess", {}).get("enabled", False)
        access["uniformBucketLevelAccess"] = access["bucketPolicyOnly"] = {"enabled": uniform}
        if body.get("hierarchicalNamespace", {}).get("enabled") and (
            not uniform or body.get("versioning", {}).get("enabled") or "retentionPolicy" in body
        ):
            raise bad_request("A hierarchical namespace needs uniform access, and no versioning or retention policy.")
        kept = int(body.setdefault("softDeletePolicy", {}).setdefault("retentionDurationSeconds", str(7 * _DAY)))
        if kept and not 7 * _DAY <= kept <= 90 * _DAY:
            raise invalid("softDeletePolicy.retentionDurationSeconds", kept, "Must be 0, or from 7 to 90 days.")
        for policy in filter(None, (body["softDeletePolicy"], body.get("retentionPolicy"))):
            policy.setdefault("effectiveTime", now())
        if body.get("autoclass", {}).get("enabled"):
            body["autoclass"].setdefault("terminalStorageClass", "NEARLINE")
        body.update(kind="storage#bucket", id=resource.name, selfLink=BASE + resource.path, updated=now())
        body["timeCreated"] = old["timeCreated"] if old else now()
        body["metageneration"] = str(int(old["metageneration"]) + 1) if old else "1"
        body["etag"] = fingerprint(body["metageneration"])
        return ()

    def release(self, resource: Resource) -> None:
        if any(self.store.scan("storage.object", f"{resource.key}/o/")):
            raise Refusal(409, "conflict", "The bucket you tried to delete is not empty.", "FAILED_PRECONDITION")

    def insert(self, call: Call) -> Json:
        name = call.body.get("name") or ""
        if not is_bucket_name(name):
            raise Refusal(400, "invalid", f"Invalid bucket name: '{name}'")
        body = call.body | {"projectNumber": find_project(self.store, call.query["project"]).body["projectNumber"]}
        if call.query.get("enableObjectRetention") == "true":
            body["objectRetention"] = {"mode": "Enabled"}
        return self.add(f"b/{name}", body).body

    def get(self, call: Call) -> Json:
        return self.look_up(call.subject).body

    def list(self, call: Call) -> Json:
        number = find_project(self.store, call.query["project"]).body["projectNumber"]
        found = self.store.scan(self.type, self.key(f"b/{call.query.get('prefix', '')}"))
        return self.page(
            call, ((bucket.key, bucket.body) for bucket in found if bucket.body["projectNumber"] == number)
        )

    def patch(self, call: Call) -> Json:
        bucket = self.need(call.subject)
        if bucket.body.get("retentionPolicy", {}).get("isLocked") and call.body.get("retentionPolicy", {}) is None:
            raise Refusal(403, "forbidden", "A locked retention policy cannot be removed.")
        return self.change(bucket, merged(bucket.body, call.body)).body

    def lock_retention_policy(self, call: Call) -> Json:
        bucket = self.need(call.subject)
        if "retentionPolicy" not in bucket.body:
            raise bad_request("The bucket has no retention policy to lock.")
        return self.change(bucket, merged(bucket.body, {"retentionPolicy": {"isLocked": True}})).body

    def delete(self, call: Call) -> Response:
        self.remove(self.need(call.subject))
        return Response(204)

    def get_iam_policy(self, call: Call) -> Json:
        return policy_of(self.look_up(call.subject))

    def set_iam_policy(self, call: Call) -> Json:
        bucket = self.look_up(call.subject)
        if not is_uniform(bucket) and any("condition" in binding for binding in call.body.get("bindings", [])):
            message = "To set IAM conditions in this bucket, enable uniform bucket-level access."
            raise Refusal(412, "conditionNotMet", message)
        return set_policy(self.store, bucket, call.body)


def _location_type(body: Json) -> str:
    location = body["location"]
    if may_be_region(location.lower()):
        return "region"
    if re.fullmatch(r"(ASIA|EUR|NAM)\d", location) or "customPlacementConfig" in body:
        return "dual-region"
    if location in ("US", "EU", "ASIA"):
        return "multi-region"
    raise invalid("location", location, "The specified location constraint is not valid.")


class Caches(Stored):
    """Google keeps a disabled cache for an hour. Here it goes at once."""

    type = "storage.anywhereCache"

    def insert(self, call: Call) -> Json:
        bucket, zone = Buckets(self.store).need(call.subject), call.body.get("zone") or ""
        if not may_be_zone(zone) or (bucket.body["locationType"] == "region" and zone[:-2] != bucket.location):
            raise invalid("zone", zone, "Must be a zone within the bucket's location.")
        body = {"ttl": "86400s", "admissionPolicy": "admit-on-first-miss", **call.body, "state": "running"}
        body.update(anywhereCacheId=zone, bucket=bucket.name, id=f"{bucket.name}/{zone}", createTime=now())
        return self._finished(call, self.add(f"{call.path}/{zone}", body, owner=bucket))

    def update(self, call: Call) -> Json:
        cache = self.need(call.subject)
        return self._finished(call, self.change(cache, merged(cache.body, call.body)))

    def disable(self, call: Call) -> Json:
        self.remove(cache := self.need(call.subject))
        return cache.body | {"state": "disabled"}

    def _finished(self, call: Call, cache: Resource) -> Json:
        path = f"b/{call.parameters['bucket']}/operations/{uuid.uuid4().hex}"
        operation = {
            "name": f"projects/_/buckets/{path[2:]}",
            "selfLink": BASE + path,
            "done": True,
            "response": cache.body | {"name": f"projects/_/buckets/{cache.path[2:]}"},
        }
        self.store.put_operation(path, operation)
        return operation


class ServiceAgent(Collection):
    type = "storage.serviceAccount"

    def get(self, call: Call) -> Json:
        number = find_project(self.store, call.parameters["projectId"]).body["projectNumber"]
        return {"email_address": f"service-{number}@gs-project-accounts.iam.gserviceaccount.com"}
