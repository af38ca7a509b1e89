import pytest
from blueprints import blueprint, mirror

from clusterwright.cli.completing import offers
from clusterwright.cli.root import Root, dispatch
from clusterwright.diagnostics import Refused, UserError

MINE = """
variable "text" { default = "unset" }
variable "num" { default = 0 }
variable "words" { default = [] }
variable "own_id" { default = "" }
variable "size" {
  type     = number
  default  = 7
  nullable = false
  validation {
    condition     = var.size < 10
    error_message = "Too big."
  }
}
variable "disk" {
  description = "The boot disk."
  type        = object({ name = string, gb = optional(number, 50) })
  default     = null
}
variable "key" {
  default   = "default-hunter2"
  sensitive = true
}
output "echo" { value = "key=${var.key}" }
output "thing" {
  value     = "output-hunter2"
  sensitive = true
}
"""
WIRED = """
blueprint_name: plan
vars:
  deployment_name: site
  num: 3
  words: [a]
  base: x
  label: $(vars.base)-1
deployment_groups:
- group: one
  modules:
  - id: giver
    source: ./giver
  - id: taker
    source: ./mine
    use: [giver]
    settings:
      disk: {name: $(vars.label)}
      words: [b]
"""


@pytest.fixture(autouse=True)
def local_modules(project):
    project.write("mine/main.tf", MINE)
    project.write("mine/metadata.yaml", "ghpc: {inject_module_id: own_id}")
    project.write("giver/main.tf", 'output "text" { value = "given" }\noutput "words" { value = ["c"] }')
    project.write("b.yaml", WIRED)


def lines(said):
    return [" ".join(line.split()) for line in said.stdout.splitlines()]


def mine(module_id, settings):
    return mirror(module_id, settings).replace("./mirror", "./mine")


def test_each_input_has_its_value_and_origin(run):
    assert lines(run("explain", "b.yaml", "taker")) == [
        "taker: ./mine (group one, b.yaml:13)",
        'disk: {name: "x-1", gb: 50} # setting, b.yaml:17, from vars.label (variable, b.yaml:7)',
        'words: ["b"] # setting, b.yaml:18; overrides use of giver, b.yaml:15; overrides variable, b.yaml:5',
        'text: "given" # use of giver, b.yaml:15',
        "num: 3 # variable, b.yaml:4",
        'own_id: "taker" # the module\'s id, b.yaml:13',
        "size: 7 # default, ./mine/main.tf:7",
        "key: (sensitive) # default, ./mine/main.tf:20",
    ]


def test_the_whole_blueprint_leaves_defaults_out(run):
    said = lines(run("explain", "b.yaml"))
    assert said[:2] == ["vars", 'deployment_name: "site" # variable, b.yaml:3']
    assert said[-2:] == ['own_id: "taker" # the module\'s id, b.yaml:13', "and 2 defaults"]


def test_one_setting_is_followed_through_variables_and_overrides(project, run):
    project.write("site.yaml", "vars:\n  num: 4\n  base: y")
    flags = ["-d", "site.yaml", "--vars", "base=z"]
    assert run("explain", "b.yaml", "taker.disk", *flags).stdout.splitlines() == [
        "taker.disk:",
        '  name: "z-1"',
        "  gb: 50",
        "",
        "From: setting, b.yaml:17, from vars.label (variable, b.yaml:7)",
        '  vars.label: "z-1"  # variable, b.yaml:7',
        '    vars.base: "z"  # --vars; overrides deployment file, site.yaml:3; overrides variable, b.yaml:6',
        "",
        "The boot disk.",
    ]
    assert lines(run("explain", "b.yaml", "vars.num", *flags)) == [
        *["vars.num: 4", "", "From: deployment file, site.yaml:2", "Overrides: variable, b.yaml:4"]
    ]


def test_null_that_gives_the_default_and_what_only_terraform_knows(project, run):
    project.write("late/main.tf", 'resource "terraform_data" "it" {}\noutput "id" { value = terraform_data.it.id }')
    project.write("b.yaml", blueprint("- {id: late, source: ./late}\n" + mine("a", "size: null, text: $(late.id)")))
    said = lines(run("explain", "b.yaml", "a"))
    assert said[1:3] == [
        "size: 7 # setting, b.yaml:9, is null, which gives the default, ./mine/main.tf:7",
        "text: (known at deploy) # setting, b.yaml:9, from late.id",
    ]


