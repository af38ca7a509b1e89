"""A connection to a cluster, with the user's Google credentials."""

import base64
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from clusterwright.deploy.pace import Pace
from clusterwright.deploy.terraform.resource_changes import at
from clusterwright.diagnostics import UserError
from clusterwright.gcp.client import ApiError, Client
from clusterwright.gcp.kubernetes import Endpoint, Kubernetes
from clusterwright.tuples import NamedTuple


class Cluster(NamedTuple):
    id: str  # projects/PROJECT/locations/LOCATION/clusters/NAME
    endpoint: str = ""  # instead of what GKE reports
    certificate: str = ""  # likewise, in base64


@dataclass(frozen=True)
class Session:
    api: Kubernetes
    environment: Mapping[str, str]
    simulated: bool  # nothing can be downloaded, and no pod or controller runs
    pace: Pace
    say: Callable[[str], None]
    tell: Callable[[str], None]  # a `note: ` or a `warning: `, which is shown when the run ends


class NoSuchClusterError(UserError):
    pass


@contextmanager
def connected(cluster: Cluster, environment: Mapping[str, str]) -> Iterator[Kubernetes]:
    google = Client(environment)
    try:
        found = google.get("container", cluster.id)
    except ApiError as error:
        if error.status == 404:
            raise NoSuchClusterError(f"the cluster {cluster.id} does not exist", "correct `cluster_id`") from None
        raise
    host, dns = found.get("endpoint", ""), at(found, "controlPlaneEndpointsConfig", "dnsEndpointConfig") or {}
    if (given := cluster.endpoint.removeprefix("https://").rstrip("/")) not in ("", host):
        host = given
    elif dns.get("allowExternalTraffic") and dns.get("endpoint"):  # it needs no route to the cluster's network
        host = dns["endpoint"]
    url = f"https://{host}"
    with tempfile.TemporaryDirectory() as scratch:
        authority = None
        if not host.endswith(".gke.goog"):  # which has a public certificate
            authority = Path(scratch, "ca.pem")
            authority.write_bytes(_decoded(cluster.certificate or at(found, "masterAuth", "clusterCaCertificate")))
        yield Kubernetes(Endpoint(url, google.access_token, authority, google.proxies(url)))


def _decoded(certificate: str | None) -> bytes:
    try:
        return base64.b64decode(certificate or "")
    except ValueError:
        raise UserError("the cluster's certificate is not in base64", "correct `cluster_ca_certificate`") from None
