"""Which text of the blueprint is behind a change to a resource."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from clusterwright.deploy.terraform.resource_changes import ResourceChange
from clusterwright.folder.places import VARIABLES, Places
from clusterwright.preview.origins import Origin, ranked
from clusterwright.preview.parts import Resource
from clusterwright.preview.preview import Preview
from clusterwright.tuples import NamedTuple

_MOST_COPIES = 8
_MOST_NAMED = 3

_Setting = tuple[str, str]  # a module's id or VARIABLES, and a name


class Reasons(NamedTuple):
    words: tuple[str, ...] = ()  # such as "`zone` (lab.yaml:7)"
    sure: bool = True


class Forcing:
    """An attribute is followed back to all that it is made from, and of that the edited part is to blame."""

    def __init__(
        self,
        preview: Preview,
        edited: Mapping[str, set[str]] | None,
        places: Places,
        resources: Sequence[ResourceChange],
    ) -> None:
        self._preview = preview
        self._edited = edited  # None if the folder does not know what was last deployed
        self._places = places
        self._replaced = {each.module for each in resources if each.action == "replace"}
        self._forced: dict[str, dict[tuple[str, str], ResourceChange]] = defaultdict(dict)
        for each in (each for each in resources if each.forcing):
            self._forced[each.module].setdefault((each.type, each.name), each)
        self._blocks: dict[tuple[str, str, str], list[Resource]] = defaultdict(list)
        for block in preview.resources(*{each.type for each in resources if each.action in ("update", "replace")}):
            self._blocks[block.module_id, block.type, block.name].append(block)
        self._followed: dict[object, list[Origin]] = {}

    def behind(self, resource: ResourceChange) -> Reasons:
        module, origins = resource.module, self._origins(resource)
        if resource.reason == "replace_by_triggers":  # Terraform does not say by which
            origins = [origin for other in self._forced[module].values() for origin in self._origins(other)]
        if self._edited is None:
            direct = (origin for origin in origins if origin.direct and origin.is_written)
            return Reasons(self._named(map(_setting_of, direct), module)[:1], sure=False)
        if edited := [origin for origin in origins if self._was_edited(origin)]:
            nearest = [origin for origin in edited if origin.direct] or edited
            return Reasons(self._named(map(_setting_of, nearest), module))
        wired = dict.fromkeys(origin.name for origin in origins if origin.kind == "wiring")
        if upstream := [f"the replacement in `{name}`" for name in wired if name in self._replaced]:
            return Reasons(tuple(upstream[:_MOST_NAMED]))
        if origins and resource.action == "update":
            return Reasons()
        nearby = ((owner, name) for owner in self._upstream(module) for name in sorted(self._edited.get(owner, ())))
        return Reasons(self._named(nearby, module), sure=False)

    def _upstream(self, module: str) -> list[str]:
        """The module, and those whose outputs reach it."""
        instances, reached = self._preview.expansion.instances, [module]
        seen = {module}
        for owner in reached:
            new = {link.module for link in instances[owner].links} - seen if owner in instances else set()
            reached += sorted(new)
            seen |= new
        return reached

    def _was_edited(self, origin: Origin) -> bool:
        owner, name = _setting_of(origin)
        return origin.kind != "wiring" and name in (self._edited or {}).get(owner, ())

    def _origins(self, resource: ResourceChange) -> list[Origin]:
        block = resource.module, resource.type, resource.name
        paths = resource.leading
        if (block, paths) not in self._followed:
            copies = islice(self._blocks.get(block, ()), _MOST_COPIES)
            found = (origin for copy in copies for path in paths for origin in copy(*path).origins())
            self._followed[block, paths] = ranked(found)
        return self._followed[block, paths]

    def _named(self, settings: Iterable[_Setting], module: str) -> tuple[str, ...]:
        distinct = dict.fromkeys(settings)
        owners = {owner for owner, _ in distinct}
        firsthand = [each for each in distinct if owners.isdisjoint(self._wired_from(*each))] or list(distinct)
        return tuple(self._words(*setting, module) for setting in firsthand[:_MOST_NAMED])

    def _wired_from(self, owner: str, name: str) -> list[str]:
        setting = self._preview.expansion.instances[owner].settings.get(name) if owner != VARIABLES else None
        return [link.module for link in setting.links] if setting else []

    def _words(self, owner: str, name: str, module: str) -> str:
        place = self._places.get(f"{owner}.{name}")
        where = f" ({place})" if place else ""
        if owner == VARIABLES:
            return f"the variable `{name}`{where}"
        instance, whose = self._preview.expansion.instances[owner], f" of `{owner}`" * (owner != module)
        if name not in instance.settings:
            return f"leaving out `{name}`{whose}"
        injected = name == instance.module.interface.metadata.inject_module_id
        if injected and instance.settings[name].value == instance.spec.ids[0].value:
            return f"the name that `{owner}` takes from its first id{where}"
        return f"`{name}`{whose}{where}"


def _setting_of(origin: Origin) -> _Setting:
    return VARIABLES if origin.kind == "variable" else origin.module_id, re.split(r"[.\[]", origin.name)[0]
