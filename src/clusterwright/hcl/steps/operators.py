"""Names, look-ups and operators. Each step settles the commonest case itself, and leaves the rest to `operations`."""

from clusterwright.diagnostics import suggest
from clusterwright.hcl import operations
from clusterwright.hcl.arithmetic import calculate, negate
from clusterwright.hcl.context import Code, Context, Extent, Memory, placed
from clusterwright.hcl.syntax import HclError
from clusterwright.hcl.types import ANY, BOOL, NUMBER, Type
from clusterwright.hcl.unicode import composed
from clusterwright.hcl.values import PLAIN_TYPES, UNKNOWN, Null, Unknown, Value

_STEPS_WITH_FRACTIONS = 60  # which are rounded to Terraform's 512 bits


def undefined(name: str, others: tuple[str, ...], extent: Extent, memory: Memory) -> Value:
    context: Context = memory[0]
    hint = suggest(name, others, f'if it is text, write "{name}"')
    return context.fail(HclError(f"nothing is called `{name}` here", hint=hint), extent)


def attribute(source: Code, name: str, extent: Extent, memory: Memory) -> Value:
    holder: Value = source(memory)
    if type(holder) is dict and name in holder:
        found: Value = holder[name]
    elif holder is UNKNOWN:
        return UNKNOWN
    else:
        try:
            found = operations.attribute(holder, name)
        except HclError as error:
            found = memory[0].fail(error, extent)
    return composed(found) if type(found) is str and not found.isascii() else found


def item(source: Code, key: Code, extent: Extent, memory: Memory) -> Value:
    holder, position = source(memory), key(memory)
    try:
        found = operations.item(holder, position)
    except HclError as error:
        found = memory[0].fail(error, extent)
    return composed(found) if type(found) is str else found


def opposite(operand: Code, extent: Extent, memory: Memory) -> Value:
    value: bool | Unknown = operand(memory)
    if type(value) is not bool:
        value = memory[0].required(value, BOOL, extent)
    return not value if type(value) is bool else value


def negative(operand: Code, extent: Extent, memory: Memory) -> Value:
    value = memory[0].required(operand(memory), NUMBER, extent)
    return value if isinstance(value, Unknown) else negate(value)


def equality(left: Code, right: Code, wanted: bool, extent: Extent, memory: Memory) -> Value:
    one, other = left(memory), right(memory)
    if type(one) is type(other) and type(one) in PLAIN_TYPES:
        return (one == other) is wanted
    if other is None and not isinstance(one, Unknown):
        return (one is None or type(one) is Null) is wanted
    if isinstance(one, (list, dict)) and isinstance(other, (list, dict)):
        try:
            memory[0].budget.pay_for([one, other])
        except HclError as error:
            raise placed(error, extent) from None
    same = operations.equal(one, other)
    return same is wanted if type(same) is bool else same


def logic(left: Code, right: Code, decisive: bool, extents: tuple[Extent, Extent], memory: Memory) -> Value:
    """Terraform stops at a decisive left side from 1.12 on, and modules written for it rely on that."""
    one: bool | Unknown = left(memory)
    if type(one) is not bool:
        one = memory[0].required(one, BOOL, extents[0])
    if one is decisive:
        return one
    other: bool | Unknown = right(memory)
    if type(other) is not bool:
        other = memory[0].required(other, BOOL, extents[1])
    return other if type(one) is bool or other is decisive else one


def comparison(left: Code, right: Code, symbol: str, extents: tuple[Extent, Extent], memory: Memory) -> Value:
    if type(one := left(memory)) is not int:
        one = memory[0].required(one, NUMBER, extents[0])
    if type(other := right(memory)) is not int:
        other = memory[0].required(other, NUMBER, extents[1])
    if isinstance(one, Unknown) or isinstance(other, Unknown):
        return Unknown(BOOL)
    return operations.COMPARISONS[symbol](one, other)


def arithmetic(left: Code, right: Code, symbol: str, extents: tuple[Extent, Extent], memory: Memory) -> Value:
    context: Context = memory[0]
    if type(one := left(memory)) is not int:
        one = context.required(one, NUMBER, extents[0])
    if type(other := right(memory)) is not int:
        other = context.required(other, NUMBER, extents[1])
    if isinstance(one, Unknown) or isinstance(other, Unknown):
        return Unknown(NUMBER)
    try:
        result = calculate(symbol, one, other)
        if not (type(result) is type(one) is type(other) is int):
            context.budget.spend(_STEPS_WITH_FRACTIONS)
    except HclError as error:
        return context.fail(error, (extents[0][0], extents[1][1]), NUMBER)
    return result


def choice(
    condition: Code,
    if_true: Code,
    if_false: Code,
    true_type: Type,
    false_type: Type,
    of_condition: Extent,
    extent: Extent,
    memory: Memory,
) -> Value:
    """The branch that is not taken may fail, but the type of what is left of it still counts."""
    context: Context = memory[0]
    if type(decision := condition(memory)) is not bool:
        decision = context.required(decision, BOOL, of_condition)
    if type(decision) is bool:
        taken: Value = (if_true if decision else if_false)(memory)
        other_type = false_type if decision else true_type
        if taken is UNKNOWN or PLAIN_TYPES.get(type(taken)) is other_type:
            return taken
        other = _forgiven(if_false if decision else if_true, memory) if other_type is ANY else Unknown(other_type)
        if type(taken) is type(other) and type(taken) in PLAIN_TYPES:
            return taken
        first, second = (taken, other) if decision else (other, taken)
    else:
        first, second = _forgiven(if_true, memory), _forgiven(if_false, memory)
    try:
        return operations.choose(decision, first, second)
    except HclError as error:
        return context.fail(error, extent)


def _forgiven(code: Code, memory: Memory) -> Value:
    context: Context = memory[0]
    before, context.forgiving = context.forgiving, True
    try:
        value: Value = code(memory)
        return value
    finally:
        context.forgiving = before
