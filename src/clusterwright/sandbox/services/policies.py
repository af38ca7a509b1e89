"""IAM policies, as they are kept and checked. `access` enforces them."""

import re

from clusterwright.gcp.names import MEMBER, ROLE
from clusterwright.sandbox.discovery import Json
from clusterwright.sandbox.errors import Refusal, bad_request
from clusterwright.sandbox.schema import pruned
from clusterwright.sandbox.store import Resource, Store
from clusterwright.sandbox.values import fingerprint


def policy_of(resource: Resource) -> Json:
    policy = resource.private.get("policy", {})
    return {"version": 1, **policy, "etag": fingerprint(policy)}


def set_policy(store: Store, resource: Resource, policy: Json) -> Json:
    policy, old = pruned(policy), policy_of(resource)
    if policy.pop("etag", "") not in ("", old["etag"]):
        message = "There were concurrent policy changes. Please retry the whole read-modify-write."
        raise Refusal(412 if resource.type == "storage.bucket" else 409, "conditionNotMet", message, "ABORTED")
    known = {member for binding in old.get("bindings", []) for member in binding["members"]}
    policy["bindings"] = [binding for binding in policy.get("bindings", []) if binding.get("members")]
    for binding in policy["bindings"]:
        if not re.fullmatch(ROLE, binding.get("role", "")):
            raise bad_request(f"Role {binding.get('role', '')} is not supported for this resource.")
        if "condition" in binding and policy.get("version") != 3:
            raise bad_request("A policy that has conditions must have version 3.")
        for member in set(binding["members"]) - known:
            _check_member(store, member)
    resource.private["policy"] = policy
    store.put(resource)
    return policy_of(resource)


def _check_member(store: Store, member: str) -> None:
    if not re.fullmatch(MEMBER, member):
        raise bad_request(f"The member {member} is of an unknown type. Please set a valid type prefix for the member.")
    if account := re.fullmatch(r"serviceAccount:(.+@(.+)\.iam\.gserviceaccount\.com)", member):
        key = f"iam/projects/{account[2]}/serviceAccounts/{account[1]}"
        if store.was_deleted(key) and not store.get(key):
            raise bad_request(f"Service account {account[1]} does not exist.")
