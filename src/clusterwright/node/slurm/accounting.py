"""slurmdbd and its database: MariaDB on the controller, or the one that a secret names."""

from __future__ import annotations

import base64
import json
import secrets
from pathlib import Path
from typing import NamedTuple

from .. import disks, services
from ..services import Daemon
from ..steps import Steps
from ..system import Failure, put, run, succeeds, tail, wait_until
from . import daemons, paths
from .cloud import Cloud
from .conf import HEADER, default_template
from .conf_text import fill, value
from .config import Cluster

_MARIADB = Daemon("mariadb", "mariadbd", "mysql", "mysqld", forks=False)
_DATA = Path("/var/lib/mysql")
_MARIADB_SETTINGS = "[mysqld]\nbind-address=127.0.0.1\ninnodb_lock_wait_timeout=900\n"
_START_SECONDS = 300


class Database(NamedTuple):
    host: str
    port: str
    name: str
    user: str
    password: str


def from_secret(cloud: Cloud, version: str) -> Database:
    payload = cloud.api("secretmanager", "v1").get(f"{version}:access")["payload"]["data"]
    given = json.loads(base64.b64decode(payload))
    host, _, port = given["server_ip"].partition(":")
    return Database(host, port or "3306", given["db_name"], given["user"], given["password"])


def start_mariadb(cluster: Cluster, password_file: Path) -> Database:
    if not password_file.exists():
        put(password_file, secrets.token_hex(24), 0o600)
    database = Database("127.0.0.1", "3306", "slurm_acct_db", "slurm", password_file.read_text())
    directory = Path("/etc/my.cnf.d" if Path("/etc/my.cnf.d").is_dir() else "/etc/mysql/conf.d")
    changed = put(directory / "zz-slurm.cnf", _MARIADB_SETTINGS)
    if cluster.state_disk and not disks.is_mounted(_DATA):
        services.stop(_MARIADB)
        disks.keep_on(paths.STATE, _DATA)
        run("chown", "-R", "mysql:mysql", _DATA)  # another image may give the user another number
    if changed or not services.is_running(_MARIADB):
        services.restart(_MARIADB)
    wait_until(lambda: succeeds("mysql", "-uroot", "-e", "SELECT 1"), _START_SECONDS)
    _close_root_account()
    grants = (
        f"GRANT ALL ON {database.name}.* TO {database.user}@'{host}' IDENTIFIED BY '{database.password}';"
        for host in ("localhost", database.host)
    )
    try:
        _query(f"CREATE DATABASE IF NOT EXISTS {database.name}; {' '.join(grants)}")
    except Failure as failure:
        raise Failure(str(failure).replace(database.password, "***")) from None
    return database


def _close_root_account() -> None:
    """Before 10.4, as on Rocky Linux 8, MariaDB lets any user of the machine in as root."""
    is_open = "user = 'root' AND CONCAT(password, authentication_string) = '' AND plugin != 'unix_socket'"
    if hosts := _query(f"SELECT QUOTE(host) FROM mysql.user WHERE {is_open}").split():
        if not _query("SELECT 1 FROM information_schema.plugins WHERE plugin_name = 'unix_socket'"):
            _query("INSTALL SONAME 'auth_socket'")
        _query("".join(f"ALTER USER root@{host} IDENTIFIED VIA unix_socket;" for host in hosts))


def _query(statements: str) -> str:
    return run("mysql", "-uroot", "--skip-column-names", given=statements)


def slurmdbd_conf(cluster: Cluster, database: Database) -> str:
    first, *others = cluster.controllers
    hosts = [f"DbdHost={first.name}", *(f"DbdBackupHost={other.name}" for other in others)]
    values = {
        "control_host": first.name,
        "dbd_host_str": "\n".join(hosts),
        "slurmlog": paths.LOGS,
        "state_save": paths.STATE,
        "auth_key": cluster.auth,
        "db_host": value(database.host),
        "db_port": value(database.port),
        "db_name": value(database.name),
        "db_user": value(database.user),
        "db_pass": value(database.password),
    }
    return f"{HEADER}{fill('slurmdbd_conf_tpl', cluster.templates['slurmdbd'], default_template('slurmdbd'), values)}\n"


def start_slurmdbd(cluster: Cluster, database: Database) -> bool:
    """Whether it had to be started."""
    changed = put(paths.CONF / "slurmdbd.conf", slurmdbd_conf(cluster, database), 0o600, "slurm")
    if not changed and services.is_running(daemons.SLURMDBD):
        return False
    daemons.start(daemons.SLURMDBD, "slurmdbd.log")
    return True


def wait_for_slurmdbd(steps: Steps) -> None:
    def has_settled() -> bool:
        steps.leave_if_outdated()
        return succeeds("sacctmgr", "--noheader", "show", "cluster") or services.has_ended(daemons.SLURMDBD)

    if not wait_until(has_settled, _START_SECONDS) or services.has_ended(daemons.SLURMDBD):
        raise Failure(f"slurmdbd does not answer:\n{tail(paths.LOGS / 'slurmdbd.log')}")
