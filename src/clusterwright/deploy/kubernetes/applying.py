"""Brings a cluster to what a set's steps say."""

import json
from collections.abc import Sequence

from clusterwright.deploy.kubernetes import charts
from clusterwright.deploy.kubernetes.inventory import CHART, DOWNLOAD, Entry, Inventory
from clusterwright.deploy.kubernetes.removing import remove_all_but, wait_until_gone
from clusterwright.deploy.kubernetes.rollouts import wait_for_rollouts
from clusterwright.deploy.kubernetes.session import Session
from clusterwright.diagnostics import UserError, nearest
from clusterwright.gcp.client import Json
from clusterwright.gcp.kubernetes import Kind, KubernetesError
from clusterwright.gcp.manifests import KubernetesObject, ManifestError, read_objects
from clusterwright.tuples import NamedTuple

_NAMESPACES = Kind("v1", "namespaces", False)
_FIRST = ("Namespace", "CustomResourceDefinition")
# These hold no data, so they are made again for a change that Kubernetes cannot make in place.
_REPLACEABLE = {
    "": ("ConfigMap", "Pod", "Secret", "Service"),
    "apps": ("DaemonSet", "Deployment"),
    "batch": ("Job",),
    "rbac.authorization.k8s.io": ("ClusterRoleBinding", "RoleBinding"),
    "resource.k8s.io": ("ResourceClaimTemplate",),
    "scheduling.k8s.io": ("PriorityClass",),
    "storage.k8s.io": ("StorageClass",),
}
_CANNOT_CHANGE = ("immutable", "updates to", "cannot change", "may not change", "may not be changed")
_KIND_SECONDS = 60  # for a new definition to be served
_WEBHOOK_SECONDS = 300  # for the pods behind a new webhook to start


class Step(NamedTuple):
    """One of `text`, `url` and `chart`."""

    name: str  # for messages
    text: str | None = None
    url: str | None = None
    chart: Json | None = None  # release, name, repository, version, and values as JSON
    namespace: str | None = None  # of objects that name none. It is made if missing, and stays.
    wait: bool = False
    guarded: Sequence[str] | None = None  # what the data-loss guard knows of; None if nothing here holds data


def apply_set(session: Session, set_id: str, steps: Sequence[Step]) -> None:
    objects = [_objects_of(session, step) for step in steps]  # before anything changes
    run = _Run(session, Inventory(session.api, set_id))
    for step, found in zip(steps, objects, strict=True):
        if step.chart:
            run.install(step, step.chart)
        elif step.url and session.simulated:
            run.note(Entry("", DOWNLOAD, "", step.url, "not fetched"))
        else:
            run.apply(step, found)
    remove_all_but(session, run.inventory, list(run.applied))


def _objects_of(session: Session, step: Step) -> list[KubernetesObject]:
    text = _download(session, step.url) if step.url and not session.simulated else step.text
    try:
        return read_objects(text or "")
    except ManifestError as error:
        raise UserError(f"{step.name}, line {error.line}: {error.message}", error.hint) from None


def _download(session: Session, url: str) -> str:
    import requests

    session.say(f"fetching {url}")
    try:
        response = requests.get(url, timeout=(10, 120))
        response.raise_for_status()
        return response.content.decode()
    except (OSError, ValueError) as error:
        raise UserError(f"cannot fetch {url}: {error}", "check the address, or keep a copy as a file") from None


