"""The images that each Packer group has built. Packer itself keeps no state."""

import json
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

from clusterwright.folder import layout
from clusterwright.folder.files import PRIVATE, text_file
from clusterwright.gcp.client import Client
from clusterwright.tuples import NamedTuple


class Image(NamedTuple):
    project: str
    name: str
    id: str  # tells it from a later image of the same name; "" if it could not be read
    family: str = ""

    def __str__(self) -> str:
        return f"{self.name} in {self.project}"

    @property
    def path(self) -> str:
        return f"{_images_of(self.project)}/{quote(self.name, safe='')}"

    def look_up(self, client: Client) -> dict[str, Any] | None:
        """None if it is gone. It is listed, since the sandbox takes any image that is asked for by name to exist."""
        found = list_images(client, self.project, "name", self.name)
        return next((each for each in found if self.id in ("", each["id"])), None)


def list_images(client: Client, project: str, field: str, value: str) -> list[dict[str, Any]]:
    pages = client.pages("compute", _images_of(project), {"filter": f'{field} = "{value}"'})
    return [each for page in pages for each in page.get("items", ())]


def state_of(found: dict[str, Any]) -> str:
    return str(found.get("deprecated", {}).get("state", "ACTIVE"))


def newest_of_family(client: Client, image: Image) -> str | None:
    """The name of the image that new VMs get."""
    active = [each for each in list_images(client, image.project, "family", image.family) if state_of(each) == "ACTIVE"]
    newest = max(active, key=lambda each: datetime.fromisoformat(each["creationTimestamp"]), default=None)
    return newest["name"] if newest else None


def _images_of(project: str) -> str:
    return f"projects/{quote(project, safe=':')}/global/images"


class Record(NamedTuple):
    fingerprint: str = ""  # of the last build that succeeded
    latest: Sequence[Image] = ()  # what that one made
    built: Sequence[Image] = ()  # what all have made, oldest first

    def save(self, root: Path, group: str) -> None:
        path = _path(root, group)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        text_file("*\n").replace(path.with_name(".gitignore"))  # a digest gives a short secret away
        text_file(json.dumps(self._asdict()), PRIVATE).replace(path)


def load_record(root: Path, group: str) -> Record:
    """Without one the image is built again, and older ones are still found by their labels."""
    try:
        fields = json.loads(_path(root, group).read_bytes())
        latest, built = ([Image(*map(str, each)) for each in fields[name]] for name in ("latest", "built"))
        return Record(fields["fingerprint"], latest, built)
    except (OSError, ValueError, KeyError, TypeError):
        return Record()


def recorded_groups(root: Path) -> set[str]:
    """Those that have built an image."""
    return {path.stem for path in (root / layout.IMAGES).glob("*.json") if load_record(root, path.stem).built}


def _path(root: Path, group: str) -> Path:
    return root / layout.IMAGES / f"{group}.json"
