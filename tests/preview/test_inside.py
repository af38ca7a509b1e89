"""What modules' own code refuses is reported at the text to edit."""

import pytest
from blueprints import blueprint, marked, mirror

SHELF = """
variable "size" {
  type    = number
  default = 2
  validation {
    condition     = var.size <= 10
    error_message = "A shelf holds at most 10, not ${var.size}."
  }
}
variable "spare" {
  type    = number
  default = 0
}
variable "boxes" {
  type    = list(object({ label = string, weight = optional(number, 1) }))
  default = []
  validation {
    condition     = alltrue([for box in var.boxes : box.weight > 0])
    error_message = "Each weight must be above 0."
  }
}
variable "colour" {
  type    = string
  default = "red"
}
locals {
  code = { red = 1, blue = 2 }[var.colour]
}
resource "terraform_data" "shelf" {
  input = local.code
  lifecycle {
    precondition {
      condition     = var.spare < var.size
      error_message = "spare must be below the size."
    }
  }
}
check "room" {
  assert {
    condition     = var.spare != 1
    error_message = "One spare is of no use."
  }
}
output "summary" {
  value = { size = var.size, id = terraform_data.shelf.id }
}
"""


def shelf(settings="", more="", module_id="shelf"):
    return f"- {{id: {module_id}, source: ./shelf, settings: {{{settings}}}, {more}}}\n"


@pytest.fixture
def project(project):
    project.write("shelf/main.tf", SHELF)
    return project


@pytest.mark.parametrize(
    ("settings", "code", "severity", "text", "words"),
    [
        ("size: 11", "validation", "error", "11", "at most 10, not 11"),
        ("size: '12'", "validation", "error", "'12'", "not 12"),
        ("size: many", "type", "error", "many", "number"),
        ("boxes: [{label: a}, {label: b, weight: 0}]", "validation", "error", "0", "above 0"),
        ("boxes: [{label: a}, {label: b, weight: heavy}]", "type", "error", "heavy", "boxes[1].weight"),
        ("boxes: [{label: a, wieght: 2}]", "unknown-attribute", "error", "wieght", "`weight`"),
        ("boxes: [{lable: a}]", "unknown-attribute", "error", "lable", "`label`"),
        ("boxes: [{label: a, owner: me}]", "unknown-attribute", "warning", "owner", "no effect"),
        ("size: 3, spare: 4", "precondition", "error", "4", "below the size"),
        ("spare: 1", "assertion", "warning", "1", "of no use"),
        ("colour: green", "evaluation", "error", "green", "cannot work out"),
    ],
)
def test_a_mistake_is_reported_once_at_its_text(project, settings, code, severity, text, words):
    (found,) = project.problems(blueprint(shelf(settings)))
    assert (found.code, found.severity, marked(found)) == (code, severity, text)
    assert words in found.message + found.hint


def test_a_value_beside_a_reference_is_checked(project):
    modules = shelf(module_id="first") + shelf("boxes: [{label: $(first.summary.id), weight: -3}]")
    (found,) = project.problems(blueprint(modules))
    assert (found.code, marked(found)) == ("validation", "-3")


def test_what_is_known_only_after_apply_passes(project):
    modules = shelf(module_id="first") + shelf("size: $(first.summary.id), spare: 50")
    assert project.problems(blueprint(modules)) == []


def test_an_output_has_the_shape_that_its_code_gives_it(project):
    (found,) = project.problems(blueprint(shelf(module_id="first") + shelf("size: $(first.summary.sise)")))
    assert found.code == "expression"
    assert "sise" in marked(found)


def test_a_value_is_followed_through_variables(project):
    text = blueprint(shelf("size: $(vars.sizes.big)"), variables="sizes: {big: $(vars.most)}\nmost: 40")
    (found,) = project.problems(text)
    assert (found.code, marked(found)) == ("validation", "40")


