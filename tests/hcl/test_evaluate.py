"""What a comparison with Terraform does not show: unknowns, positions, messages and limits."""

import base64
import gzip
import json
import os
import pickle
import random
import subprocess
import sys
from functools import partial
from importlib import import_module

import bcrypt
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from expression_grammar import generate
from terraform_console import run_terraform

from clusterwright.hcl.compiler import Compiler
from clusterwright.hcl.context import Context
from clusterwright.hcl.evaluate import Function, Scope, evaluate
from clusterwright.hcl.functions.registry import FAMILIES, find_function, function_names, parameter_type
from clusterwright.hcl.limits import MAX_TEXT, Budget, LimitError
from clusterwright.hcl.parser import parse_expression
from clusterwright.hcl.syntax import HclError
from clusterwright.hcl.types import ANY, BOOL, NUMBER, STRING, ListType, MapType, ObjectType, holds_any
from clusterwright.hcl.values import SpelledNumber, Unknown, is_known, is_null, is_same, to_plain, type_of

NAMES = {
    "u": Unknown(),
    "s": Unknown(STRING),
    "disks": Unknown(ListType(ObjectType({"size": NUMBER}))),
    "labels": Unknown(MapType(STRING)),
    "var": {"zone": "a", "version": SpelledNumber(1, "1.0")},
}


def value_of(text, **scope):
    return evaluate(parse_expression(text), Scope(**{"names": NAMES} | scope))


def failure_of(text, **scope):
    with pytest.raises(HclError) as caught:
        value_of(text, **scope)
    return caught.value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("u.a[0].b", Unknown()),
        ('"a-${u}"', Unknown(STRING)),
        ("u + 1", Unknown(NUMBER)),
        ("u == null", Unknown(BOOL)),
        ("u && false", False),
        ('u ? 1 : "a"', Unknown(STRING)),
        ("u ? [][0] : 1", Unknown()),
        ("disks[0].size", Unknown(NUMBER)),
        ("disks[*].size", Unknown(ListType(NUMBER))),
        ("labels.a", Unknown(STRING)),
        ("[for d in disks : d.size]", Unknown()),
        ("[for v in [1, s] : v]", [1, Unknown(STRING)]),
        ("[for v in [1] : v if u]", Unknown()),
        ("{ (s) = 1 }", Unknown()),
        ("length([u, u])", 2),
        ("merge({ a = u }, { b = 1 })", {"a": Unknown(), "b": 1}),
        ("merge(u, { b = 1 })", Unknown()),
        ("flatten([[s], 1])", [Unknown(STRING), 1]),
        ("flatten([u, 1])", Unknown()),
        ('split(",", u)', Unknown(ListType(STRING))),
        ("max(u...)", Unknown()),
        ("try(u.a, 1)", Unknown()),
        ("can(u.a)", Unknown(BOOL)),
        ("provider::google::region_from_zone(var.zone)", Unknown()),
    ],
)
def test_what_is_known_of_an_expression_with_unknowns(text, expected):
    assert value_of(text) == expected


def foretells(partial, actual):
    if isinstance(partial, Unknown):
        return holds_any(partial.type) or is_null(actual) or partial.type == type_of(actual)
    if is_known(partial):
        return to_plain(partial) == to_plain(actual)
    keys = partial.keys() if isinstance(partial, dict) else range(len(partial))
    return len(partial) == len(actual) and all(foretells(partial[key], actual[key]) for key in keys)


def test_hiding_a_value_never_causes_an_error_or_another_result():
    chance, known = random.Random(2), {}

    def hide(text):
        if chance.random() < 0.7:
            return text
        known[name := f"v{len(known)}"] = value_of(text)
        return name

    expressions = list(generate(seed=2, count=4000, leaf=hide))
    hidden = {name: Unknown(type_of(value)) for name, value in known.items()}
    untyped = dict.fromkeys(known, Unknown())
    wrong = []
    for text in expressions:
        try:
            actual = value_of(text, names=known)
        except HclError:
            continue
        value_of(text, names=untyped)
        # The type of a branch that is not taken can still convert the result, in Terraform too.
        if not foretells(value_of(text, names=hidden), actual) and " ? " not in text:
            wrong.append(text)
    assert wrong == []


def outcome(work):
    try:
        return [work()]
    except HclError as error:
        return error.message


