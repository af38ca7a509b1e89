"""Cloud SQL instances, as MariaDB servers."""

from collections.abc import Iterator

from clusterwright.sandbox.boot.inventory import Guest
from clusterwright.sandbox.store import Store


def database_servers(store: Store) -> Iterator[Guest]:
    yield from ()
