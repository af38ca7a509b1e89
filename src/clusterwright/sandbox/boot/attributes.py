"""Guest attributes, in the files from which the Compute API reads them."""

import json
import threading
from pathlib import Path


class Attributes:
    def __init__(self, guests: Path) -> None:
        self._guests = guests
        self._lock = threading.Lock()

    def of(self, id: str) -> dict[str, str]:
        """By NAMESPACE/KEY."""
        try:
            return dict(json.loads((self._guests / id / "attributes.json").read_bytes()))
        except FileNotFoundError:
            return {}

    def set(self, id: str, name: str, value: str | None) -> None:
        with self._lock:
            kept = {key: text for key, text in (self.of(id) | {name: value}).items() if text is not None}
            partial = self._guests / id / "attributes.new"
            partial.write_text(json.dumps(kept))
            partial.replace(partial.with_suffix(".json"))