class _Run:
    def __init__(self, session: Session, inventory: Inventory) -> None:
        self.inventory = inventory
        self.applied: dict[tuple[str, ...], Entry] = {}
        self._session = session
        self._api = session.api
        self._defined: set[str] = set()  # the groups that this run has added kinds to

    def note(self, *entries: Entry) -> None:
        """What the sandbox only records."""
        self._record(entries)
        for entry in entries:
            why = " (its kind may come from a download)" * (entry.state == "not validated")
            self._session.tell(f"note: {entry} is recorded in the sandbox, and {entry.state}{why}")

    def install(self, step: Step, chart: Json) -> None:
        entry = Entry("", CHART, step.namespace or "default", chart["release"])
        if self._session.simulated:
            self._make_namespace(entry.namespace)
            self.note(entry._replace(state="not fetched", chart=charts.described(chart)))
            return
        self._claim({entry: charts.is_installed(self._session, entry.name, entry.namespace)})
        self._session.say(f"installing {entry} {chart['version']}")
        charts.install_chart(self._session, chart, entry.namespace, step.wait)

    def apply(self, step: Step, objects: Sequence[KubernetesObject]) -> None:
        if objects:
            self._session.say(f"applying {step.name}")
        paths = self._apply_together(step, [each for each in objects if each.kind in _FIRST])
        self._defined |= {each.name.partition(".")[2] for each in objects if each.kind == _FIRST[1]}
        if step.namespace:
            self._make_namespace(step.namespace)
        paths |= self._apply_together(step, [each for each in objects if each.kind not in _FIRST])
        if step.wait and not self._session.simulated:
            wait_for_rollouts(self._session, paths)

    def _apply_together(self, step: Step, objects: Sequence[KubernetesObject]) -> dict[str, Entry]:
        placed: list[tuple[KubernetesObject, Entry, str]] = []
        for each in objects:
            entry = Entry(each.api_version, each.kind, each.namespace or step.namespace or "default", each.name)
            if kind := self._kind_of(step, each, entry):
                entry = entry if kind.namespaced else entry._replace(namespace="")
                if _is_unguarded(step, entry):
                    entry = entry._replace(state="adopted")
                placed.append((each, entry, kind.path(entry.namespace, entry.name)))
            else:
                self.note(entry._replace(namespace=each.namespace, state="not validated"))
        known = self.inventory.entries
        self._claim({entry: entry.identity in known or bool(self._api.find(path)) for _, entry, path in placed})
        for each, entry, path in placed:
            try:
                self._send(each, self.applied[entry.identity], path)
            except KubernetesError as error:
                hint = error.hint or "correct the manifest, and deploy again"
                if _cannot_change(error):
                    hint = "put the setting back, or give the object another name to have a new one made"
                raise UserError(f"{_place(step, each)}: Kubernetes refuses {entry}: {error.message}", hint) from None
        return {path: entry for _, entry, path in placed}

    def _claim(self, existing: dict[Entry, bool]) -> None:
        """Records entries before they are made. Other sets are read last, as they too record before they make."""
        if not existing:
            return
        made = {each.identity for each in self.inventory.others() if each.state in ("made", "leaving")}
        claimed = []
        for entry, exists in existing.items():
            earlier = self.inventory.entries.get(entry.identity)
            adopted = earlier.state == "adopted" if earlier else exists and entry.identity not in made
            claimed.append(entry._replace(state="adopted") if adopted else entry)
        self._record(claimed)

    def _record(self, entries: Sequence[Entry]) -> None:
        self.inventory.record(entries)
        self.applied |= {entry.identity: entry for entry in entries}

    def _kind_of(self, step: Step, each: KubernetesObject, entry: Entry) -> Kind | None:
        """None for a kind that the sandbox cannot know."""
        patient = entry.group in self._defined or ("." in entry.group and not self._session.simulated)
        for _ in self._session.pace.rounds(_KIND_SECONDS if patient else 0):
            if kind := self._api.kind(each.api_version, each.kind):
                return kind
        versions = self._api.groups().get(entry.group, [])
        if not versions and "." in entry.group and self._lacks_downloads():
            return None
        hint = "correct `apiVersion`, or install the CustomResourceDefinition first"
        if served := [version for version in versions if self._api.kind(version, each.kind)]:
            hint = f"write `apiVersion: {served[0]}`"
        elif meant := nearest(each.kind, list(self._api.kinds(each.api_version))):
            hint = f"did you mean `{meant}`?"
        raise UserError(f"{_place(step, each)}: the cluster has no kind {each.kind} in {each.api_version}", hint)

    def _lacks_downloads(self, kinds: tuple[str, ...] = (CHART, DOWNLOAD)) -> bool:
        entries = (*self.applied.values(), *self.inventory.others()) if self._session.simulated else ()
        return any(entry.state == "not fetched" and entry.kind in kinds for entry in entries)

    def _send(self, each: KubernetesObject, entry: Entry, path: str) -> None:
        for _ in self._session.pace.rounds(_WEBHOOK_SECONDS):
            try:
                if "deletionTimestamp" not in self._api.apply(path, each.text, self.inventory.name)["metadata"]:
                    return
                wait_until_gone(self._session, path, str(entry))  # an earlier run began to delete it
            except KubernetesError as error:
                if "failed calling webhook" in error.message:
                    self._session.say(f"waiting for a webhook to admit {entry}")
                elif (
                    _cannot_change(error) and entry.state == "made" and entry.kind in _REPLACEABLE.get(entry.group, ())
                ):
                    self._session.say(f"replacing {entry}")
                    self._api.delete(path)
                    wait_until_gone(self._session, path, str(entry))
                    break
                elif error.status == 404 and entry.namespace and self._lacks_downloads((DOWNLOAD,)):
                    self._make_namespace(entry.namespace)  # as the download may
                    break
                else:
                    raise
        self._api.apply(path, each.text, self.inventory.name)

    def _make_namespace(self, name: str) -> None:
        if not self._api.find(path := _NAMESPACES.path(name=name)):
            body = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}
            self._api.apply(path, json.dumps(body), self.inventory.name)


def _is_unguarded(step: Step, entry: Entry) -> bool:
    """A claim that no plan could see, as in a download. Nobody would be asked before it went, so it stays."""
    is_claim = entry.kind == "PersistentVolumeClaim" and step.guarded is not None
    return is_claim and f"{entry.kind} {entry.namespace}/{entry.name}" not in (step.guarded or ())


def _cannot_change(error: KubernetesError) -> bool:
    """Whether that is all that is wrong with an object."""
    return bool(error.causes) and all(any(words in cause for words in _CANNOT_CHANGE) for cause in error.causes)


def _place(step: Step, each: KubernetesObject) -> str:
    return f"{step.name}, line {each.line}" if step.name != "objects" else step.name
