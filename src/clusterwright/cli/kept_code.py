"""Our compiled code as one entry of the cache.

Checking a blueprint takes two hundred of our modules. Finding and opening a file for each is 6% of `create`.
"""

import marshal
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType

from clusterwright import cache

_AREA = "code"
_MOST_UNUSED = 10  # modules; a run that fills the other caches, or finds a mistake, imports many more than the next


class KeptCode:
    """For `sys.meta_path`. It leaves to Python each module that it lacks, or whose file has changed."""

    def __init__(self, command: str) -> None:
        self._key = cache.key_of(f"{command} {__file__} {sys.version} {sys.flags.optimize}", ())
        entry = cache.load(_AREA, self._key)
        self._kept: dict[str, tuple[str, cache.Stamp | None, CodeType]] = marshal.loads(entry) if entry else {}
        self._lacking: list[str] = []

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("clusterwright."):
            return None
        file, stamp, _ = self._kept.get(name) or ("", None, None)
        if stamp is None or stamp != cache.stamp_of(file):
            self._lacking.append(name)
            return None
        spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]  # importlib.abc is slow to import
        if file.endswith("/__init__.py"):
            spec.submodule_search_locations = [file.removesuffix("/__init__.py")]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        module.__file__, _, code = self._kept[module.__name__]
        exec(code, vars(module))

    def save(self) -> None:
        """Adds what this run had to leave to Python."""
        unused = self._kept.keys() - sys.modules.keys()
        dropped = unused if len(unused) > _MOST_UNUSED else ()
        for name in (*dropped, *self._lacking):
            was_kept = self._kept.pop(name, None)
            if isinstance(loader := getattr(sys.modules.get(name), "__loader__", None), SourceFileLoader):
                file, stamp = loader.path, cache.stamp_of(loader.path)
                # Python's own bytecode overlooks an edit that keeps the size and the second.
                code = loader.source_to_code(cache.read(file), file) if was_kept else loader.get_code(name)
                if code:
                    self._kept[name] = file, stamp, code
        if dropped or self._lacking:
            cache.store(_AREA, self._key, marshal.dumps(self._kept))
