import os

from clusterwright.cli.narrating import pace, say
from clusterwright.cli.options import add_timeout_option
from clusterwright.cli.parser import Parser


def define(parser: Parser) -> None:
    parser.runs(_import_data)
    parser.add_argument("service", choices=["lustre", "parallelstore"])
    parser.add_argument("instance")
    parser.add_argument("uri")
    parser.add_argument("--to", dest="path", default="/", help="Directory of the file system.")
    add_timeout_option(parser, 86400)


def _import_data(service: str, instance: str, uri: str, path: str, timeout: int) -> None:
    """Copy a bucket's objects into a parallel file system.

    INSTANCE is projects/PROJECT/locations/ZONE/instances/NAME. The managed-lustre and parallelstore modules call this.
    """
    from clusterwright.deploy.steps.data_import import import_data
    from clusterwright.gcp.client import Client

    say(f"importing {uri}")
    import_data(Client(os.environ), service, instance, uri, path, timeout, pace())
