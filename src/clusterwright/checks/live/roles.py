"""The custom role that GKE needs to mount a bucket with a storage profile."""

from collections.abc import Iterator
from functools import partial

from clusterwright.checks.live.cloud import Cloud, path_of
from clusterwright.checks.live.plan import Plan
from clusterwright.checks.live.questions import Answers, Finding, Question
from clusterwright.gcp.client import ApiError
from clusterwright.preview.parts import Part

VALIDATOR = "test_gcsfuse_iam_role_exists"
_SETTING = "gcsfuse_storage_class_name"
_ROLE = "gke.gcsfuse.profileUser"
_AGENT = "@container-engine-robot.iam.gserviceaccount.com"
_GUIDE = "https://cloud.google.com/kubernetes-engine/docs/how-to/persistent-volumes/gcsfuse-profiles"


def questions(plan: Plan) -> Iterator[Question]:
    users = (plan.setting(key, _SETTING) for key, instance in plan.instances.items() if _SETTING in instance.settings)
    user = next((setting for setting in users if setting.text), None)
    made = any(role("role_id").text == _ROLE for role in plan.preview.resources("google_project_iam_custom_role"))
    if not made and (user or plan.listed(VALIDATOR)):
        for (project,) in plan.inputs(VALIDATOR, "project_id"):
            ask = partial(_is_granted, str(project.text), user or project)
            yield Question(VALIDATOR, project, f"the role `{_ROLE}`", user or project, ask)


def _is_granted(project: str, part: Part, cloud: Cloud) -> Answers:
    try:
        exists = not cloud.billed("iam", project, path_of(project, "roles", _ROLE)).get("deleted")
    except ApiError as error:
        if error.status != 404:
            raise
        exists = False
    if not exists:
        yield Finding("no-role", f"the project `{project}` has no role `{_ROLE}`", f"create it: see {_GUIDE}", (part,))
        return
    policy = cloud.billed("resource_manager", project, f"{path_of(project)}:getIamPolicy", post=True)
    # A role that is granted under a condition has a suffix here.
    grants = (each for each in policy.get("bindings", ()) if f"/roles/{_ROLE}" in each["role"])
    if not any(member.endswith(_AGENT) for grant in grants for member in grant.get("members", ())):
        hint = f"grant it to service-PROJECT_NUMBER{_AGENT}, on the project or on the bucket"
        yield Finding(
            "no-role", f"GKE's service agent lacks the role `{_ROLE}` on `{project}`", hint, (part,), "warning"
        )