@pytest.mark.parametrize("group", [0, 1])
def test_a_value_is_followed_through_use(project, group):
    project.write("sizer/main.tf", 'variable "n" {}\noutput "size" {\n  value = var.n\n}\n')
    groups = ["- {id: sizer, source: ./sizer, settings: {n: 40}}\n", ""]
    groups[group] += shelf(more="use: [sizer]")
    (found,) = project.problems(blueprint(*filter(None, groups)))
    assert (found.code, marked(found)) == ("validation", "40")


def test_a_value_from_the_command_line_or_a_deployment_file_is_shown_there(project):
    text = blueprint(shelf(), variables="size: 3")
    (found,) = project.problems(text, variables=["size=40"])
    assert ("--vars" in found.span.document.name, marked(found)) == (True, "40")
    (found,) = project.problems(text, deployment_file=project.write("site.yaml", "vars:\n  size: 41\n"))
    assert (found.span.document.name.endswith("site.yaml"), found.span.line, marked(found)) == (True, 2, "41")


def test_a_value_is_followed_into_the_modules_that_a_module_calls(project):
    code = 'variable "rows" {}\nmodule "each" {\n  for_each = var.rows\n  source = "../shelf"\n  size = each.value\n}\n'
    project.write("rack/main.tf", code)
    (found,) = project.problems(blueprint("- {id: rack, source: ./rack, settings: {rows: {a: 3, b: 30, c: 4}}}"))
    assert (found.code, marked(found)) == ("validation", "30")


def test_a_resource_that_is_not_made_has_no_precondition(project):
    project.write("shelf/main.tf", SHELF.partition("output")[0].replace("  input =", "  count = 0\n  input ="))
    assert project.problems(blueprint(shelf("spare: 9"))) == []


@pytest.mark.parametrize(
    ("code", "hint"),
    [
        ('output "x" {\n  value = var.txet\n}\n', "`var.text`"),
        ('output "x" {\n  value = lenght(var.text)\n}\n', "`length`"),
        ('module "x" {\n  sise   = 3\n  source = "../shelf"\n}\n', "`size`"),
    ],
)
def test_a_mistake_in_ones_own_module_is_shown_in_its_file(project, code, hint):
    project.write("mirror/more.tf", code)
    (found,) = project.problems(blueprint(mirror("a") + mirror("b")))
    assert (found.code, found.span.document.name.endswith("more.tf"), found.span.line) == ("module-code", True, 2)
    assert hint in found.hint


@pytest.mark.parametrize(
    ("code", "members"),
    [
        ("locals {\n  a = [local.a]\n}", ["local.a"]),
        ("locals {\n  a = true ? 1 : local.b\n  b = local.a\n}", ["local.a", "local.b"]),
        (
            'locals {\n  n = length(terraform_data.x)\n}\nresource "terraform_data" "x" { count = local.n }',
            ["local.n", "terraform_data.x"],
        ),
        ('resource "box" "x" {\n  depends_on = [box.y]\n}\nresource "box" "y" { lid = box.x.id }', ["box.x", "box.y"]),
    ],
)
def test_what_waits_for_itself_in_ones_own_module_is_shown(project, code, members):
    project.write("mirror/more.tf", code)
    (found,) = project.problems(blueprint(mirror("a") + mirror("b")))
    assert (found.code, found.span.line) == ("module-code", 2)
    assert found.message.endswith(" -> ".join(f"`{name}`" for name in [*members, members[0]]))


def test_a_long_cycle_is_named_in_part(project):
    project.write("mirror/more.tf", "\n".join(f"locals {{ a{n} = local.a{(n + 1) % 50} }}" for n in range(50)))
    (found,) = project.problems(blueprint(mirror("a")))
    assert "-> ... ->" in found.message and found.message.count("local.") == 7


def test_an_edit_of_ones_own_module_is_seen_at_once(project):
    text = blueprint(shelf("size: 11"))
    assert [found.code for found in project.problems(text)] == ["validation"]
    project.write("shelf/main.tf", SHELF.replace("<= 10", "<= 20"))
    assert project.problems(text) == []


