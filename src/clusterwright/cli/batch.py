import os
import re
from pathlib import Path
from uuid import UUID

from clusterwright.cli.narrating import pace, say
from clusterwright.cli.options import readable_path
from clusterwright.cli.output import print_warning
from clusterwright.cli.parameter import BadValue
from clusterwright.cli.parser import Parser


def _parent(text: str) -> str:
    if not re.fullmatch(r"projects/[\w.:-]+/locations/[\w-]+", text, re.ASCII):
        raise BadValue(f"`{text}` is not projects/PROJECT/locations/REGION")
    return text


def _add_job_options(parser: Parser) -> None:
    parser.add_argument("--parent", type=_parent, times="1", metavar="PATH", help="Project and region.")
    parser.add_argument("--identity", type=UUID, times="1", metavar="UUID", help="The label of the module's jobs.")


def define(parser: Parser) -> None:
    parser.description = "Steps that the Batch modules run during a deploy or destroy."

    command = parser.add_command("start").runs(_start)
    command.add_argument("file", type=readable_path)
    _add_job_options(command)
    command.add_argument("--job-id", times="1", help="Name of the job.")

    command = parser.add_command("clean-up").runs(_clean_up)
    _add_job_options(command)


def _start(file: Path, parent: str, identity: UUID, job_id: str) -> None:
    """Submit the job in a YAML or JSON file, unless one of that name exists."""
    from clusterwright.deploy.steps.batch_files import start_job_in
    from clusterwright.gcp.client import Client

    start_job_in(file, Client(os.environ), parent, job_id, str(identity), say)


def _clean_up(parent: str, identity: UUID) -> None:
    """Delete a module's jobs, running or ended, and wait until their VMs are gone."""
    from clusterwright.deploy.steps.batch_jobs import delete_jobs
    from clusterwright.gcp.client import ApiError, Client

    try:
        delete_jobs(Client(os.environ), parent, str(identity), pace(), say)
    except ApiError as error:
        # Without the API there is no job, and the deployment must still be removable.
        if error.cause != "SERVICE_DISABLED":
            raise
        print_warning("the Batch API is not enabled, so there is no job to delete")
