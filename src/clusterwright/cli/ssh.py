from pathlib import Path

from clusterwright.cli.options import readable_path
from clusterwright.cli.parser import Parser


def define(parser: Parser) -> None:
    parser.runs(_ssh, downloads=True)
    parser.takes_remote_command = True
    parser.add_argument("folder", type=readable_path)
    parser.add_argument("node", times="?")
    parser.add_argument(
        "--user", help="Log in as this user. The sandbox has `user`, who can sudo, and `visitor`, who cannot."
    )


def _ssh(folder: Path, node: str | None, user: str | None, remote_command: str, download: bool) -> int:
    """Log in to a deployment's VM, or run a command there.

    NODE is a VM's name or the end of it. The default is the login node, else the access point, else the controller,
    else the only VM. The words after -- are joined and run by a shell.
    """
    from clusterwright.api.logging_in import log_in

    return log_in(folder, node, user, remote_command, download)
