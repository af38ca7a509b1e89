"""Cloud SQL instances, as MariaDB servers."""

from collections.abc import Iterable, Iterator

from clusterwright.sandbox.boot.guests import Guest, Interface, booting, volume_for
from clusterwright.sandbox.store import Resource, Store


def database_servers(store: Store) -> Iterator[Guest]:
    for instance in booting(store, "sql.instance"):
        interfaces, volume = tuple(_interfaces(store, instance)), volume_for(instance)
        runs = interfaces and instance.body["settings"].get("activationPolicy") != "NEVER"
        accounts = "".join(
            f"{_one_line(*do)}\t{_one_line(undo)}\n" for do, undo in _statements(store.parts(instance.key))
        )
        name = f"{instance.name[:63]}.sql.internal"
        yield Guest(volume, instance, "always" if runs else None, volume, interfaces, (name,), accounts=accounts)


def _interfaces(store: Store, instance: Resource) -> Iterator[Interface]:
    """Its private address, and each Private Service Connect endpoint that leads to it."""
    body = instance.body
    network = body["settings"].get("ipConfiguration", {}).get("privateNetwork")
    places = [(network, each["ipAddress"]) for each in body.get("ipAddresses", []) if each["type"] == "PRIVATE"]
    if attachment := body.get("pscServiceAttachmentLink"):
        rules = (rule.body for rule in store.scan("compute.forwardingRule"))
        places += [
            (rule["network"], rule["IPAddress"]) for rule in rules if rule.get("target", "").endswith(attachment)
        ]
    for link, address in places:
        yield Interface("projects/" + link.partition("projects/")[2], address, address)


def _statements(parts: Iterable[Resource]) -> Iterator[tuple[list[str], str]]:
    """What makes each user and database, and what removes it."""
    for part in parts:
        if part.type == "sql.database":
            name = "`" + part.body["name"].replace("`", "``") + "`"
            yield [f"CREATE DATABASE IF NOT EXISTS {name}"], f"DROP DATABASE IF EXISTS {name}"
        elif part.type == "sql.user":
            user = f"{_text(part.body['name'])}@{_text(part.body.get('host') or '%')}"
            making = [
                f"CREATE OR REPLACE USER {user} IDENTIFIED BY {_text(part.private.get('password') or '')}",
                f"GRANT ALL ON *.* TO {user} WITH GRANT OPTION",
                f"REVOKE SUPER, FILE ON *.* FROM {user}",  # Cloud SQL gives everything else
            ]
            yield making, f"DROP USER IF EXISTS {user}"


def _text(value: str) -> str:
    return "'" + value.replace("\\", "\\\\").replace("'", "''") + "'"


def _one_line(*statements: str) -> str:
    """The guest compares lines, and a name may hold any character."""
    return " ".join(f"EXECUTE IMMEDIATE _utf8mb4 X'{statement.encode().hex()}';" for statement in statements)
