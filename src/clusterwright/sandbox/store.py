"""Everything that exists, in SQLite. One request is one transaction, so a refusal or a crash leaves no half of it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

_TABLES = """
CREATE TABLE IF NOT EXISTS resources (
    key TEXT PRIMARY KEY, type TEXT, name TEXT, location TEXT, preexisting INTEGER, body TEXT, private TEXT,
    owner TEXT REFERENCES resources ON DELETE CASCADE);
CREATE INDEX IF NOT EXISTS by_type ON resources (type, key);
CREATE INDEX IF NOT EXISTS by_owner ON resources (owner);
CREATE TABLE IF NOT EXISTS uses (user TEXT REFERENCES resources ON DELETE CASCADE, used TEXT, PRIMARY KEY (user, used));
CREATE INDEX IF NOT EXISTS by_used ON uses (used);
CREATE TABLE IF NOT EXISTS contents (key TEXT PRIMARY KEY REFERENCES resources ON DELETE CASCADE, data BLOB);
CREATE TABLE IF NOT EXISTS gone (key TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS operations (number INTEGER PRIMARY KEY, key TEXT UNIQUE, body TEXT);
"""
_OPERATIONS_KEPT = 10_000


@dataclass
class Resource:
    key: str  # the service and the path, as in compute/projects/p/global/networks/n
    type: str
    name: str
    location: str
    preexisting: bool = False
    body: dict[str, Any] = field(default_factory=dict)  # what `get` answers
    private: dict[str, Any] = field(default_factory=dict)  # what the service knows besides
    owner: str | None = None  # the resource with which this one is deleted

    @property
    def path(self) -> str:
        return self.key.partition("/")[2]


class Store:
    """Not for two threads at once."""

    def __init__(self, path: Path) -> None:
        self.path = Path(path)
        self._database = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
        self._database.executescript(
            f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; {_TABLES}"
        )

    def close(self) -> None:
        self._database.close()

    @property
    def changes(self) -> int:
        """Grows with every write."""
        return self._database.total_changes

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    def get(self, key: str) -> Resource | None:
        return next(self._select("WHERE key = ?", key), None)

    def scan(self, type: str, prefix: str = "", after: str = "") -> Iterator[Resource]:
        """In the order of their keys."""
        start = max(prefix, after + "\x01")
        return self._select("WHERE type = ? AND key >= ? AND key < ? ORDER BY key", type, start, prefix + "\U0010ffff")

    def everything(self) -> list[Resource]:
        return list(self._select("ORDER BY type, name, key"))

    def put(self, resource: Resource) -> None:
        self._database.execute(
            "INSERT INTO resources VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) "
            "ON CONFLICT (key) DO UPDATE SET location = ?4, preexisting = ?5, body = ?6, private = ?7, owner = ?8",
            (
                *(resource.key, resource.type, resource.name, resource.location, resource.preexisting),
                *(json.dumps(resource.body), json.dumps(resource.private), resource.owner),
            ),
        )

    def delete(self, key: str) -> None:
        self._database.execute("INSERT OR IGNORE INTO gone SELECT key FROM resources WHERE key = ?", (key,))
        self._database.execute("DELETE FROM resources WHERE key = ?", (key,))

    def was_deleted(self, key: str) -> bool:
        return bool(self._database.execute("SELECT 1 FROM gone WHERE key = ?", (key,)).fetchone())

    def clear(self) -> None:
        """What Terraform made counts as deleted. Otherwise its next refresh would make that reappear as preexisting."""
        self._database.execute("DELETE FROM gone")
        self._database.execute("INSERT INTO gone SELECT key FROM resources WHERE NOT preexisting AND owner IS NULL")
        self._database.execute("DELETE FROM resources")
        self._database.execute("DELETE FROM operations")

    def set_uses(self, user: str, used: Iterable[str]) -> None:
        self._database.execute("DELETE FROM uses WHERE user = ?", (user,))
        self._database.executemany("INSERT OR IGNORE INTO uses VALUES (?, ?)", [(user, key) for key in used])

    def is_used(self, key: str) -> bool:
        return bool(self._database.execute("SELECT 1 FROM uses WHERE used = ?", (key,)).fetchone())

    def users(self, key: str, type: str = "") -> list[Resource]:
        clause = "WHERE key IN (SELECT user FROM uses WHERE used = ?) AND ? IN (type, '') ORDER BY key"
        return list(self._select(clause, key, type))

    def parts(self, key: str) -> list[Resource]:
        return list(self._select("WHERE owner = ? ORDER BY key", key))

    def content(self, key: str) -> bytes:
        return bytes(self._database.execute("SELECT data FROM contents WHERE key = ?", (key,)).fetchone()[0])

    def put_content(self, key: str, data: bytes) -> None:
        self._database.execute("INSERT OR REPLACE INTO contents VALUES (?, ?)", (key, data))

    def operation(self, key: str) -> dict[str, Any] | None:
        row = self._database.execute("SELECT body FROM operations WHERE key = ?", (key,)).fetchone()
        return json.loads(row[0]) if row else None

    def put_operation(self, key: str, body: dict[str, Any]) -> None:
        added = self._database.execute("INSERT INTO operations VALUES (NULL, ?, ?)", (key, json.dumps(body)))
        self._database.execute("DELETE FROM operations WHERE number <= ? - ?", (added.lastrowid, _OPERATIONS_KEPT))

    def _select(self, clause: str, *values: str) -> Iterator[Resource]:
        for row in self._database.execute(f"SELECT * FROM resources {clause}", values):
            key, type, name, location, preexisting, body, private, owner = row
            yield Resource(key, type, name, location, bool(preexisting), json.loads(body), json.loads(private), owner)
