"""The steps from a blueprint to its expansion."""

from collections.abc import Mapping
from itertools import chain

from clusterwright.blueprint.model import Blueprint, Entry, ModuleSpec, OutputRequest
from clusterwright.diagnostics import Report
from clusterwright.expand import staging
from clusterwright.expand.backends import expand_backends
from clusterwright.expand.catalogue import Catalogue, Member
from clusterwright.expand.code import Coder
from clusterwright.expand.evaluator import Evaluator
from clusterwright.expand.expansion import Expansion, Instance
from clusterwright.expand.inputs import InputFiller
from clusterwright.expand.machine_settings import with_machine_settings
from clusterwright.expand.mentions import Mentions
from clusterwright.expand.names import check_names
from clusterwright.expand.outputs import expand_outputs
from clusterwright.expand.providers import check_providers, default_providers
from clusterwright.expand.settings import SettingMaker
from clusterwright.expand.variables import expand_variables
from clusterwright.hcl.syntax import Expr
from clusterwright.modules.finder import ModuleFinder


def expand(written: Blueprint, finder: ModuleFinder, report: Report, creator: str | None = None) -> Expansion:
    """Goes on past every mistake, to find the others. The result may be rendered only if the report has no error."""
    check_names(written, report)
    catalogue = Catalogue(written, finder, report)
    evaluator = Evaluator(written.directory, report)
    mentions = Mentions(written, catalogue, evaluator.variables, report)
    variables = expand_variables(written, creator, mentions, evaluator, report)
    coder = Coder(evaluator, report)
    check_providers(written, mentions, report)
    for entry in (entry for validator in written.validators for entry in validator.inputs.values()):
        mentions.variables_only(entry.node, "a validator")
        evaluator.later(entry.node)
    backends = expand_backends(written, mentions, evaluator, report)

    filler = InputFiller(variables, catalogue, mentions, report)
    maker = SettingMaker(evaluator, coder)
    instances = {}
    for member in (member for group in catalogue.groups for member in group):
        filled, doubtful = filler.fill(member)
        settings = {name: maker.setting(name, given, member) for name, given in filled.items()}
        if member.module and catalogue.by_id[member.spec.id.value] is member:
            links = tuple([link for setting in settings.values() for link in setting.links])
            instance = Instance(member.spec, member.group, member.module, settings, doubtful, links)
            instances[member.spec.id.value] = instance
    instances = {name: with_machine_settings(each, instances, report) for name, each in instances.items()}
    filler.report_missing_variables(written.variables_span)
    outputs = expand_outputs(catalogue, instances, mentions, report)

    groups = []
    provider_code: dict[str, dict[str, dict[str, Expr]]] = {}
    for group, members in zip(written.groups, catalogue.groups, strict=True):
        name, providers = group.name.value, None
        if group.kind == "terraform":
            known = (instances[m.spec.id.value] for m in members if m.spec.id.value in instances)
            choices = (group.providers, written.providers, default_providers(written, known))
            providers = next(choice for choice in choices if choice is not None)
            provider_code[name] = {key: {} for key in providers}
            for key, provider in providers.items():
                for argument, entry in provider.configuration.items():
                    evaluator.later(entry.node)
                    provider_code[name][key][argument] = coder.code(entry.node, "string")
        specs = tuple(_expanded_spec(member, instances, outputs) for member in members)
        backend = backends[name][0] if name in backends else None
        groups.append(group._replace(modules=specs, backend=backend, providers=providers))

    if evaluator.undecided and not report.has_errors:
        message = "only Terraform can work this out, and here the value is needed before Terraform runs"
        report.error("expression", message, evaluator.undecided[0], "move it to a Terraform module's `settings`")
    code = (setting.code for instance in instances.values() for setting in instance.settings.values())
    results = chain([evaluator.variables, provider_code, *(values for _, values in backends.values())], code)
    return Expansion(
        written=written,
        blueprint=written._replace(variables=variables, groups=tuple(groups)),
        values={name: evaluator.variables[name] for name in (*variables, "deployment_name")},
        instances=instances,
        backends={name: values for name, (_, values) in backends.items()},
        provider_code=provider_code,
        staged=staging.needed(evaluator.staged, results),
        scope=evaluator.future,
        used_variables=frozenset(mentions.used_variables),
        complete=catalogue.complete and mentions.complete,
        shelf=finder.shelf,
    )


def _expanded_spec(
    member: Member, instances: Mapping[str, Instance], outputs: Mapping[str, tuple[OutputRequest, ...]]
) -> ModuleSpec:
    module_id = member.spec.id.value
    if module_id not in instances:
        return member.spec
    return member.spec._replace(
        source=member.source,
        use=tuple({used.value: used for used in member.spec.use}.values()),
        settings={
            name: Entry(setting.key, setting.expanded) for name, setting in instances[module_id].settings.items()
        },
        outputs=outputs[module_id],
    )
