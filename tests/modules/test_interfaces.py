"""Local and built-in sources, and what is read from a module's files."""

import json

import pytest

from clusterwright.modules.module import Input, Metadata, Output, Rule

VARIABLES = """\
variable "size" {
  description = <<-EOT
    Taille en Gio,
    é.
  EOT
  type = object({ gb = optional(number, 10) }) # note
  default = null
}
variable name {}
output "key" {
  description = "a ${"b"}"
  value       = 1
  sensitive   = true
}
"""
METADATA = """\
spec: {requirements: {services: [a.googleapis.com]}}
ghpc: {inject_module_id: name, has_to_be_used: true, deprecation_date: 2030-01-31, validators: [{validator: x}]}
other: ignored
"""


@pytest.mark.parametrize("saved", [lambda text: text, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_local_module(write, find, saved):
    write({"my mödule/main.tf": saved(VARIABLES), "my mödule/metadata.yaml": saved(METADATA)})
    write({f"my mödule/{name}": "not HCL {" for name in (".#main.tf", "main.tf~", "examples/main.tf")})
    interface = find("./my mödule/").interface
    assert interface.inputs == {
        "size": Input("object({ gb = optional(number, 10) })", False, "Taille en Gio,\né.", "null"),
        "name": Input("any", True),
    }
    assert interface.outputs == {"key": Output("a b", sensitive=True)}
    assert interface.metadata == Metadata(
        ("a.googleapis.com",), "name", True, "2030-01-31", rules=(Rule("x", {}, "", "", 2, 97),)
    )


def test_json_files_and_overrides(write, find):
    declared = {"variable": {"a": {"type": "list(string)", "//": "note"}}, "output": [{"o": {"description": "d"}}]}
    write({"m/main.tf.json": json.dumps(declared), "m/a_override.tf": 'variable "a" { default = [] }'})
    interface = find("./m").interface
    assert (interface.inputs, interface.outputs) == ({"a": Input("list(string)", False, "", "[]")}, {"o": Output("d")})


def test_a_packer_module(write, find, refusal):
    write({"m/a.pkr.hcl": 'variable "a" { default = env("A") }\nvariables { b = 1 }\nvariable "c" {}\nbuild {}'})
    assert {name: found.required for name, found in find("./m").interface.inputs.items()} == {
        "a": False,
        "b": False,
        "c": True,
    }
    assert "set `kind: packer`" in refusal("./m", "terraform")


def test_providers_are_gathered_through_relative_calls(write, find):
    write(
        {
            "m/main.tf": 'module "a" { source = "../shared" }\nresource "google_x" "x" { provider = google-beta.eu }',
            "shared/main.tf": 'module "b" { source = "./inner" }',
            "shared/inner/main.tf": 'module "up" { source = "../" }\ndata "random_x" "x" {}',
        }
    )
    interface = find("./m").interface
    assert interface.providers == {"google-beta", "random"}
    assert interface.local_calls == ("../shared", "../shared/inner")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.tf", 'variable "a" {\n  type = strng\n}', "./m/a.tf:2:10: the type of variable `a` is invalid"),
        ("a.tf", '\nvariable "a" {', "./m/a.tf:2:15"),
        ("a.tf", b"# caf\xe9", "./m/a.tf:1:6: the file is not UTF-8"),
        ("a.tf", "# a".encode("utf-16"), "not UTF-8"),
        ("a.tf", 'variable "x" {}', "already declared"),
        ("a.tf", "variable {}", "takes 1 label"),
        ("a.tf", 'output "o" { description = var.x }', "must be a constant"),
        ("a.tf", 'module "a" { source = "./gone" }', "does not exist"),
        ("a.tf.json", '{"variable": 1}', "must be a JSON object"),
        ("a.tf.json", "{\n,", "./m/a.tf.json:2:1"),
        ("a.tf.json", "[" * 100_000, "nested too deeply"),
        ("a.tf.json", '{"variable": {"a": {"default": ' + "[" * 300 + "]" * 300 + "}}}", "nested too deeply"),
        ("a.tf.json", '{"variable": {"a": {"default": 1e999999999}}}', "1000 digits"),
        ("a.tf.json", '{"variable": {"a": {"default": ' + "9" * 5000 + "}}}", "1000 digits"),
        ("metadata.yaml", "ghpc:\n  has_to_be_used: maybe", "metadata.yaml:2:19: `ghpc.has_to_be_used` must be true"),
        ("metadata.yaml", "a: [", "metadata.yaml:1:5"),
        ("metadata.yaml", "[" * 5000, "nested more than 64 deep"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_fault_in_a_module_is_named(write, refusal, name, content, words):
    write({"m/main.tf": 'variable "x" {}', f"m/{name}": content})
    assert words in refusal("./m")


def test_a_built_in_answers_under_each_prefix(find, write):
    module = find("modules/network/vpc")
    assert find("community/modules/network/vpc/") == module
    assert "built-in module `modules/network/vpc` is used" in find("./modules/network/vpc").warning
    write({"modules/network/vpc/main.tf": ""})
    assert (find("./modules/network/vpc").origin, find("modules/network/vpc")) == ("local", module)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("modules/network/vcp", "did you mean `modules/network/vpc`?"),
        ("modules/compute/vpc", "did you mean `modules/network/vpc`?"),
        ("vpc", "did you mean `modules/network/vpc`?"),
        ("modules/internal/name", "no built-in module"),
        ("community/modules/scripts/spack-install", "`modules/scripts/spack-setup`"),
        ("mine", "write `./mine`"),
        ("./mien", "did you mean `./mine`?"),
        ("./mine/main.tf", "is a file"),
        ("./elsewhere", "relative to the working directory"),
        ("~/mine", "not expanded"),
        ("./" + "a" * 300, "a" * 300),  # too long for a file name, which Python 3.14 takes as missing
        (" ", "empty"),
    ],
    ids=lambda value: value[:30],
)
def test_a_source_that_names_no_module(write, refusal, source, words):
    write({"mine/main.tf": ""})
    assert words in refusal(source)
