"""The store as the fleet and its services see it: never behind a change that has been answered."""

import threading

from clusterwright.sandbox.boot.inventory import Inventory, take_inventory
from clusterwright.sandbox.engine import Engine


class Watch:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._changed = threading.Condition()
        self._reading = threading.Lock()
        self._inventory, self._read_at = Inventory(), -1
        self.version = 0
        engine.subscribe(self.wake)

    def wake(self) -> None:
        with self._changed:
            self.version += 1
            self._changed.notify_all()

    def wait(self, seen: int, seconds: float | None) -> None:
        """Until the version is another."""
        with self._changed:
            self._changed.wait_for(lambda: self.version != seen, seconds)

    def inventory(self) -> Inventory:
        with self._reading:
            if self._read_at != (version := self.version):
                with self._engine.locked() as store:
                    self._inventory = take_inventory(store)
                self._read_at = version
            return self._inventory
