"""The `sandbox` commands that act on one VM."""

from collections.abc import Callable, Mapping
from typing import Any

import click

from clusterwright.diagnostics import UserError


def _ask(action: str, given: Mapping[str, str | None]) -> Any:
    import json
    from contextlib import closing
    from http.client import HTTPConnection
    from urllib.parse import urlencode

    from clusterwright.sandbox.control import Sandbox, default_directory

    contact = Sandbox(default_directory()).start()
    query = urlencode({name: value for name, value in given.items() if value}, errors="replace")
    with closing(HTTPConnection("127.0.0.1", contact.port, timeout=120)) as connection:
        connection.request("POST", f"/sandbox/{action}?{query}", headers={"Authorization": f"Bearer {contact.token}"})
        answer = json.load(connection.getresponse())
    if "error" not in answer:
        return answer
    message = answer["error"]["message"]
    hint = "`clusterwright sandbox list` shows the VMs; --zone and --project choose among namesakes"
    if "neither Spot" in message:
        hint = "`clusterwright sandbox kill` stops any VM"
    elif "not running" in message:
        hint = "`clusterwright sandbox restart` starts it"
    raise UserError(f"cannot {action.replace('console', 'read the console of')} {given['vm']}: {message}", hint)


def _command(action: str, summary: str, told: Callable[[Any], str]) -> click.Command:
    @click.command(action, help=summary)
    @click.argument("vm")
    @click.option("--zone", help="Its zone, if several VMs have the name.")
    @click.option("--project", help="Its project, if several VMs have the name.")
    def command(**given: str | None) -> None:
        click.echo(told(_ask(action, given)))

    return command


def _state(answer: Any) -> str:
    return f"{answer['name']} is {answer['state']}."


COMMANDS = (
    _command("preempt", "Preempt a Spot or preemptible VM. Its termination action stops or deletes it.", _state),
    _command("kill", "Stop a VM at once, as a failure of its host would. It stays stopped.", _state),
    _command("restart", "Start a stopped VM, or reset a running one.", _state),
    _command("console", "Print a VM's serial port.", lambda answer: answer["console"].rstrip("\n")),
)
