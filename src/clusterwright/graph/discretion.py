"""Values that may be drawn. A picture travels further than a blueprint, so it hides all that `explain` does."""

import re
from functools import cache

from clusterwright.authoring.secrets import secrets_of
from clusterwright.authoring.variable_blocks import variable_blocks
from clusterwright.preview.origins import Origin
from clusterwright.preview.parts import Part
from clusterwright.preview.preview import Preview


class Discretion:
    def __init__(self, preview: Preview) -> None:
        blocks = cache(variable_blocks)
        self._preview = preview
        self._secrets = secrets_of(preview.expansion, lambda module: blocks(module.directory, module.kind))
        # Modules whose own code gives another a secret, by the one that takes it.
        self._confided = {
            (module_id, link.module)
            for module_id, instance in preview.expansion.instances.items()
            for name, setting in instance.settings.items()
            for link in setting.links
            if ("module", link.module, link.output) in self._secrets and preview.setting(module_id, name).text
        }

    def text(self, part: Part) -> str:
        """Empty if it is unknown, null or secret."""
        if not part.text or any(origin.direct and self._is_secret(origin) for origin in part.origins()):
            return ""
        return part.text

    def variable(self, name: str) -> str:
        value = self._preview.expansion.values.get(name)
        return value if isinstance(value, str) and ("var", name) not in self._secrets else ""

    def _is_secret(self, origin: Origin) -> bool:
        if origin.kind == "wiring":
            return (origin.module_id, origin.name) in self._confided
        name = re.split(r"[.\[]", origin.name)[0]
        return (("var", name) if origin.kind == "variable" else ("input", origin.module_id, name)) in self._secrets or (
            origin.kind == "default" and ("var", name) in self._secrets
        )
