"""The service accounts that exist already have the roles that their VMs need."""

import shlex
from collections.abc import Iterable, Iterator
from functools import partial

from clusterwright.checks.across.grants import Grants
from clusterwright.checks.across.hosts import hosts_of
from clusterwright.checks.across.needs import Need, script_needs, stated_needs, viewers_cure
from clusterwright.checks.across.networks import Networks
from clusterwright.checks.live.cloud import Cloud, path_of
from clusterwright.checks.live.plan import Plan
from clusterwright.checks.live.questions import Answers, Finding, Question
from clusterwright.diagnostics import Severity, listed
from clusterwright.gcp.client import Json
from clusterwright.gcp.roles import default_account, role_allows
from clusterwright.tuples import NamedTuple

VALIDATOR = "test_service_account_roles"
_EVERY_ACCOUNT = ("allUsers", "allAuthenticatedUsers", "principalSet://cloudresourcemanager.googleapis.com/")


class _Holder(NamedTuple):
    email: str | None  # None for the default account of `home`
    home: str
    project: str  # where it needs roles


class _Wanted(NamedTuple):
    need: Need
    permissions: list[str]  # those that the blueprint does not grant
    cure: str | None  # a narrower one than a role in the project, with a place for the member


def questions(plan: Plan) -> Iterator[Question]:
    if not plan.is_on(VALIDATOR):
        return
    preview, grants = plan.preview, Grants(plan.preview)
    scripts = script_needs(
        preview, list(hosts_of(Networks(preview))), lambda host: not host.account["email"].is_unknown
    )
    made = {project("project_id").text for project in preview.resources("google_project")}
    wanted: dict[_Holder, list[_Wanted]] = {}
    for need in (*stated_needs(preview), *scripts):
        home, project = plan.project(need.home).text, plan.project(need.project).text
        if need.role and need.module_id in plan.instances and home and project and made.isdisjoint((home, project)):
            account = grants.account(need.account["email"], need.module_id)
            if account and not account.maker and (lacking := grants.lacking(account, need)):
                each = _Wanted(need, lacking, viewers_cure(need, "{}"))
                wanted.setdefault(_Holder(account.email, home, project), []).append(each)
    for holder, every in wanted.items():
        every.sort(key=lambda each: each.need.optional)
        first, subject = every[0].need, f"the roles of {_called(holder)}"
        ask = partial(_has_roles, holder, every, grants.are_all_seen)
        yield Question(VALIDATOR, plan.project(first.home), subject, first.account["email"], ask)


def _called(holder: _Holder) -> str:
    return f"`{holder.email}`" if holder.email else "Compute Engine's default account"


def _has_roles(holder: _Holder, every: list[_Wanted], sees_all_grants: bool, cloud: Cloud) -> Answers:
    project = holder.project
    policy = cloud.billed("resource_manager", project, f"{path_of(project)}:getIamPolicy", post=True)
    email = holder.email or _default_account(cloud, holder.home)
    roles = _roles_in(policy, email)
    unmet: dict[str | None, list[Need]] = {}
    for need, permissions, cure in every:
        if not (
            _allow(cloud, project, roles, permissions)
            or _allow(cloud, project, _roles_on_resources(cloud, project, need, email), permissions)
        ):
            unmet.setdefault(cure, []).append(need)
    # Any other account may well have its roles from a group, a folder or the organization, which are not read.
    is_sure = sees_all_grants and not holder.email and holder.home == project
    for cure, needs in unmet.items():
        missing = list(dict.fromkeys(str(need.role) for need in needs))
        message = f"{needs[0].subject} cannot {needs[0].goal}: {_called(holder)} lacks {listed(missing)} in `{project}`"
        member = f"serviceAccount:{email}"
        hint = cure.format(f"`{member}`") if cure else f"run `{_granting(project, member, missing)}`"
        hint += f". If a group or a folder gives it that right: --skip-validators {VALIDATOR}"
        severity: Severity = "error" if is_sure and not all(need.optional for need in needs) else "warning"
        yield Finding("no-role", message, hint, (needs[0].account["email"],), severity)


def _default_account(cloud: Cloud, project: str) -> str:
    return default_account(cloud.billed("resource_manager", project, path_of(project))["projectNumber"])


def _roles_in(policy: Json, email: str) -> list[str]:
    """A role that is granted under a condition has a suffix here. The condition is taken to hold."""
    own = f"serviceAccount:{email}".lower()
    return [
        binding["role"].partition("_withcond_")[0]
        for binding in policy.get("bindings", ())
        if any(member.lower() == own or member.startswith(_EVERY_ACCOUNT) for member in binding.get("members", ()))
    ]


def _roles_on_resources(cloud: Cloud, project: str, need: Need, email: str) -> list[str]:
    if need.on_subnetwork:
        return _roles_in(cloud.find(*need.on_subnetwork.split("/")[1:], "getIamPolicy") or {}, email)
    # An address that is unknown is the default account's, or a new one's, which has no grants yet.
    others = {each.text or _default_account(cloud, project) for each in need.on_accounts or ()}
    paths = (f"{path_of('-', 'serviceAccounts', other)}:getIamPolicy" for other in sorted(others))
    return [role for path in paths for role in _roles_in(cloud.billed("iam", project, path, post=True), email)]


def _allow(cloud: Cloud, project: str, roles: list[str], permissions: Iterable[str]) -> bool:
    """Google is asked about a role only if those that we know are not enough."""
    left = {each for each in permissions if not any(role_allows(role, each) for role in roles)}
    for role in roles:
        if left and role_allows(role, "") is None:
            left.difference_update(cloud.billed("iam", project, role).get("includedPermissions", ()))
    return not left


def _granting(project: str, member: str, roles: list[str]) -> str:
    words = ["gcloud", "projects", "add-iam-policy-binding", project, "--member", member, "--condition", "None"]
    return " && ".join(shlex.join([*words, "--role", role]) for role in roles)
