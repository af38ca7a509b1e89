"""The service accounts that a blueprint makes, and the roles that it grants. Whatever is unknown counts as granted."""

from functools import cached_property
from itertools import chain

from clusterwright.checks.across.needs import Need
from clusterwright.checks.across.sources import makers, wirings
from clusterwright.gcp.roles import is_default_account, role_allows
from clusterwright.preview.parts import Part, Resource
from clusterwright.preview.preview import Preview
from clusterwright.tuples import NamedTuple

_ACCOUNT = "google_service_account"
_FORMS = ("member", "binding", "policy")
_TYPES = [
    f"google_{holder}_iam_{form}"
    for holder in ("project", "folder", "organization", "service_account", "compute_subnetwork", "bigquery_dataset")
    for form in _FORMS
]
_ON_BUCKETS = [f"google_storage_bucket_iam_{form}" for form in _FORMS]


class Account(NamedTuple):
    """With neither, the default account. Addresses are unknown in advance, so all that a module makes count as one."""

    email: str | None = None
    maker: str | None = None  # a module's id


class Grants:
    def __init__(self, preview: Preview) -> None:
        self._preview = preview
        self.are_all_seen = preview.sees_all(_ACCOUNT, *_TYPES)
        self._made = list(preview.resources(_ACCOUNT))
        self._makers = {each.module_id for each in self._made}
        self._lacked: dict[tuple[str, str | None], bool] = {}
        self._given: dict[tuple[Account, str, str | None], bool] = {}

    def some_account_lacks(self, permission: str, project: str | None) -> bool:
        """Of those that the blueprint makes. It is far cheaper than finding out which of them a VM has."""
        if (key := (permission, project)) not in self._lacked:
            self._lacked[key] = not all(self.gives(Account(maker=each), *key) for each in self._makers)
        return self._lacked[key]

    def account(self, email: Part, module_id: str) -> Account | None:
        """None if it cannot be told. `module_id` is the module that holds the value."""
        if email.is_null or email.text in ("", "default"):
            return Account()
        if email.text:
            return self._named(email.text)
        sources = makers(wirings(email)) or {module_id}
        return Account(maker=next(iter(sources))) if len(sources) == 1 and sources <= self._makers else None

    def lacking(self, account: Account, need: Need) -> list[str]:
        """The permissions that nothing in the blueprint gives."""
        if need.viewers and self._may_include(need.viewers, need.module_id, account):
            return []
        return [each for each in need.permissions if not self.gives(account, each, need.project.text)]

    def gives(self, account: Account, permission: str, project: str | None) -> bool:
        if (key := (account, permission, project)) not in self._given:
            # Those of the account's own module are the likeliest.
            grants = chain(self._by_module.get(account.maker or "", ()), chain.from_iterable(self._by_module.values()))
            self._given[key] = any(
                _may_allow(grant, permission, project) and self._may_be_for(grant, account) for grant in grants
            )
        return self._given[key]

    @cached_property
    def _by_module(self) -> dict[str, list[Resource]]:
        found: dict[str, list[Resource]] = {}
        instances = self._preview.expansion.instances
        # A built-in module grants only on its own bucket. The user's may well do so on a script's.
        on_buckets = self._preview.resources(*_ON_BUCKETS)
        users = (grant for grant in on_buckets if instances[grant.module_id].module.origin != "builtin")
        for grant in chain(self._preview.resources(*_TYPES), users):
            found.setdefault(grant.module_id, []).append(grant)
        return found

    def _may_be_for(self, grant: Resource, account: Account) -> bool:
        if grant.type.endswith("_member"):
            return self._may_be(grant("member"), grant.module_id, account)
        return grant.type.endswith("_policy") or self._may_include(grant("members"), grant.module_id, account)

    def _may_include(self, members: Part, module_id: str, account: Account) -> bool:
        return members.is_unknown or any(self._may_be(member, module_id, account) for member in members)

    def _may_be(self, member: Part, module_id: str, account: Account) -> bool:
        if member.text is None:
            return self.account(member, module_id) in (None, account)
        kind, _, email = member.text.partition(":")
        if kind != "serviceAccount":
            return kind != "user"
        return self._named(email) == account or (account == Account() and is_default_account(email))

    def _named(self, email: str) -> Account:
        name, _, domain = email.partition("@")
        for made in self._made:
            if name == made("account_id").text and made("project").text in (None, "", domain.partition(".")[0]):
                return Account(maker=made.module_id)
        return Account(email)


def _may_allow(grant: Resource, permission: str, project: str | None) -> bool:
    role, place = grant("role").text, grant("project").text if grant.type.startswith("google_project_") else None
    return not (place and project and place != project) and (not role or role_allows(role, permission) is not False)
