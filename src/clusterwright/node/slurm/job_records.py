"""Copies finished jobs from Slurm's accounting to BigQuery, each run of a job once."""

from __future__ import annotations

import json
import re
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress

from ..google import Api, Json, Refusal
from ..system import Failure, log, put, run
from .site import Site

# Column, sacct's field, and type.
_COLUMNS = (
    ("job_db_uuid", "DBIndex", "STRING"),
    ("job_id_raw", "JobIDRaw", "INTEGER"),
    ("job_id", "JobID", "STRING"),
    ("state", "State", "STRING"),
    ("job_name", "JobName", "STRING"),
    ("partition", "Partition", "STRING"),
    ("submit_time", "Submit", "TIMESTAMP"),
    ("start_time", "Start", "TIMESTAMP"),
    ("end_time", "End", "TIMESTAMP"),
    ("elapsed_raw", "ElapsedRaw", "INTEGER"),
    ("timelimit_raw", "TimelimitRaw", "INTEGER"),
    ("num_tasks", "NTasks", "INTEGER"),
    ("nodelist", "NodeList", "STRING"),
    ("user", "User", "STRING"),
    ("uid", "UID", "INTEGER"),
    ("group", "Group", "STRING"),
    ("gid", "GID", "INTEGER"),
    ("wckey", "WCKey", "STRING"),
    ("qos", "QOS", "STRING"),
    ("comment", "Comment", "STRING"),
    ("admin_comment", "AdminComment", "STRING"),
    ("exitcode", "ExitCode", "STRING"),
    ("alloc_cpus", "AllocCPUS", "INTEGER"),
    ("alloc_nodes", "AllocNodes", "INTEGER"),
    ("alloc_tres", "AllocTRES", "STRING"),
    ("cpu_time_raw", "CPUTimeRAW", "INTEGER"),
    ("account", "Account", "STRING"),
)
_OWN_COLUMNS = ("cluster_name", "cluster_id", "entry_uuid")
_OVERLAP = 600  # a job may reach the database a while after its end
_ROWS_IN_A_REQUEST = 500


def load(site: Site) -> None:
    path = site.memory / "bigquery.json"
    memory: Json = {"until": 0, "loaded": []}
    with suppress(FileNotFoundError, ValueError):
        memory = json.loads(path.read_bytes())
    now, loaded = int(time.time()), set(memory["loaded"])
    rows = list(_finished_since(site, memory["until"] - _OVERLAP))
    new = [row for row in rows if row["entry_uuid"] not in loaded]
    api = site.cloud.api("bigquery", "bigquery/v2")
    table = _table(api, site) if new else ""
    for start in range(0, len(new), _ROWS_IN_A_REQUEST):
        batch = new[start : start + _ROWS_IN_A_REQUEST]
        body = {"rows": [{"insertId": row["entry_uuid"], "json": row} for row in batch]}
        if errors := api.call("POST", f"{table}/insertAll", body).get("insertErrors"):
            raise Failure(f"BigQuery refuses the jobs: {json.dumps(errors[0])}")
        loaded.update(row["entry_uuid"] for row in batch)
        put(path, json.dumps({**memory, "loaded": sorted(loaded)}))
        log.info("loaded %d jobs into %s", len(batch), table)
    put(
        path,
        json.dumps({"until": now, "loaded": [row["entry_uuid"] for row in rows if row["end_time"] >= now - _OVERLAP]}),
    )


def parse_rows(text: str, delimiter: str) -> Iterator[Json]:
    """Every field ends with the delimiter. A job's name may hold anything else, line breaks too."""
    fields = text.split(delimiter)
    for start in range(0, len(fields) - len(_COLUMNS), len(_COLUMNS)):
        row: Json = {}
        for (column, _, kind), field in zip(
            _COLUMNS, [fields[start].lstrip("\n"), *fields[start + 1 : start + len(_COLUMNS)]]
        ):
            if kind == "STRING" or field.isdecimal():  # else it is a word such as None or UNLIMITED
                row[column] = field if kind == "STRING" else int(field)
        yield row


def _finished_since(site: Site, since: int) -> Iterator[Json]:
    delimiter = f"<{uuid.uuid4().hex}>"
    start = time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(max(since, 86400)))
    fields = ",".join(field for _, field, _ in _COLUMNS)
    options = ("--allusers", "--allocations", "--duplicates", "--noheader", "--parsable", f"--delimiter={delimiter}")
    text = run(
        "env", "SLURM_TIME_FORMAT=%s", "sacct", *options, f"--starttime={start}", f"--format={fields}", timeout=1800
    )
    for row in parse_rows(text, delimiter):
        if row.get("end_time", 0) >= max(since, 1):
            run_of_job = f"{site.cluster.id}/{row['job_id_raw']}/{row['job_db_uuid']}"
            entry = str(uuid.uuid5(uuid.NAMESPACE_URL, run_of_job))
            yield {**row, **dict(zip(_OWN_COLUMNS, (site.cluster.name, site.cluster.id, entry)))}


def _table(api: Api, site: Site) -> str:
    project, name = site.cluster.project, re.sub(r"\W", "_", site.cluster.name)
    dataset = {"projectId": project, "datasetId": f"{name}_job_data"}
    datasets = f"projects/{project}/datasets"
    tables = f"{datasets}/{dataset['datasetId']}/tables"
    fields = [{"name": column, "type": kind} for column, _, kind in _COLUMNS]
    fields += [{"name": column, "type": "STRING"} for column in _OWN_COLUMNS]
    table = {"tableReference": {**dataset, "tableId": f"jobs_{name}"}, "schema": {"fields": fields}}
    for collection, key, body in (
        (datasets, dataset["datasetId"], {"datasetReference": dataset}),
        (tables, f"jobs_{name}", table),
    ):
        try:
            api.get(f"{collection}/{key}")
        except Refusal as refusal:
            if refusal.status != 404:
                raise
            api.call("POST", collection, body)
    return f"{tables}/jobs_{name}"