def test_trusted_code_from_the_cache_does_what_other_code_does():
    chance = random.Random(4)
    for text in generate(seed=4, count=4000, leaf=lambda leaf: chance.choice([*NAMES, *[leaf] * 30])):
        memory = [None, *NAMES.values()]
        slots = {name: slot for slot, name in enumerate(NAMES, 1)}
        code, _ = Compiler(memory, trusted=True).compile(parse_expression(text), slots)
        code, memory = pickle.loads(pickle.dumps((code, memory)))
        memory[0] = Context(Scope({}), Budget())
        expected, found = outcome(partial(value_of, text)), outcome(partial(code, memory))
        assert found == expected if isinstance(expected, str) else is_same(found, expected), text


@pytest.mark.parametrize(
    ("text", "culprit", "words"),
    [
        ("1 + upper([])", "[]", "upper(): a string is required"),
        ('cidrsubnet("10.0.0.0/24", 9, 0)', "9", "at most 8"),
        ('format("%s %d", "a", "b")', '"b"', "for %d, a number is required"),
        ('format("%s", 1, 2)', "2", "no verb"),
        ('join(",", ["a", {}])', '["a", {}]', "(at [1])"),
        ('replace("a", "/(/", "")', '"/(/"', "not a valid pattern"),
        ('max([1, "x"]...)', '[1, "x"]', '"x" is not one'),
        ('upper("a", "b")', '"b"', "takes 1 argument, not 2"),
        ('substr("a")', 'substr("a")', "takes 3 arguments, not 1"),
        ("[lenght([])]", "lenght", "did you mean `length`?"),
        ("[var.zome]", "var.zome", "did you mean `zone`?"),
        ("disks[0].sise", "disks[0].sise", "did you mean `size`?"),
        ('"a ${[1]} b"', "[1]", "a string is required, not a list"),
        ("1 + disks", "disks", "a number is required"),
        ("[for v in s : v]", "s", "needs a list"),
        ('{ for v in [1, 2] : "k" => v }', '"k"', "two items have the key"),
        ("try([][0], {}.a)", "{}.a", "every argument fails"),
        ('yamldecode("a: [\\n")', '"a: [\\n"', "line 2"),
    ],
)
def test_an_error_marks_the_part_at_fault(text, culprit, words):
    error = failure_of(text)
    assert text[error.start : error.end] == culprit
    assert words in f"{error.message} {error.hint}"


def test_any_arguments_give_a_value_or_an_error_with_a_position(tmp_path):
    samples = """null tostring(null) "" "a" "%s" "\\u0000" "é" 0 -1 2 0.5 1e300 1/0 -1/0 true [] [null] [[]] ["a",1] {}
        {a=null} toset([1]) tolist(null) tomap({a=[null]}) u s [u] {a=u} disks var.version "10.0.0.0/8" """
    chance = random.Random(3)
    for name in sorted(function_names() - {"bcrypt"}):
        function = find_function(name)
        least = len(function.parameters) if function else 1
        for _ in range(120):
            count = least + (0 if function and function.rest is None else chance.randrange(3))
            text = f"{name}({', '.join(chance.choices(samples.split(), k=count))})"
            try:
                value_of(text, locate=tmp_path.joinpath)
            except HclError as error:
                assert 0 <= error.start < error.end <= len(text), text


def repeated(step, times, seed='"ab"'):
    for _ in range(times):
        seed = f"[for v in [{seed}] : {step}][0]"
    return seed


@pytest.mark.parametrize(
    "text",
    [
        repeated('"${v}${v}${v}${v}"', 20),
        repeated("[v, v, v, v]", 20),
        repeated("[[[[[[[[[[v]]]]]]]]]]", 11),
        repeated('replace(v, "", v)', 8),
        repeated('replace(v, "/^/", "${v}${v}${v}")', 16),
        'format("%999999999s", "")',
        'formatlist("%9999999s", range(1000))',
        "setproduct(range(1000), range(1000), range(1000))",
        'jsondecode(replace(format("%100000s", ""), " ", "["))',
        'yamldecode(replace(format("%1000s", ""), " ", "["))',
        'yamldecode("a0: &a0 [1]\\n%{for i in range(60)}a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\\n%{endfor}")',
        'base64gunzip(base64gzip(format("%16777217s", "")))',
        'bcrypt("a", 31)',
    ],
    ids=lambda text: text[-40:],
)
def test_runaway_input_is_refused_and_try_does_not_hide_it(text):
    error = failure_of(f"try({text}, 0)")
    assert isinstance(error, LimitError)
    assert error.end > 0


def test_a_number_cannot_grow_without_end():
    assert "1000 digits" in failure_of(repeated("v * v", 20, "10")).message


