"""The text of `explain`: a whole blueprint, one module, or one value."""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal

from clusterwright.authoring.provenance import Account, Provenance, place
from clusterwright.diagnostics import UserError, listed, nearest, suggest
from clusterwright.expand.expansion import Instance
from clusterwright.hcl.convert import to_string
from clusterwright.hcl.values import Unknown, Value, go_quote, is_null
from clusterwright.modules.addresses import without_secrets
from clusterwright.preview.secrets import HIDDEN

VARIABLES = "vars"
_WIDEST_CELL = 60
_NARROWEST_VALUE = 24
_DEEPEST_SOURCE = 20


def explain(provenance: Provenance, subject: str | None) -> Iterator[str]:
    """`subject` is MODULE, MODULE.SETTING, `vars` or vars.NAME."""
    expansion = provenance.expansion
    if subject is None:
        yield from _variables(provenance)
        for instance in expansion.instances.values():
            yield ""
            yield from _module(provenance, instance, with_defaults=False)
        return
    module_id, _, name = subject.partition(".")
    if module_id == VARIABLES and not name:
        yield from _variables(provenance)
    elif module_id == VARIABLES:
        _require(name, expansion.values, "there is no variable", f"the variables are {listed(expansion.values)}")
        yield from _in_full(provenance, provenance.variable(name)._replace(name=subject))
    elif module_id not in expansion.instances:
        raise UserError(f"there is no module `{module_id}`", _where_to_look(provenance, module_id))
    elif not name:
        yield from _module(provenance, expansion.instances[module_id], with_defaults=True)
    else:
        yield from _setting(provenance, expansion.instances[module_id], name)


def _require(name: str, known: Collection[str], absence: str, otherwise: str) -> None:
    if name not in known:
        whole = name.replace("[", ".").partition(".")[0]
        hint = f"a value is explained whole: ask for `{whole}`" if whole in known else suggest(name, known, otherwise)
        raise UserError(f"{absence} `{name}`", hint)


def _where_to_look(provenance: Provenance, word: str) -> str:
    instances = provenance.expansion.instances
    exact = [f"{VARIABLES}.{word}"] if word in provenance.expansion.values else []
    exact += [f"{module_id}.{word}" for module_id, each in instances.items() if word in each.module.interface.inputs]
    meant = exact[0] if exact else nearest(word, [*instances, VARIABLES])
    return f"did you mean `{meant}`?" if meant else f"the modules are {listed(instances)}"


def _variables(provenance: Provenance) -> Iterator[str]:
    yield VARIABLES
    yield from _table([provenance.variable(name) for name in provenance.expansion.values])


def _module(provenance: Provenance, instance: Instance, with_defaults: bool) -> Iterator[str]:
    module_id, span = instance.spec.id
    yield f"{module_id}: {without_secrets(instance.spec.source.value)} (group {instance.group}, {place(span)})"
    names = dict.fromkeys([*instance.settings, *instance.module.interface.inputs])
    accounts = [provenance.input(module_id, name) for name in names]
    shown = [account for account in accounts if with_defaults or not account.is_default]
    yield from _table(shown)
    if left_out := len(accounts) - len(shown):
        yield f"  and {left_out} default{'s' * (left_out > 1)}"


def _setting(provenance: Provenance, instance: Instance, name: str) -> Iterator[str]:
    module_id, interface = instance.spec.id.value, instance.module.interface
    if instead := interface.metadata.removed_inputs.get(name):
        raise UserError(f"`{module_id}` no longer has the setting `{name}`", instead)
    if name in interface.outputs and name not in interface.inputs:
        yield from _in_full(provenance, provenance.source(("module", module_id, name)))
        description = interface.outputs[name].description
    else:
        _require(name, interface.inputs, f"`{module_id}` has no setting", f"leave out `.{name}` to list them all")
        yield from _in_full(provenance, provenance.input(module_id, name)._replace(name=f"{module_id}.{name}"))
        description = interface.inputs[name].description
    yield from ("", *description.splitlines()) if description else ()


def _table(accounts: Sequence[Account]) -> Iterator[str]:
    cells = [_brief(account) for account in accounts]
    width = max(map(len, cells), default=0)
    for cell, account in zip(cells, accounts, strict=True):
        yield f"  {cell:<{width}}  # {_origin(account)}"


def _origin(account: Account) -> str:
    return "; ".join([account.origin, *(f"overrides {other}" for other in account.passed_over)])


def _in_full(provenance: Provenance, account: Account) -> Iterator[str]:
    yield from [f"{account.name}: {HIDDEN}"] if account.hidden else _block(f"{account.name}:", account.value, "  ")
    yield from ("", f"From: {account.origin}")
    yield from _sources(provenance, account, 1, set())
    yield from (f"Overrides: {other}" for other in account.passed_over)


def _sources(provenance: Provenance, account: Account, depth: int, seen: set[tuple[str, ...]]) -> Iterator[str]:
    for name in account.reads:
        if name not in seen:
            seen.add(name)
            source = provenance.source(name)
            yield f"{'  ' * depth}{_brief(source)}  # {_origin(source)}"
            if depth < _DEEPEST_SOURCE:
                yield from _sources(provenance, source, depth + 1, seen)
            elif source.reads:
                yield f"{'  ' * depth}  ..."


def _brief(account: Account) -> str:
    text = HIDDEN if account.hidden else _inline(account.value)
    room = max(_NARROWEST_VALUE, _WIDEST_CELL - len(f"{account.name}: "))
    return f"{account.name}: {text if len(text) <= room else text[: room - 3] + '...'}"


def _inline(value: Value) -> str:
    """Without null attributes, of which a typed object has many."""
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key}: {_inline(item)}' for key, item in value.items() if not is_null(item))}}}"
    if isinstance(value, Unknown):
        return "(known at deploy)"
    if isinstance(value, str):
        return go_quote(value)
    return to_string(value) if isinstance(value, int | Decimal) else "null"


def _block(lead: str, value: Value, indent: str) -> Iterator[str]:
    """As YAML. `lead` is a key or a dash, and `indent` that of the lines below it."""
    if isinstance(value, str) and "\n" in value.rstrip("\n"):
        yield f"{lead} |"
        yield from (line and indent + line for line in value.rstrip("\n").split("\n"))
    elif isinstance(value, list | dict) and value:
        items = [(f"{key}:", value[key]) for key in value] if isinstance(value, dict) else [("-", v) for v in value]
        lines = [line for key, item in items for line in _block(indent + key, item, f"{indent}  ")]
        yield from [f"{lead} {lines[0].lstrip()}", *lines[1:]] if lead.endswith("-") else [lead, *lines]
    else:
        yield f"{lead} {_inline(value)}"
