"""Settings that another setting makes pointless. A module lists them in `cancelled` facts."""

from collections.abc import Iterator

from clusterwright.diagnostics import Diagnostic, Located
from clusterwright.hcl.values import is_null
from clusterwright.preview.preview import Preview


def settings_take_effect(preview: Preview) -> Iterator[Diagnostic]:
    for fact in preview.facts("cancelled"):
        given = preview.expansion.instances[fact.module_id].settings
        for name in (each.text or "" for each in fact("settings")):
            setting = given.get(name)
            # A variable reaches every module that has an input of its name, whether or not it was meant for it.
            if not setting or setting.origin != "settings" or is_null(setting.value) or setting.value in ("", [], {}):
                continue
            by = fact("by").text or ""
            cause = preview.setting(fact.module_id, by).key_span if by in given else None
            related = (Located(f"`{by}`", cause),) if cause and cause != setting.key else ()
            message = f"`{name}` of `{fact.module_id}` has no effect, because {fact('because').text}"
            hint = f"remove `{name}`, or {fact('otherwise').text or f'change `{by}`'}"
            yield Diagnostic("setting-cancelled", message, setting.key, hint, "warning", related)