def test_file_functions_go_where_the_scope_says(tmp_path):
    (tmp_path / "a.tftpl").write_text('${file("b.txt")}-${n}')
    (tmp_path / "b.txt").write_text("b")
    assert value_of('templatefile("a.tftpl", { n = 1 })', locate=tmp_path.joinpath) == "b-1"
    assert value_of('templatefile("a.tftpl", { n = u })', locate=tmp_path.joinpath) == Unknown(STRING)
    assert value_of('abspath("x/../b.txt")', locate=tmp_path.joinpath) == str(tmp_path / "b.txt")
    assert value_of('[file("b.txt"), fileexists("b.txt")]', locate=lambda _: None) == [Unknown(STRING), Unknown(BOOL)]


@pytest.mark.parametrize(
    ("content", "culprit", "words"),
    [
        (b"#!/bin/sh\necho ${HOME}", "{}", "line 2 of `t` uses `HOME`"),
        (b"\n\n${1 +}", '"t"', "line 3 of `t`"),
        (b"\n${upper([])}", '"t"', "line 2 of `t`"),
        (b"caf\xe9", '"t"', "not UTF-8"),
        (b'${templatefile("t", {})}', 'templatefile("t", {})', "at most 16 deep"),
    ],
)
def test_a_fault_in_a_template_is_placed_at_the_call(tmp_path, content, culprit, words):
    (tmp_path / "t").write_bytes(content)
    text = '[templatefile("t", {})]'
    error = failure_of(text, locate=tmp_path.joinpath)
    assert (text[error.start : error.end], words in error.message) == (culprit, True)


def test_a_pipe_or_a_huge_file_is_not_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with (tmp_path / "huge").open("wb") as stream:
        stream.truncate(MAX_TEXT + 1)
    assert "not a regular file" in failure_of('file("pipe")', locate=tmp_path.joinpath).message
    assert "larger than 16 MiB" in failure_of('file("huge")', locate=tmp_path.joinpath).message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('["v${var.version}", var.version + 1]', ["v1.0", 2]),
        ("[true || [][0], false && null]", [True, False]),
        ('templatestring("$${a}!", { a = 1 })', "1!"),
        ('convert({ a = "1" }, object({ a = number, b = optional(string, "x") }))', {"a": 1, "b": "x"}),
        ('base64gunzip(base64gzip("é"))', "é"),
        ('urldecode("a+b%2F%C3%A9")', "a b/é"),
        ('[cidrcontains("10.0.0.0/8", "10.1.2.3"), cidrcontains("10.0.0.0/8", "10.0.0.0/7")]', [True, False]),
    ],
)
def test_what_not_every_terraform_can_confirm(text, expected):
    assert value_of(text) == expected


def test_other_libraries_read_what_the_binary_functions_write():
    assert gzip.decompress(base64.b64decode(value_of('base64gzip("é")'))).decode() == "é"
    assert bcrypt.checkpw(b"word", value_of('bcrypt("word", 4)').encode())


@pytest.mark.parametrize(
    "layout", [serialization.PrivateFormat.TraditionalOpenSSL, serialization.PrivateFormat.OpenSSH]
)
def test_rsadecrypt(layout):
    key = rsa.generate_private_key(65537, 2048)
    names = {
        "key": key.private_bytes(serialization.Encoding.PEM, layout, serialization.NoEncryption()).decode(),
        "data": base64.b64encode(key.public_key().encrypt(b"word", padding.PKCS1v15())).decode(),
    }
    assert value_of("rsadecrypt(data, key)", names=names) == "word"
    assert "RSA private key" in failure_of("rsadecrypt(data, data)", names=names).message


def test_a_scope_can_add_a_function():
    functions = {"twice": Function(lambda text: text * 2, (STRING,), STRING)}
    assert value_of("[twice(1), twice(u)]", functions=functions) == ["11", Unknown(STRING)]


def test_every_function_of_terraform_is_there(tmp_path):
    signatures = json.loads(run_terraform(tmp_path, "metadata", "functions", "-json"))["function_signatures"]
    assert {name for name in signatures if "::" not in name} - function_names() == set()
    for family, names in FAMILIES.items():
        assert set(import_module(f"clusterwright.hcl.functions.{family}").FUNCTIONS) == set(names.split())
    assert [parameter_type("format", 0), parameter_type("format", 3), parameter_type("abs", 1)] == [STRING, ANY, None]


def test_a_family_is_loaded_only_when_it_is_used():
    program = (
        "import sys; from clusterwright.hcl import evaluate as e, parser as p;"
        "e.evaluate(p.parse_expression('merge({})'), e.Scope({})); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert {family for family in FAMILIES if f"clusterwright.hcl.functions.{family}" in loaded} == {"maps"}
    assert not loaded & {"yaml", "re2", "regex", "cryptography"}
