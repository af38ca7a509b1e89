"""What the blueprint said when a group was last deployed, against which a plan is explained. It decides nothing."""

import hashlib
import json
from decimal import Decimal
from pathlib import Path

from clusterwright.expand.expansion import Expansion
from clusterwright.folder import layout
from clusterwright.folder.files import PRIVATE, text_file
from clusterwright.folder.places import VARIABLES
from clusterwright.gcp.prices import Price
from clusterwright.tuples import NamedTuple


class LastDeploy(NamedTuple):
    ids: dict[str, list[str]]  # of each module, oldest first
    digests: dict[str, dict[str, str]]  # of each setting by module, and of the variables
    idle: Price
    full: Price

    def save(self, root: Path, group: str) -> None:
        path = _path(root, group)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        text_file("*\n").replace(path.with_name(".gitignore"))  # a digest gives a short secret away
        prices = {name: [str(each.hour), str(each.month)] for name, each in (("idle", self.idle), ("full", self.full))}
        text_file(json.dumps(self._asdict() | prices), PRIVATE).replace(path)

    def changed_in(self, expansion: Expansion) -> dict[str, set[str]]:
        """The settings of each module, and the variables, that were edited, added or removed since."""
        changed = {}
        for owner, now in digests_of(expansion).items():
            ids = [owner] if owner == VARIABLES else [each.value for each in expansion.instances[owner].spec.ids]
            then = next((self.digests[each] for each in reversed(ids) if each in self.digests), {})
            changed[owner] = {name for name in now | then if now.get(name) != then.get(name)}
        return changed


def digests_of(expansion: Expansion) -> dict[str, dict[str, str]]:
    first_ids = {module_id: instance.spec.ids[0].value for module_id, instance in expansion.instances.items()}
    return {VARIABLES: {name: _digest(value) for name, value in expansion.values.items()}} | {
        module_id: {
            name: _digest([setting.value, [(first_ids.get(link.module), link.output) for link in setting.links]])
            for name, setting in instance.settings.items()
        }
        for module_id, instance in expansion.instances.items()
    }


def load_last_deploy(root: Path, group: str) -> LastDeploy | None:
    try:
        fields = json.loads(_path(root, group).read_bytes())
        idle, full = (Price(*map(Decimal, fields[name])) for name in ("idle", "full"))
        return LastDeploy(dict(fields["ids"]), dict(fields["digests"]), idle, full)
    except (OSError, ValueError, KeyError, TypeError, ArithmeticError):
        return None


def forget_last_deploy(root: Path, group: str) -> None:
    _path(root, group).unlink(missing_ok=True)


def _path(root: Path, group: str) -> Path:
    return root / layout.DEPLOYED / f"{group}.json"


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
