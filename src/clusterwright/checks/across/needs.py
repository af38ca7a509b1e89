"""What VMs must be allowed to do: what `account` facts state, and reading the scripts that they are given."""

from collections.abc import Callable, Iterator, Sequence

from clusterwright.checks.across.hosts import Host
from clusterwright.checks.across.sources import wirings
from clusterwright.preview.parts import Part, Resource
from clusterwright.preview.preview import Preview
from clusterwright.tuples import NamedTuple

READ_OBJECTS = "storage.objects.get"


class Need(NamedTuple):
    module_id: str
    subject: str
    account: Part  # its `email`, which is null for the default account, and its `scopes`
    home: Part  # the VM's project
    goal: str  # completes "cannot ..."
    permissions: list[str]
    role: str | None  # None if the module grants them itself, which leaves only the scopes in doubt
    project: Part
    optional: bool = False
    on_accounts: Part | None = None  # service accounts, on which the role may be granted instead
    on_subnetwork: str | None = None  # the same, as a path
    viewers: Part | None = None  # who else may read a script's bucket


def stated_needs(preview: Preview) -> Iterator[Need]:
    for fact in preview.facts("account"):
        subject, home = fact("subject").text or f"`{fact.module_id}`", fact("project")
        for need in fact("needs"):
            if (need["when"].is_null or need["when"].flag) and not need["unless"].flag:
                permissions = [each.text for each in need["permissions"] if each.text]
                yield Need(
                    *(fact.module_id, subject, fact("service_account"), home),
                    *(need["to"].text or "do its work", permissions, need["role"].text),
                    project=home if need["project"].is_null else need["project"],
                    optional=bool(need["optional"].flag),
                    on_accounts=need["on_accounts"],
                    on_subnetwork=need["on_subnetwork"].text,
                )


def script_needs(preview: Preview, hosts: Sequence[Host], in_doubt: Callable[[Host], bool]) -> Iterator[Need]:
    """Finding a script's bucket takes tracing, so it is done only for the hosts that are `in_doubt`."""
    startups = {fact.module_id: fact for fact in preview.facts("startup")}
    for host in hosts if startups else ():
        scripts = [script for script in host.scripts() if script.is_unknown]  # it names a bucket with a random name
        if scripts and isinstance(host.account.value, dict) and in_doubt(host):
            for script in scripts:
                if source := next((each.name for each in wirings(script) if each.name in startups), None):
                    yield _reading(host, startups[source])


def _reading(host: Host, startup: Resource) -> Need:
    bucket = startup("bucket")
    role = "roles/storage.objectViewer" if bucket["is_new"].flag else None  # one that exists has grants of its own
    return Need(
        *(host.fact.module_id, str(host), host.account, host.fact("project")),
        *(f"fetch the runners of `{startup.module_id}`", [READ_OBJECTS], role, bucket["project"]),
        viewers=bucket["viewers"],
    )


def viewers_cure(need: Need, member: str) -> str | None:
    """The narrowest grant, if the script's module has a setting for it."""
    for origin in need.viewers.origins() if need.viewers else ():
        if origin.kind in ("setting", "default"):
            return f"add {member} to `{origin.name.partition('[')[0]}` of `{origin.module_id}`"
    return None
