"""Deploys a Packer group."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial

from clusterwright.deploy.approval import Answer, ask
from clusterwright.deploy.images import packer
from clusterwright.deploy.images.build_log import BuildLog, cannot_report, script_lines
from clusterwright.deploy.images.fingerprint import fingerprint
from clusterwright.deploy.images.need import need_of, to_build
from clusterwright.deploy.images.record import Image, Record, load_record
from clusterwright.deploy.images.simulation import simulate
from clusterwright.deploy.images.stamp import put_stamp, stamp_of
from clusterwright.deploy.images.template import Arguments, Template
from clusterwright.deploy.notices import show_warnings
from clusterwright.deploy.scheduling import in_turn
from clusterwright.deploy.workbench import Workbench
from clusterwright.diagnostics import UserError
from clusterwright.folder import handover
from clusterwright.folder.deployment import DeployedGroup
from clusterwright.folder.files import PRIVATE, text_file
from clusterwright.gcp.client import Client
from clusterwright.terminal import echo

_CREATED = re.compile(r"A disk image was created(?: in the '([^']+)' project)?: ([a-z][-a-z0-9]*)")
_GIVING_UP = re.compile(r"Startup script in error|The startup script failed|Provisioning step had errors|Error ")
_STUCK = (
    "the startup script has ended, but the build VM cannot tell Packer, which will wait for ever. Press Ctrl-C. "
    "The image needs gcloud, and the VM's service account needs roles/compute.instanceAdmin.v1 and "
    "roles/iam.serviceAccountUser"
)


def deploy_image(bench: Workbench, group: DeployedGroup, auto_approve: bool, rebuild: bool) -> Answer:
    deployment, root = bench.deployment, bench.deployment.root
    inputs = fingerprint(deployment, group, handover.offered_to(deployment, group), bench.environment)
    need = to_build("that was asked for") if rebuild else need_of(bench, group, inputs)

    def approval() -> Answer:
        echo(f"  {group.modules[0]}: {need.words}")
        how = "a simulated build" if deployment.sandbox else "packer init, validate and build"
        return ask(lambda: f"{how}, in {group.directory}") if need.pending and not auto_approve else "apply"

    answer = in_turn(approval)
    if answer != "apply" or not need.pending:
        return answer
    made: list[Image] = []
    before = load_record(root, group.name)

    def note(image: Image) -> None:
        if all(image.path != each.path for each in made):  # each post-processor announces it again
            made.append(image)
            Record(built=[*before.built, *made]).save(root, group.name)

    (_simulate if deployment.sandbox else _build)(bench, group, Template(bench, group), note)
    # What another kind of builder makes cannot be looked for, so it is always made again.
    if made or deployment.sandbox:
        Record(inputs.digest, made, [*before.built, *made]).save(root, group.name)
    if len(made) == 1:  # one of several would pass for the whole build
        put_stamp(Client(bench.environment), made[0], stamp_of(deployment, group, inputs.digest))
    return answer


def _simulate(bench: Workbench, group: DeployedGroup, template: Template, note: Callable[[Image], None]) -> None:
    packer.validate(bench, group, syntax_only=template.needs_plugins or not packer.has_plugins(bench))
    builds = template.builds()
    if not builds.sources:
        echo(f"  {group.modules[0]}: not built; the sandbox simulates only `googlecompute` sources")
    for source in builds.sources:
        if path := source.get("startup_script_file"):
            try:
                script = (group.directory / path).read_text(encoding="utf-8-sig", errors="replace")
            except OSError as error:
                message = f"cannot read {path}, the startup script of `{group.modules[0]}`: {error.strerror}"
                raise UserError(message, "name the file with ghpc_stage") from None
            source["metadata"] = source.get("metadata", {}) | {"startup-script": script}
        simulate(Client(bench.environment), group.modules[0], source, builds, note)


def _build(bench: Workbench, group: DeployedGroup, template: Template, note: Callable[[Image], None]) -> None:
    packer.install_plugins(bench, group, template.needs_plugins)
    packer.validate(bench, group)
    sources: Sequence[Arguments] = ()
    with suppress(packer.PackerFailed):  # a template that we cannot follow is still built
        sources = template.builds().sources
    client = Client(bench.environment)
    log, warn_once = BuildLog(client, sources), cache(partial(show_warnings, [_STUCK]))
    projects = {source.get("image_project_id") or source.get("project_id") for source in sources}
    only_project = projects.pop() if len(projects) == 1 else None

    def on_line(line: str) -> None:
        if _GIVING_UP.search(line):  # the VM is about to go
            log.read()
        if (created := _CREATED.search(line)) and (project := created[1] or only_project):
            note(_identified(client, Image(project, created[2], "")))

    try:
        with log.following(lambda: warn_once() if cannot_report(log.text) else None):
            packer.build(bench, group, on_line)
    except packer.PackerFailed as error:
        if log.text:
            saved = bench.log(group).with_suffix(".console")
            text_file(log.text, PRIVATE).replace(saved)
            error.message = "\n  ".join([error.message, *script_lines(log.text)])
            error.hint += f", and the build VM's serial port is saved in {saved}"
        elif log.failure:
            error.hint += f"; the build VM's serial port could not be read: {log.failure}"
        raise


def _identified(client: Client, image: Image) -> Image:
    with suppress(UserError):
        found = image.look_up(client) or {}
        return image._replace(id=found.get("id", ""), family=found.get("family", ""))
    return image
