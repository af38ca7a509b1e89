from contextlib import suppress
from pathlib import Path

from clusterwright import api
from clusterwright.cli.options import WholeNumber, readable_path
from clusterwright.cli.parser import Parser
from clusterwright.terminal import echo

_LINES_OF_EACH = 20


def define(parser: Parser) -> None:
    parser.runs(_logs, downloads=True)
    parser.add_argument("folder", type=readable_path)
    parser.add_argument("node", times="?")
    parser.add_switch("-f", "--follow", help="Go on printing new lines, also of new VMs, until Ctrl-C.")
    parser.add_argument(
        "-n", "--tail", type=WholeNumber(0), help="Only each log's last lines. Without NODE the default is 20."
    )
    parser.add_switch("--serial", help="Show the whole serial port, with the kernel's and other services' lines.")
    parser.add_switch("--json", dest="in_json", help="Print one JSON object; with -f, one a line.")


def _logs(
    folder: Path, node: str | None, follow: bool, tail: int | None, serial: bool, in_json: bool, download: bool
) -> int:
    """Show startup logs, also of Slurm nodes that are gone.

    NODE is a VM's name, the end of it, or a Slurm role.
    """
    from clusterwright.watch.text import as_json

    tail = _LINES_OF_EACH if tail is None and not node else tail
    if follow:
        with suppress(KeyboardInterrupt):
            for log in api.follow_logs(folder, node, tail=tail, serial=serial, download=download):
                if in_json:
                    echo(as_json(log))
                else:
                    _print(log, with_name=log.node != node)
        return 0
    logs = api.logs(folder, node, tail=tail, serial=serial, download=download)
    if in_json:
        echo(as_json({"version": 1, "logs": logs}, indent=2))
    else:
        several = not node or len({log.node for log in logs if log.node}) > 1
        for log in logs:
            _print(log, several)
    return int(bool(logs) and all(log.unknown for log in logs))


def _print(log: "api.Log", with_name: bool) -> None:
    from clusterwright.watch.text import log_lines, log_note

    if log.note:
        echo(log_note(log), err=True)
    if log.lines:
        echo("\n".join(log_lines(log, with_name)))
