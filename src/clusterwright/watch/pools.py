"""Sets of nodes that something other than Terraform makes, in terms that fit any scheduler."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class Refusal:
    time: datetime
    subject: str  # a module or a pool
    message: str


@dataclass(frozen=True)
class Pool:
    """A count of None is unknown."""

    kind: str
    cluster: str
    name: str
    most: int | None
    wanted: int | None = None
    ready: int | None = None
    starting: int | None = None
    paused: str | None = None
    reasons: dict[str, str] = field(default_factory=dict)  # by nodes, why they take no jobs
    as_of: datetime | None = None


@dataclass
class PoolReading:
    pools: list[Pool] = field(default_factory=list)
    booted: dict[str, datetime] = field(default_factory=dict)  # when each of these VMs was seen to have booted
    refusals: list[Refusal] = field(default_factory=list)
    unknown: dict[str, str] = field(default_factory=dict)  # what, and why
