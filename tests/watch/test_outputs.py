import json

from blueprints import blueprint, mirror

MODULES = mirror(
    "a", 'text: hunter2, num: 1.5, words: ["x\\e[2J"]', "outputs: [num, words, {name: text, sensitive: true}]"
)


def test_outputs_and_status_of_a_state_that_only_terraform_can_find(project, workspace):
    backend = f"terraform_backend_defaults: {{type: local, configuration: {{path: {project.path}/far.tfstate}}}}"
    project.create(blueprint(MODULES, top=f"terraform_providers: {{}}\n{backend}"))
    assert "the state of one is unknown" in workspace.run("outputs", "site", status=1).stderr
    workspace.run("deploy", "site", "--auto-approve")
    assert workspace.run("outputs", "site").stdout == 'num_a = 1.5\ntext_a = (sensitive)\nwords_a = ["x\\u001b[2J"]\n'
    values = {
        each["name"]: each["value"] for each in json.loads(workspace.run("outputs", "site", "--json").stdout)["outputs"]
    }
    assert values == {"num_a": 1.5, "text_a": None, "words_a": ["x\x1b[2J"]}
    assert "hunter2" not in workspace.run("outputs", "site", "text_a", status=1).stderr
    assert workspace.run("outputs", "site", "text_a", "--show-sensitive").stdout == "hunter2\n"
    status = json.loads(workspace.run("status", "site", "--json").stdout)
    assert (status["deployed"], status["unknown"], len(status["modules"][0]["resources"])) == (True, {}, 1)
