import os
from pathlib import Path

from clusterwright.cli.options import directory_path, file_path
from clusterwright.cli.parser import Parser


def define(parser: Parser) -> None:
    parser.runs(_write_hybrid)
    parser.add_argument("--config", type=file_path, times="1", metavar="FILE")
    parser.add_argument("--output-dir", type=directory_path, times="1", metavar="DIRECTORY")


def _write_hybrid(config: Path, output_dir: Path) -> None:
    """Write the files that a Slurm controller of your own needs to start cloud nodes.

    The hybrid module calls this with the cluster's cluster.json.
    """
    from clusterwright.diagnostics import UserError
    from clusterwright.gcp.client import ApiError, Client
    from clusterwright.node import google
    from clusterwright.node.slurm.hybrid import write_files
    from clusterwright.node.system import Failure

    client = Client(os.environ)

    def read(path: str) -> google.Json:
        try:
            return client.get("compute", path)
        except ApiError as error:
            raise google.Refusal(error.status, error.reason, error.message) from None

    try:
        write_files(config.read_bytes(), output_dir, read)
    except (Failure, OSError) as failure:
        raise UserError(str(failure)) from None
