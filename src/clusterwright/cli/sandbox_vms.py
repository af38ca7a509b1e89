"""The `sandbox` commands that act on one VM."""

from functools import partial

from clusterwright.cli.parser import Parser
from clusterwright.terminal import echo

_ACTIONS = {
    "preempt": "Preempt a Spot or preemptible VM. Its termination action stops or deletes it.",
    "kill": "Stop a VM at once, as a failure of its host would. It stays stopped.",
    "restart": "Start a stopped VM, or reset a running one.",
    "console": "Print a VM's serial port.",
}


def add_commands(sandbox: Parser) -> None:
    for action, description in _ACTIONS.items():
        parser = sandbox.add_command(action).runs(partial(_ask, action))
        parser.description = description
        parser.add_argument("vm")
        parser.add_argument("--zone", help="Its zone, if several VMs have the name.")
        parser.add_argument("--project", help="Its project, if several VMs have the name.")


def _ask(action: str, **given: str | None) -> None:
    from clusterwright.sandbox.control import default_directory
    from clusterwright.sandbox.vm_requests import ask_about_vm

    answer = ask_about_vm(default_directory(), action, given)
    echo(answer["console"].rstrip("\n") if action == "console" else f"{answer['name']} is {answer['state']}.")
