from pathlib import Path

from clusterwright import api
from clusterwright.cli.options import readable_path
from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import UserError, printable
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.runs(_submit, downloads=True)
    parser.add_argument("folder", type=readable_path)
    parser.add_argument("module", times="?")
    parser.add_argument(
        "--job-id", metavar="NAME", help="Name of the job. By default the module's job_id and the time."
    )
    parser.add_switch("--wait", help="Follow the job to its end, and exit 1 unless it succeeds.")


def _submit(folder: Path, module: str | None, job_id: str | None, wait: bool, download: bool) -> None:
    """Submit a deployed Cloud Batch job, and print its name.

    MODULE is the id of a batch-job-template, and is needed only if there are several.
    """
    seen: list[api.Job] = []

    def show(job: api.Job) -> None:
        if not seen:
            echo(job.name)
        for event in job.events[len(seen[-1].events) if seen else 0 :]:
            echo(f"  {printable(event)}", err=True)
        if not seen or job.state != seen[-1].state:
            echo(f"The job's state is {printable(job.state)}.", err=True)
        seen.append(job)

    try:
        job = api.submit(folder, module, job_id=job_id, wait=wait, on_change=show, download=download)
    except KeyboardInterrupt:
        if seen:
            raise UserError("stopped waiting; the job goes on") from None
        raise
    if wait and job.state != "SUCCEEDED":
        raise UserError(f"the job ended as {job.state}", "its tasks' output is where the module's log_policy puts it")
