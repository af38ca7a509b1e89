"""Values that may be drawn. A picture travels further than a blueprint, so it hides all that `explain` does."""

import re
from collections.abc import Callable

from clusterwright.preview.origins import Origin
from clusterwright.preview.parts import Part
from clusterwright.preview.preview import Preview
from clusterwright.preview.secrets import secrets_of

Reader = Callable[[Part], str]  # gives "" for what is unknown, null or secret


class Discretion:
    def __init__(self, preview: Preview) -> None:
        self._preview = preview
        self._secrets = secrets_of(preview)
        held = {name[1:]: preview.setting(*name[1:]) for name in self._secrets if name[0] == "input"}
        self._holders = {module_id for (module_id, _), part in held.items() if not part.is_null}
        # A secret that a module's own code makes has no origin but the wiring that brings it.
        self._confided = {
            (module_id, link.module)
            for module_id in self._holders
            for name, setting in preview.expansion.instances[module_id].settings.items()
            for link in setting.links
            if ("module", link.module, link.output) in self._secrets
            and (preview.setting(module_id, name).text or _is_sensitive(preview, link.module, link.output))
        }

    def reader(self, module_id: str) -> Reader:
        """Tracing a value is slow, so it is done only for a module that has a secret."""
        return self._traced if module_id in self._holders else lambda part: part.text or ""

    def variable(self, name: str) -> str:
        value = self._preview.expansion.values.get(name)
        return value if isinstance(value, str) and ("var", name) not in self._secrets else ""

    def _traced(self, part: Part) -> str:
        if not part.text or any(origin.direct and self._is_secret(origin) for origin in part.origins()):
            return ""
        return part.text

    def _is_secret(self, origin: Origin) -> bool:
        if origin.kind == "wiring":
            return (origin.module_id, origin.name) in self._confided
        name = re.split(r"[.\[]", origin.name)[0]
        return (("var", name) if origin.kind == "variable" else ("input", origin.module_id, name)) in self._secrets


def _is_sensitive(preview: Preview, module_id: str, output: str) -> bool:
    declared = preview.expansion.instances[module_id].module.interface.outputs.get(output)
    return declared is not None and declared.sensitive
