"""The resources that a Terraform state holds."""

from collections.abc import Iterator, Mapping
from typing import Any

from clusterwright.deploy.terraform.resource_changes import deleting_all
from clusterwright.gcp.links import path_in
from clusterwright.tuples import NamedTuple


class Held(NamedTuple):
    address: str
    type: str
    attributes: Mapping[str, Any]

    @property
    def labels(self) -> Mapping[str, str]:
        return labels_in(self.attributes)

    @property
    def paths(self) -> Iterator[str]:
        """In the cloud: its own, and that of a VM's boot disk."""
        links = [self.attributes.get("id"), self.attributes.get("self_link")]
        links += [disk.get("source") for disk in self.attributes.get("boot_disk") or ()]
        is_bucket = self.type == "google_storage_bucket"  # whose path is its bare name
        return (path_in(link) for link in links if isinstance(link, str) and ("/" in link or is_bucket))


def labels_in(attributes: Mapping[str, Any]) -> Mapping[str, str]:
    match attributes:
        case (
            {"labels": dict(labels)} | {"resource_labels": dict(labels)} | {"settings": [{"user_labels": dict(labels)}]}
        ):
            return labels
    return {}


def held_in(state: str | bytes) -> list[Held]:
    return [Held(each.address, each.type, each.before) for each in deleting_all(state)]
