"""From an expansion to every file of its folder. The same input gives the same bytes."""

from pathlib import Path

from clusterwright import __version__
from clusterwright.blueprint.writer import to_yaml
from clusterwright.expand.backends import state_location
from clusterwright.expand.expansion import Expansion
from clusterwright.expand.outputs import links_to_earlier_groups
from clusterwright.expand.secrecy import sensitive_names
from clusterwright.folder import layout
from clusterwright.folder.attachments import staged_files
from clusterwright.folder.files import PRIVATE, Files, text_file
from clusterwright.folder.instructions import Step, instructions
from clusterwright.folder.module_copies import ModuleCopies
from clusterwright.folder.terraform_group import TerraformGroup
from clusterwright.tuples import NamedTuple

_NOTICE = "Clusterwright reads and writes these files. Do not edit them.\n"


class Rendering(NamedTuple):
    files: Files
    states: dict[str, str]  # where each Terraform group keeps its state
    needs: dict[str, set[str]]  # the earlier groups whose outputs each group takes
    sandbox: bool


def folder_name(expansion: Expansion, sandbox: bool) -> str:
    return expansion.deployment_name + (layout.SANDBOX_SUFFIX if sandbox else "")


def render(expansion: Expansion, root: Path, sandbox: bool) -> Rendering:
    """`root` is read only for staged files whose source is gone."""
    copies = ModuleCopies(expansion.shelf, sandbox)
    files = staged_files(expansion, root)
    states, needs, steps = {}, {}, []
    sensitive = sensitive_names(expansion)
    for group in expansion.blueprint.groups:
        name = directory = group.name.value
        members = [expansion.instances[spec.id.value] for spec in group.modules]
        if group.kind == "packer":
            from clusterwright.folder.packer_group import packer_files

            directory = copies.for_packer(members[0])
            files |= packer_files(members[0], directory)
        else:
            files |= TerraformGroup(expansion, group, copies, sensitive, sandbox).files()
            kind = group.backend.type.value if group.backend and not sandbox else None
            states[name] = state_location(name, kind, expansion.backends[name] if kind else {})
        links = links_to_earlier_groups(members, expansion.instances)
        needs[name] = {expansion.instances[link.module].group for link in links}
        plugins = f"{directory}/{layout.PACKER_PLUGINS}/plugins.pkr.hcl" in copies.files
        steps.append(Step(name, group.kind, directory, bool(links), plugins))
    files["instructions.txt"] = text_file(instructions(folder_name(expansion, sandbox), steps, sandbox))
    files[f"{layout.ARTIFACTS}/DO_NOT_MODIFY_THIS_DIRECTORY"] = text_file(_NOTICE)
    files[layout.EXPANDED] = text_file(to_yaml(expansion.blueprint, __version__), PRIVATE)
    return Rendering(copies.files | files, states, needs, sandbox)