@pytest.mark.parametrize(
    ("modules", "variables"),
    [
        (mine("a", "key: hunter2"), ""),
        (mine("a", ""), "key: hunter2"),
        (mine("a", "key: $(vars.outer), text: x-$(vars.inner)"), "inner: hunter2\nouter: $(upper(vars.inner))"),
        (mine("a", "key: hunter2") + mirror("b", "text: $(a.echo)") + mirror("c", "text: $(b.text)"), ""),
        (mine("a", "") + mirror("b", "text: $(a.echo)", "use: [a]"), ""),
        (mirror("a", "text: $(vars.x)"), 'x: $(sensitive("hunter2"))'),
        (mirror("a", "text: $(sensitive(vars.x))"), "x: hunter2"),
        (mirror("a", "text: run $(vars.db_password)"), "db_password: hunter2"),
        (mirror("a", "thing: [{api-key: $(vars.x)}]"), "x: hunter2"),
    ],
)
def test_secrets_are_hidden_wherever_they_go(project, run, modules, variables):
    project.write("b.yaml", blueprint(modules, variables=variables))
    subjects = [[], ["a"], ["a.text"], ["a.thing"], ["vars"], *[["b.text"]] * ("id: b" in modules)]
    said = "".join(run("explain", "b.yaml", *subject).output for subject in subjects)
    assert "hunter2" not in said.lower()
    assert "(sensitive)" in said
    assert 'deployment_name: "site"' in said


def test_what_only_stands_beside_a_secret_is_shown(project, run):
    project.write("b.yaml", blueprint(mirror("a", "thing: {token: x, at: $(vars.place)}"), variables="place: here"))
    assert 'place: "here"' in run("explain", "b.yaml").stdout


def test_a_value_that_is_refused_is_still_explained(project, run, capsys):
    project.write("b.yaml", blueprint(mine("a", "size: $(vars.n)"), variables="n: 12"))
    with pytest.raises(UserError, match="has 1 error"):
        dispatch(["explain", "b.yaml", "a.size"])
    assert capsys.readouterr().out.startswith("a.size: 12\n")


def test_nothing_is_shown_if_secrets_cannot_be_told(project, run):
    project.write("b.yaml", blueprint(mine("a", "kye: $(vars.x)"), variables="x: hunter2"))
    with pytest.raises(Refused, match="no setting `kye`"):
        run("explain", "b.yaml")


def test_control_characters_are_shown_as_text(project, run):
    project.write("b.yaml", blueprint(mirror("a", r'thing: {"\e[1m": "one\e[2J\ntwo"}')))
    assert lines(run("explain", "b.yaml", "a.thing"))[1:4] == [r"\x1b[1m: |", r"one\x1b[2J", "two"]


@pytest.mark.parametrize(
    ("subject", "hint"),
    [
        ("takr", "`taker`?"),
        ("var.num", "`vars`?"),
        ("size", "`taker.size`?"),
        ("nothing-like-it", "`giver` and `taker`"),
        ("taker.szie", "`size`?"),
        ("taker.disk.gb", "ask for `disk`"),
        ("vars.lable", "`label`?"),
    ],
)
def test_a_wrong_name_gets_the_nearest(run, subject, hint):
    with pytest.raises(UserError) as refusal:
        run("explain", "b.yaml", subject)
    assert hint in refusal.value.hint


@pytest.mark.parametrize(
    ("words", "typed", "offered"),
    [
        ("explain b.yaml", "", ["giver", "taker", "vars"]),
        ("explain b.yaml", "taker.s", ["taker.size"]),
        ("explain b.yaml", "vars.b", ["vars.base"]),
        ("explain gone.yaml", "", []),
        ("init", "slurm", ["slurm", "slurm-gpu"]),
        ("check --format", "g", ["github"]),
    ],
)
def test_the_shell_completes_arguments(run, words, typed, offered):
    assert [offer.word for offer in offers(Root(), words.split(), typed)] == offered
