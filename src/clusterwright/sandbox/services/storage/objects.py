"""Objects, with the three kinds of upload. Only an object's newest generation is kept."""

import base64
import hashlib
import re
import time
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime
from urllib.parse import quote

import google_crc32c

from clusterwright.sandbox.collection import Collection
from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import Refusal, bad_request, invalid, required, stale
from clusterwright.sandbox.messages import Call, Response
from clusterwright.sandbox.schema import merged, pruned, read_body
from clusterwright.sandbox.services.storage.acls import acl_of, check_has_acls, grant
from clusterwright.sandbox.services.storage.buckets import BASE, Buckets
from clusterwright.sandbox.store import Resource
from clusterwright.sandbox.values import fingerprint, now

LARGEST_OBJECT = 512 * 2**20
# Storage's discovery document does not mark the fields that only the server sets.
_WRITABLE = {"cacheControl", "contentDisposition", "contentEncoding", "contentLanguage", "contentType", "contexts"}
_WRITABLE |= {"customTime", "eventBasedHold", "metadata", "retention", "temporaryHold"}


class Objects(Collection):
    type = "storage.object"
    page_size = 1000

    def insert(self, call: Call) -> Json | Response:
        bucket, data = Buckets(self.store).look_up(call.subject), call.request.data
        if "upload_id" in call.query:
            return self._continue_upload(call, bucket)
        content_type = call.request.headers.get("content-type", "")
        match call.query.get("uploadType"):
            case "media":
                return self._write(call, bucket, {"contentType": content_type or None}, data)
            case "multipart":
                return self._write(call, bucket, *_split_multipart(content_type, data))
            case "resumable":
                return self._begin_upload(call, bucket)
        raise bad_request("Upload requests must include an uploadType URL parameter and a path beginning with /upload/")

    def get(self, call: Call) -> Json | Response:
        found = self._named(call)
        if call.query.get("alt") != "media":
            return found.body | {"acl": acl_of(found) if call.query.get("projection") == "full" else None}
        content_type = re.sub(r"[^ -~]", "", found.body.get("contentType", "application/octet-stream"))
        return Response(200, self.store.content(found.key), {"Content-Type": content_type})

    def list(self, call: Call) -> Json:
        start = f"{Buckets(self.store).look_up(call.subject).key}/o/"
        prefix, delimiter = call.query.get("prefix", ""), call.query.get("delimiter")

        def entries() -> Iterator[tuple[str, Json]]:
            last = None
            for found in self.store.scan(self.type, start + prefix, self.page_start(call)):
                head, cut, _ = found.body["name"][len(prefix) :].partition(delimiter) if delimiter else ("", "", "")
                if not cut:
                    yield found.key, found.body
                elif last != (last := prefix + head + cut):
                    yield start + last, {"prefix": last}

        page = self.page(call, entries())
        page["prefixes"] = [entry["prefix"] for entry in page["items"] if "prefix" in entry]
        return page | {"kind": "storage#objects", "items": [entry for entry in page["items"] if "prefix" not in entry]}

    def patch(self, call: Call) -> Json:
        found = self._named(call)
        if call.body.get("acl"):
            check_has_acls(Buckets(self.store).need(f"b/{call.parameters['bucket']}"))
            found.private["acl"] = {}
            for entry in call.body["acl"]:
                grant(found, entry.get("entity") or "", entry.get("role"))
        newer = {"metageneration": str(int(found.body["metageneration"]) + 1), "updated": now()}
        given = {field: value for field, value in call.body.items() if field in _WRITABLE}
        return self.change(found, merged(found.body, given) | newer).body

    update = patch

    def delete(self, call: Call) -> Response:
        self.remove(self._named(call))
        return Response(204)

    def release(self, resource: Resource) -> None:
        body = resource.body
        policy = Buckets(self.store).need(f"b/{body['bucket']}").body.get("retentionPolicy", {})
        age = (datetime.now(UTC) - datetime.fromisoformat(body["timeCreated"])).total_seconds()
        if body.get("temporaryHold") or body.get("eventBasedHold") or age < int(policy.get("retentionPeriod", 0)):
            message = (
                f"Object '{resource.name}' is under a hold or a retention policy, and cannot be deleted or replaced."
            )
            raise Refusal(403, "retentionPolicyNotMet", message)

    def _named(self, call: Call) -> Resource:
        found = self.find(call.subject)
        if not found or call.query.get("generation", found.body["generation"]) != found.body["generation"]:
            raise Refusal(404, "notFound", f"No such object: {call.parameters['bucket']}/{call.parameters['object']}")
        _check_generation(call, found)
        return found

    def _write(self, call: Call, bucket: Resource, given: Json, data: bytes) -> Json:
        if not (name := call.query.get("name") or given.get("name")):
            raise required("name")
        if len(name.encode()) > 1024 or name in (".", "..") or re.search(r"[\r\n]", name):
            raise invalid("name", name, "An object's name holds at most 1024 bytes, and no line break.")
        path, generation = f"{bucket.path}/o/{name}", str(time.time_ns() // 1000)
        _check_generation(call, old := self.find(path))
        if old:
            self.release(old)
        hashes = {
            "md5Hash": base64.b64encode(hashlib.md5(data, usedforsecurity=False).digest()).decode(),
            "crc32c": base64.b64encode(google_crc32c.value(data).to_bytes(4)).decode(),
        }
        for field, actual in hashes.items():
            if given.get(field) not in (None, "", actual):
                raise invalid(field, given[field], f"It does not match the calculated value '{actual}'.")
        link = f"{BASE}{bucket.path}/o/{quote(name, safe='')}"
        body = {"contentType": "application/octet-stream", "storageClass": bucket.body["storageClass"]}
        body |= pruned(given) | hashes
        body.update(kind="storage#object", name=name, bucket=bucket.name, id=f"{bucket.name}/{name}/{generation}")
        body.update(size=str(len(data)), generation=generation, metageneration="1", etag=fingerprint(generation))
        body.update(selfLink=link, mediaLink=f"{link}?generation={generation}&alt=media")
        body.update(timeCreated=now(), updated=now())
        self.store.put(Resource(self.key(path), self.type, f"{bucket.name}/{name}", bucket.location, body=body))
        self.store.put_content(self.key(path), data)
        return body

    def _begin_upload(self, call: Call, bucket: Resource) -> Response:
        given = {"contentType": call.request.headers.get("x-upload-content-type")}
        given |= read_body(call.request.data, "Object", "storage")
        name = uuid.uuid4().hex
        key = f"{bucket.key}/uploads/{name}"
        self.store.put(Resource(key, "storage.upload", name, bucket.location, body=given, owner=bucket.key))
        self.store.put_content(key, b"")
        return Response(
            headers={"Location": f"http://{call.request.headers['host']}{call.request.target}&upload_id={name}"}
        )

    def _continue_upload(self, call: Call, bucket: Resource) -> Json | Response:
        upload = self.need(f"{bucket.path}/uploads/{call.query['upload_id']}")
        data = self.store.content(upload.key)
        part = re.fullmatch(r"bytes (?:(\d{1,18})-\d+|\*)/(\d+|\*)", call.request.headers.get("content-range", ""))
        if not part or int(part[1] or 0) > len(data):
            raise bad_request("Content-Range must continue from the bytes already received.")
        data = data[: int(part[1] or len(data))] + call.request.data
        if len(data) > LARGEST_OBJECT:
            raise Refusal(413, "uploadTooLarge", f"The sandbox keeps objects of at most {LARGEST_OBJECT >> 20} MiB.")
        if part[2] == str(len(data)):
            self.store.delete(upload.key)
            return self._write(call, bucket, upload.body, data)
        self.store.put_content(upload.key, data)
        headers = {"X-Http-Status-Code-Override": "308"} | ({"Range": f"bytes=0-{len(data) - 1}"} if data else {})
        return Response(200 if "x-guploader-no-308" in call.request.headers else 308, headers=headers)


def _check_generation(call: Call, found: Resource | None) -> None:
    if call.query.get("ifGenerationMatch") not in (None, found.body["generation"] if found else "0"):
        raise stale("generation")


def _split_multipart(content_type: str, data: bytes) -> tuple[Json, bytes]:
    """The `email` package would alter line ends in the content."""
    boundary = re.search(r"""boundary=["']?([^"';]+)""", content_type)
    parts = (b"\r\n" + data).split(b"\r\n--" + boundary[1].encode()) if boundary else []
    if len(parts) != 4:
        raise bad_request("A multipart upload has two parts: the metadata and the content.")
    headers, _, content = parts[2].partition(b"\r\n\r\n")
    declared = re.search(rb"(?i)content-type: *([ -~]+)", headers)
    given = read_body(parts[1].partition(b"\r\n\r\n")[2], "Object", "storage")
    return {"contentType": declared[1].decode() if declared else None, **given}, content
