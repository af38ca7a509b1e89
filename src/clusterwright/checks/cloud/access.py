"""Roles, members, service accounts, keys, scopes and APIs. Of Google's thousands, only common ones are listed."""

import re

from clusterwright.checks.cloud.findings import Fault, slip_of
from clusterwright.checks.cloud.forms import matching
from clusterwright.checks.cloud.locations import region
from clusterwright.diagnostics import suggest
from clusterwright.gcp import names

_SCOPES = "https://www.googleapis.com/auth/"
# The provider's short names.
_SHORT_SCOPES = """
    bigquery cloud-platform cloud-source-repos cloud-source-repos-ro compute-ro compute-rw datastore logging-write
    monitoring monitoring-read monitoring-write pubsub service-control service-management sql sql-admin storage-full
    storage-ro storage-rw taskqueue trace useraccounts-ro useraccounts-rw userinfo-email
"""
_COMMON_SCOPES = "cloud-platform compute devstorage.read_only devstorage.read_write logging.write monitoring.write"
_COMMON_ROLES = """
    editor viewer artifactregistry.reader artifactregistry.writer batch.agentReporter batch.jobsEditor
    bigquery.dataEditor bigquery.jobUser cloudsql.client compute.admin compute.instanceAdmin compute.instanceAdmin.v1
    compute.networkAdmin compute.networkUser compute.osAdminLogin compute.osLogin compute.securityAdmin compute.viewer
    file.editor iam.serviceAccountTokenCreator iam.serviceAccountUser iap.tunnelResourceAccessor logging.logWriter
    monitoring.metricWriter monitoring.viewer pubsub.admin pubsub.publisher pubsub.subscriber
    secretmanager.secretAccessor stackdriver.resourceMetadata.writer storage.admin storage.objectAdmin
    storage.objectCreator storage.objectUser storage.objectViewer
"""
_COMMON_SERVICES = """
    artifactregistry batch bigquery cloudresourcemanager compute container file logging lustre monitoring parallelstore
    pubsub secretmanager servicenetworking serviceusage sqladmin storage
"""

member = matching(
    names.MEMBER, "a member of a role", "write user:ADDRESS, group:ADDRESS or serviceAccount:ADDRESS", "access"
)


def account(text: str) -> Fault | None:
    hint = "write it whole, as NAME@PROJECT.iam.gserviceaccount.com"
    if not re.fullmatch(r"default|[^\s@:]+@[^\s@]+", text):
        return Fault("access", f"`{text}` cannot be a service account's address", hint)
    # Google's own accounts have one word, such as `developer`, in place of PROJECT.iam.
    if not re.fullmatch(r"default|.+@([-a-z0-9.]+\.iam|[-a-z]+)\.gserviceaccount\.com", text):
        return Fault("access", f"`{text}` does not look like a service account's address", hint, "warning")
    return None


def key(text: str) -> Fault | None:
    if parts := re.search(r"projects/[^/]+/locations/([^/]+)/keyRings/[^/]+/cryptoKeys/.", text):
        return region(parts[1]) if "-" in parts[1] else None  # the others are `global` and multi-regions
    hint = "write projects/PROJECT/locations/LOCATION/keyRings/RING/cryptoKeys/KEY"
    return Fault("resource-name", f"`{text}` cannot be a key of Cloud KMS", hint)


def role(text: str) -> Fault | None:
    if not re.fullmatch(names.ROLE, text):
        return Fault("access", f"`{text}` cannot be a role", "write roles/SERVICE.NAME, or projects/PROJECT/roles/NAME")
    return _slip(text, "role", [f"roles/{name}" for name in _COMMON_ROLES.split()])


def scope(text: str) -> Fault | None:
    if text.startswith("https://"):
        return _slip(text, "scope", [_SCOPES + name for name in _COMMON_SCOPES.split()])
    if text in _SHORT_SCOPES.split():
        return None
    hint = suggest(text, _SHORT_SCOPES.split(), f"write it whole, as {_SCOPES}cloud-platform")
    return Fault("access", f"`{text}` is not a scope that we know of", hint, "warning")


def service(text: str) -> Fault | None:
    if text.endswith((".googleapis.com", ".goog", ".google.com")):
        return _slip(text, "service", [f"{name}.googleapis.com" for name in _COMMON_SERVICES.split()])
    hint = f"did you mean `{text.partition('.')[0]}.googleapis.com`?"
    return Fault("access", f"`{text}` is not one of Google's services", hint, "warning")


def _slip(text: str, kind: str, common: list[str]) -> Fault | None:
    if text not in common and (meant := slip_of(text, common)):
        return Fault("access", f"`{text}` looks like a misspelt {kind}", f"did you mean `{meant}`?", "warning")
    return None
