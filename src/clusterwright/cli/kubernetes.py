import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from clusterwright.cli.narrating import in_sandbox, pace, say
from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import UserError
from clusterwright.terminal import echo

if TYPE_CHECKING:
    from clusterwright.deploy.kubernetes.session import Session


def define(parser: Parser) -> None:
    parser.description = "Apply, list and delete the Kubernetes objects of a deployment."
    for name, run in (("reach", _reach), ("apply", _apply), ("delete", _delete)):
        _add_set_options(parser.add_command(name).runs(run))
    _add_cluster_option(parser.add_command("list").runs(_list))


def _add_cluster_option(parser: Parser) -> None:
    parser.add_argument("--cluster", times="1", help="As projects/PROJECT/locations/LOCATION/clusters/NAME.")


def _add_set_options(parser: Parser) -> None:
    _add_cluster_option(parser)
    parser.add_argument("--set", dest="set_id", times="1", help="The id of one module's objects.")
    parser.add_argument("--endpoint", default="", help="The address to use instead of the one that GKE reports.")
    parser.add_argument("--certificate", default="", help="The certificate to trust instead of GKE's, in base64.")


@contextmanager
def _session(cluster: str, endpoint: str = "", certificate: str = "") -> Iterator["Session"]:
    from clusterwright.deploy.kubernetes.session import Cluster, Session, connected

    with connected(Cluster(cluster, endpoint, certificate), os.environ) as api:
        yield Session(api, os.environ, in_sandbox(), pace(), say, echo)


def _reach(cluster: str, set_id: str, endpoint: str, certificate: str) -> None:
    """Exit with 1, and say why, unless the cluster answers. Modules call this first."""
    from clusterwright.deploy.kubernetes.inventory import Inventory

    say("connecting to Kubernetes")
    with _session(cluster, endpoint, certificate) as session:
        Inventory(session.api, set_id)


def _apply(cluster: str, set_id: str, endpoint: str, certificate: str) -> None:
    """Apply a module's objects, and delete those that it no longer has. Modules call this."""
    from clusterwright.deploy.kubernetes.applying import apply_set
    from clusterwright.deploy.kubernetes.packing import steps_in

    if (steps := steps_in(os.environ)) is None:
        raise UserError("only a module can give this command its objects", "run `clusterwright deploy`")
    say("connecting to Kubernetes")
    with _session(cluster, endpoint, certificate) as session:
        apply_set(session, set_id, steps)


def _delete(cluster: str, set_id: str, endpoint: str, certificate: str) -> None:
    """Delete a module's objects. Modules call this when they are destroyed."""
    from contextlib import suppress

    from clusterwright.deploy.kubernetes.inventory import Inventory
    from clusterwright.deploy.kubernetes.removing import remove_all_but
    from clusterwright.deploy.kubernetes.session import NoSuchClusterError

    say("connecting to Kubernetes")
    with suppress(NoSuchClusterError), _session(cluster, endpoint, certificate) as session:
        remove_all_but(session, Inventory(session.api, set_id), ())


def _list(cluster: str) -> None:
    """Print what modules have put into a cluster, and what the sandbox has only recorded."""
    from clusterwright.deploy.kubernetes.inventory import every_set
    from clusterwright.diagnostics import printable

    with _session(cluster) as session:
        for entries in every_set(session.api).values():
            for entry in entries:
                echo(printable(f"{entry}: {entry.state}"))
