"""A small client for the Kubernetes API of a cluster."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from clusterwright import __version__
from clusterwright.diagnostics import UserError
from clusterwright.gcp.client import Json
from clusterwright.tuples import NamedTuple

_TIMEOUTS = (10, 120)  # seconds to connect, and between bytes
_ATTEMPTS = 6
_PASSING_STATUSES = {0, 429, 502, 503, 504}
_HINTS = {
    0: "this machine must reach the control plane: by its DNS endpoint, or from an authorized network",
    401: "the cluster refused the credentials",
    403: "applying manifests takes roles/container.developer, and roles/container.admin if they grant rights",
}


class KubernetesError(UserError):
    """`status` is the HTTP status, or 0 if nothing answered. `causes` are what is wrong with single fields."""

    def __init__(self, message: str, status: int, causes: tuple[str, ...] = ()) -> None:
        super().__init__(message, _HINTS.get(status, ""))
        self.status = status
        self.causes = causes


class Kind(NamedTuple):
    api_version: str
    plural: str
    namespaced: bool

    def path(self, namespace: str = "", name: str = "") -> str:
        within = ("namespaces", namespace) if self.namespaced and namespace else ()
        steps = (quote(step, safe="") for step in (*within, self.plural, name) if step)
        return "/".join((_group_path(self.api_version), *steps))


@dataclass(frozen=True)
class Endpoint:
    url: str
    token: Callable[[], str]  # asked for each request, since a long run outlasts one
    authority: Path | None = None  # a file with the certificate to trust, if not a public one
    proxies: Mapping[str, str] = field(default_factory=dict)


class Kubernetes:
    def __init__(self, endpoint: Endpoint, sleep: Callable[[float], None] = time.sleep) -> None:
        import requests

        self.endpoint = endpoint
        self._sleep = sleep
        self._served: dict[str, dict[str, Kind]] = {}
        self._session = requests.Session()
        self._session.trust_env = False
        self._session.verify = str(endpoint.authority) if endpoint.authority else True
        self._session.proxies.update(endpoint.proxies)
        self._session.headers["User-Agent"] = f"clusterwright/{__version__}"

    def kind(self, api_version: str, name: str) -> Kind | None:
        """None if the cluster does not serve it at present."""
        if name not in self._served.get(api_version, ()):
            self._served[api_version] = self.kinds(api_version)
        return self._served[api_version].get(name)

    def kinds(self, api_version: str) -> dict[str, Kind]:
        listed = (self.find(_group_path(api_version)) or {}).get("resources") or ()
        return {
            each["kind"]: Kind(api_version, each["name"], each["namespaced"])
            for each in listed
            if "/" not in each["name"]
        }

    def groups(self) -> dict[str, list[str]]:
        """The `apiVersion`s of each group, the preferred one first."""
        named = self.request("GET", "/apis")["groups"]
        return {"": ["v1"]} | {group["name"]: [each["groupVersion"] for each in group["versions"]] for group in named}

    def find(self, path: str) -> Json | None:
        return self._unless_missing("GET", path)

    def items(self, path: str, selector: str = "") -> Iterator[Json]:
        yield from self.request("GET", path, query={"labelSelector": selector})["items"]

    def apply(self, path: str, text: str, manager: str) -> Json:
        """Server-side: fields that `manager` set earlier and leaves out now are removed. `text` is YAML or JSON."""
        query = {"fieldManager": manager, "force": "true", "fieldValidation": "Strict"}
        return self.request("PATCH", path, text, "application/apply-patch+yaml", query)

    def delete(self, path: str) -> None:
        # Without a policy, a Job would leave its pods behind.
        self._unless_missing("DELETE", path, query={"propagationPolicy": "Background"})

    def drop_finalizers(self, path: str) -> None:
        self._unless_missing("PATCH", path, '{"metadata": {"finalizers": null}}', "application/merge-patch+json")

    def request(
        self, verb: str, path: str, text: str = "", media: str = "", query: Mapping[str, str] | None = None
    ) -> Json:
        """Only for requests that are safe to repeat."""
        for attempt in range(1, _ATTEMPTS):
            try:
                return self.once(verb, path, text, media, query)
            except KubernetesError as error:
                if error.status not in _PASSING_STATUSES:
                    raise
            self._sleep(2**attempt / 4)
        return self.once(verb, path, text, media, query)

    def once(
        self, verb: str, path: str, text: str = "", media: str = "", query: Mapping[str, str] | None = None
    ) -> Json:
        url = self.endpoint.url
        headers = {"Authorization": f"Bearer {self.endpoint.token()}", "Content-Type": media or "application/json"}
        try:
            response = self._session.request(verb, url + path, query, text.encode(), headers, timeout=_TIMEOUTS)
        except (OSError, ValueError) as error:
            failure: BaseException = error
            while cause := failure.__cause__ or failure.__context__:
                failure = cause
            raise KubernetesError(f"cannot reach Kubernetes at {url}: {failure}", 0) from None
        try:
            body: Json = response.json()
        except ValueError:  # the words of a proxy, or of a health check
            body = {"message": response.text.strip()[:200] or response.reason}
        if response.ok:
            return body
        causes = tuple(cause.get("message", "") for cause in (body.get("details") or {}).get("causes", ()))
        raise KubernetesError(str(body.get("message") or response.reason), response.status_code, causes)

    def _unless_missing(
        self, verb: str, path: str, text: str = "", media: str = "", query: Mapping[str, str] | None = None
    ) -> Json | None:
        try:
            return self.request(verb, path, text, media, query)
        except KubernetesError as error:
            if error.status != 404:
                raise
        return None


def _group_path(api_version: str) -> str:
    return f"/{'apis' if '/' in api_version else 'api'}/{quote(api_version)}"
