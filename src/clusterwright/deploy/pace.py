"""How often, and for how long, something is polled."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Pace:
    # Google allows 10 requests a minute for a VM's guest attributes, and the VM itself makes up to 4.
    first_pause: float = 4
    longest_pause: float = 15
    clock: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep

    def rounds(self, timeout: float) -> Iterator[None]:
        """The first is at once, and the last at the timeout."""
        deadline, pause = self.clock() + timeout, self.first_pause
        yield
        while (left := deadline - self.clock()) > 0:
            self.sleep(min(pause, left))
            pause = min(pause * 2, self.longest_pause)
            yield


SANDBOX_PACE = Pace(0.25, 0.5)