def test_resources_are_listed_with_their_copies_and_origins(project):
    code = (
        'variable "n" {}\nvariable "name" {}\nresource "box" "b" {\n  count = var.n\n  lid {\n    text = var.name\n}\n}'
    )
    project.write("boxes/main.tf", code)
    preview = project.preview(blueprint("- {id: boxes, source: ./boxes, settings: {n: 500, name: tools}}"))
    boxes = list(preview.resources("box"))
    assert sum(box.stands_for for box in boxes) == 500
    assert {(box("lid", 0, "text").text, marked(box("lid", 0, "text"))) for box in boxes} == {("tools", "tools")}
    assert preview.sees_all("box")


def test_resources_whose_count_is_unknown_are_not_taken_for_absent(project):
    project.write("boxes/main.tf", 'variable "n" {}\nresource "box" "b" {\n  count = var.n\n}')
    preview = project.preview(blueprint(shelf(), "- {id: boxes, source: ./boxes, settings: {n: $(shelf.summary.id)}}"))
    assert (list(preview.resources("box")), preview.sees_all("box"), preview.sees_all("crate")) == ([], False, True)


@pytest.mark.parametrize(
    ("module", "code", "text"),
    [
        (shelf("sise: 5, spare: 4"), "unknown-setting", "sise"),
        (shelf("spare: 4", "use: [sizre]"), "unknown-module", "sizre"),
    ],
)
def test_an_input_that_a_mistake_left_at_its_default_causes_no_second_error(project, module, code, text):
    project.write("sizer/main.tf", 'output "size" {\n  value = 5\n}\n')
    (found,) = project.problems(blueprint("- {id: sizer, source: ./sizer}\n" + module))
    assert (found.code, marked(found)) == (code, text)


def test_a_rule_over_two_inputs_blames_the_setting_before_the_shared_variable(project):
    project.write("shelf/main.tf", SHELF.replace("<= 10", "<= 10 - var.spare"))
    (found,) = project.problems(blueprint(shelf("spare: 4"), variables="size: 8"))
    assert [marked(each) for each in (found, found.related[0])] == ["4", "8"]


def test_a_wrong_use_is_named_beside_the_error_that_it_causes(project):
    project.write("needy/main.tf", 'variable "size" {}\n')
    modules = mirror("network") + "- {id: a, source: ./needy, use: [network]}\n" + shelf(more="use: [netwrok]")
    errors = [found for found in project.problems(blueprint(modules)) if found.severity == "error"]
    assert [(marked(found), marked(found.related[0])) for found in errors] == [("a", "network"), ("netwrok", "network")]
    assert [found.related[0].span.line - found.span.line for found in errors] == [0, -2]


def test_a_rule_about_use_is_shown_at_use(project):
    project.write("sizer/main.tf", 'variable "n" {}\noutput "size" {\n  value = var.n\n}\n')
    project.write("shelf/main.tf", SHELF.replace("A shelf holds at most 10", "Take the big one out of `use`"))
    (found,) = project.problems(blueprint("- {id: a, source: ./sizer, settings: {n: 40}}\n" + shelf(more="use: [a]")))
    assert [marked(each) for each in (found, found.related[0])] == ["a", "40"]


def test_several_settings_that_are_like_none_cast_doubt_on_the_source(project):
    errors = project.problems(blueprint(shelf("machine_type: big, node_count: 2")))
    assert [marked(found.related[0]) for found in errors] == ["./shelf", "./shelf"]


@pytest.mark.parametrize("name", ["notes", "metadata.yaml", "facts.hcl"])
@pytest.mark.parametrize("target", ["nowhere", "main.tf/below", None])
def test_a_link_that_leads_nowhere_is_no_part_of_a_module(project, name, target):
    (project.path / "mirror" / name).symlink_to(target or name)
    text = blueprint("- {id: a, source: ./mirror, settings: {text: hello}}\n")
    assert project.create(text) == []
    assert project.preview(text).output("a", "text").value == "hello"
