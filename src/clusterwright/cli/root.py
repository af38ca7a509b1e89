"""Finds a command, and turns failures into messages and exit codes."""

import importlib
import os
import sys
from collections.abc import Sequence

from clusterwright import __version__
from clusterwright.cli.output import print_diagnostics, print_error
from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import Refused, UserError, os_error_words
from clusterwright.terminal import echo

# Each has `define` in the file of its name, imported only when it is asked for. One with no summary is not listed.
COMMANDS = {
    "init": "Write a commented blueprint to start from.",
    "check": "Find the mistakes in blueprints, and write nothing.",
    "cost": "Show what a blueprint costs at list prices.",
    "explain": "Show each value in a blueprint, and where it came from.",
    "graph": "Draw a blueprint.",
    "schema": "Print a JSON Schema of blueprints, for editors.",
    "create": "Check a blueprint and write its deployment folder.",
    "expand": "Write a blueprint out with every input filled in.",
    "deploy": "Check the project and deploy a folder.",
    "plan": "Show what deploying would change.",
    "replace": "Apply the pending update of a module's instance group.",
    "destroy": "Remove what a folder deployed.",
    "status": "Show a deployment's resources, VMs and nodes.",
    "logs": "Show startup logs, also of Slurm nodes that are gone.",
    "outputs": "Show a deployment's outputs.",
    "ssh": "Log in to a deployment's VM, or run a command there.",
    "submit": "Submit a deployed Cloud Batch job.",
    "export-outputs": "Save a deployed group's outputs for later groups.",
    "import-inputs": "Give a group the outputs that earlier groups exported.",
    "modules": "List the built-in modules, or describe any module.",
    "sandbox": "Inspect and control the local stand-in for Google Cloud.",
    "tools": "Fetch Terraform, Packer and providers ahead of time.",
    "completion": "Print the script that completes commands in a shell.",
    "help": "Show a command's help.",
    "telemetry": "",
    "wait-for-boot": "Wait until VMs have run their startup scripts.",
    "wait-for-pool": "Wait until an HTCondor VM is in its pool.",
    "import-data": "Copy a bucket's objects into a parallel file system.",
    "slurm": "Steps that the Slurm modules run.",
    "batch": "Steps that the Batch modules run.",
    "kubernetes": "Apply, list and delete a module's Kubernetes objects.",
}


def _command_parser(name: str) -> Parser:
    parser = Parser(f"clusterwright {name}")
    importlib.import_module(f"clusterwright.cli.{name.replace('-', '_')}").define(parser)
    return parser


class Root(Parser):
    def __init__(self) -> None:
        super().__init__("clusterwright")
        self.description = "Build HPC and AI clusters on Google Cloud from a YAML blueprint."
        self.add_switch("-v", "--version", help="Show the version and exit.")

    def summaries(self) -> dict[str, str]:
        return {name: summary for name, summary in COMMANDS.items() if summary}

    def command(self, name: str) -> Parser:
        if name in ("cluster", "job"):
            raise UserError(f"Cluster Toolkit's `{name}` command is not offered", "use kubectl or gcloud")
        return _command_parser(name) if name in COMMANDS else super().command(name)


def dispatch(arguments: Sequence[str]) -> int:
    """Gives the exit code, or raises what the command raises."""
    rest, download = list(arguments), True
    parser = _command_parser(rest.pop(0)) if rest and rest[0] in COMMANDS else Root()
    while True:
        words = parser.sort(rest)
        if words.switch_on("--no-color"):
            os.environ["NO_COLOR"] = "1"  # the convention that rich, our own output and child processes share
        parser.refuse_wrong_flags(words)
        if words.switch_on("-h", "--help"):
            _print_help(parser)
            return 0
        if words.switch_on("-v", "--version"):
            echo(f"clusterwright {__version__}")
            return 0
        values = parser.values(words)
        del values["no_color"], values["help"]
        if (allowed := values.pop("download_dependencies")) is not None:
            download = allowed
        if parser.run:
            return parser.run(**values, **({"download": download} if parser.downloads else {})) or 0
        if not words.positionals:
            _print_help(parser, err=True)
            return 1
        name, *rest = words.positionals
        parser = parser.command(name)


def _print_help(parser: Parser, err: bool = False) -> None:
    from clusterwright.cli.help_text import help_text

    echo(help_text(parser), err=err)


def run(arguments: Sequence[str]) -> int:
    """Gives the exit code."""
    try:
        if sys.platform == "win32":
            raise UserError("Clusterwright does not run on Windows itself", "install it in WSL 2: `wsl --install`")
        if request := os.environ.get("_CLUSTERWRIGHT_COMPLETE"):
            from clusterwright.cli.completing import answer_shell

            answer_shell(Root(), request)
            return 0
        return dispatch(arguments)
    except (KeyboardInterrupt, EOFError):
        echo(err=True)  # ends the line that has the ^C or the question
        print_error("stopped")
    except Refused as refusal:
        print_diagnostics(refusal.diagnostics)
    except UserError as error:
        print_error(error.message, error.hint)
    except BrokenPipeError:  # the reader has had enough; Python's last flush must not complain of it
        for descriptor in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    except OSError as error:
        print_error(os_error_words(error))
    except Exception:
        import traceback

        traceback.print_exc()
        return 2
    return 1
