"""The APIs that the modules need are enabled."""

import shlex
from collections.abc import Iterator, Mapping
from functools import partial

from clusterwright.checks.live.cloud import Cloud, path_of
from clusterwright.checks.live.plan import Plan
from clusterwright.checks.live.questions import Answers, Finding, Question
from clusterwright.diagnostics import listed
from clusterwright.gcp.links import last_name
from clusterwright.preview.parts import Part

VALIDATOR = "test_apis_enabled"
_MOST_IN_A_LOOK_UP = 30
_MOST_TO_ENABLE = 20


def questions(plan: Plan) -> Iterator[Question]:
    enabled_here = {
        (plan.project(each("project")).text, each("service").text)
        for each in plan.preview.resources("google_project_service")
    }
    for project, modules in _modules_by_project(plan):
        users: dict[str, list[str]] = {}
        for module_id in modules:
            for service in plan.instances[module_id].module.interface.metadata.services:
                if enabled_here.isdisjoint(((project.text, service), (None, service))):
                    users.setdefault(service, []).append(module_id)
        if users:
            subject = f"the APIs of `{project.text}`"
            yield Question(VALIDATOR, project, subject, project, partial(_are_enabled, project, users))


def _modules_by_project(plan: Plan) -> list[tuple[Part, list[str]]]:
    if not plan.is_default(VALIDATOR):
        return [(project, list(plan.instances)) for (project,) in plan.inputs(VALIDATOR, "project_id")]
    home = plan.variable("project_id")
    makers = {resource.module_id for resource in plan.resources(*plan.preview.resource_types())}
    projects: dict[str | None, tuple[Part, list[str]]] = {home.text: (home, [])}
    for module_id in plan.instances:
        project = plan.project(plan.setting(module_id, "project_id"))
        # A module that only looks something up elsewhere, as in a Shared VPC, has no say in that project.
        if project.text == home.text or module_id in makers:
            projects.setdefault(project.text, (project, []))[1].append(module_id)
    return [found for name, found in projects.items() if name]


def _are_enabled(project: Part, users: Mapping[str, list[str]], cloud: Cloud) -> Answers:
    name, missing = str(project.text), []
    for batch in _batches(sorted(users), _MOST_IN_A_LOOK_UP):
        query = {
            "names": [f"projects/{name}/services/{service}" for service in batch],
            "fields": "services(name,state)",
        }
        answer = cloud.billed("service_usage", name, f"{path_of(name)}/services:batchGet", query)
        enabled = {last_name(each["name"]) for each in answer.get("services", ()) if each.get("state") == "ENABLED"}
        missing += [service for service in batch if service not in enabled]
    if missing:
        needs = ", ".join(f"{service} (for {listed(users[service], 3)})" for service in missing)
        commands = (["gcloud", "services", "enable", *batch, "--project", name] for batch in _batches(missing))
        hint = f"run `{' && '.join(map(shlex.join, commands))}`"
        yield Finding("api-disabled", f"the project `{name}` has not enabled {needs}", hint, (project,))


def _batches(services: list[str], size: int = _MOST_TO_ENABLE) -> Iterator[list[str]]:
    return (services[start : start + size] for start in range(0, len(services), size))
