from __future__ import annotations

from typing import TYPE_CHECKING

from clusterwright.cli import sandbox_faults, sandbox_vms
from clusterwright.cli.parser import Parser
from clusterwright.terminal import echo

if TYPE_CHECKING:
    from clusterwright.sandbox.control import Sandbox


def _sandbox() -> Sandbox:
    from clusterwright.sandbox.control import Sandbox, default_directory

    return Sandbox(default_directory())


def define(parser: Parser) -> None:
    parser.description = (
        "Inspect and control the local stand-in for Google Cloud.\n\n"
        "CLUSTERWRIGHT_SANDBOX names its directory. Each directory is a separate cloud."
    )
    sandbox_faults.define(parser.add_command("fault"))
    sandbox_vms.add_commands(parser)

    command = parser.add_command("list").runs(_list)
    command.add_switch("--json", dest="as_json", help="Print a JSON array.")

    command = parser.add_command("kubeconfig").runs(_kubeconfig)
    command.add_argument("cluster", times="?", default="")

    parser.add_command("stop").runs(_stop)
    parser.add_command("reset").runs(_reset)
    parser.add_command("env").runs(_env, downloads=True)


def _list(as_json: bool) -> None:
    """List what exists in the sandbox."""
    import json

    resources = _sandbox().resources()
    if as_json:
        echo(json.dumps(resources, indent=2))
    elif not resources:
        echo("The sandbox is empty.")
    else:
        rows = [("TYPE", "NAME", "LOCATION", "")]
        rows += [(r["type"], r["name"], r["location"], "preexisting" if r["preexisting"] else "") for r in resources]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            echo("  ".join(map(str.ljust, row, widths)).rstrip())


def _kubeconfig(cluster: str) -> None:
    """Print the file with which kubectl and Helm reach a GKE cluster of the sandbox.

    CLUSTER is its name or its id, and may be left out if there is only one.
    """
    from clusterwright.sandbox.kubernetes.kubeconfig import kubeconfig_of

    echo(kubeconfig_of(_sandbox(), cluster))


def _stop() -> None:
    """Stop the sandbox's process. What it holds is kept."""
    echo("Stopped the sandbox." if _sandbox().stop() else "The sandbox is not running.")


def _reset() -> None:
    """Stop the sandbox and delete everything in it."""
    _sandbox().reset()
    echo("The sandbox is empty.")


def _env(download: bool) -> None:
    """Start the sandbox, and print the variables that point Terraform at it.

    For plain Terraform in a sandbox folder: eval "$(clusterwright sandbox env)"
    """
    import shlex

    from clusterwright.tools.toolchain import sandbox_environment

    variables = sandbox_environment(download=download) | _sandbox().environment()
    for name, value in variables.items():
        echo(f"export {name}={shlex.quote(value)}")
