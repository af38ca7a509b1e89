"""The two processes of one cluster. They end with the sandbox's process, however that ends."""

import os
import platform
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from clusterwright.gcp.kubernetes import Endpoint, Kubernetes, KubernetesError
from clusterwright.sandbox.directory import BOOT_SUFFIX
from clusterwright.sandbox.errors import Refusal
from clusterwright.sandbox.kubernetes import provided
from clusterwright.sandbox.kubernetes.controllers import catch_up
from clusterwright.tools.packages import API_SERVER, ETCD

_START_SECONDS = 100
_PROVIDED = "provided"  # a file, once GKE's own objects are in
# Runs a program until our end of its pipe closes. The shell ends when the program does.
_TETHERED = 'exec 3<&0; "$@" 3<&- & program=$!; { read -r _ <&3; kill -9 $program; } & wait $program; kill $!'
# Sockets in the cluster's own directory: etcd has no password, and so gets no port.
_CLIENTS, _PEERS = "unix://clients:0", "unix://peers:0"
_ETCD = (
    *("--data-dir=etcd", "--logger=zap", "--log-level=warn", f"--initial-cluster=default={_PEERS}"),
    *(f"--listen-client-urls={_CLIENTS}", f"--advertise-client-urls={_CLIENTS}"),
    *(f"--listen-peer-urls={_PEERS}", f"--initial-advertise-peer-urls={_PEERS}"),
)
_API_SERVER = (
    *(f"--etcd-servers={_CLIENTS}", "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1"),
    *("--tls-cert-file=certificate.pem", "--tls-private-key-file=key.pem", "--cert-dir=."),
    *("--token-auth-file=tokens.csv", "--anonymous-auth=false", "--authorization-mode=RBAC"),
    *("--service-account-key-file=key.pem", "--service-account-signing-key-file=key.pem"),
    *("--service-account-issuer=https://kubernetes.default.svc", "--service-cluster-ip-range=34.118.224.0/20"),
    *("--allow-privileged", "--endpoint-reconciler-type=none", "--profiling=false"),
    *("--enable-priority-and-fairness=false", "--watch-cache=false"),
    # By a service's pods, of which there are none, and never by its address.
    "--enable-aggregator-routing",
    # Each of these waits for a pod or a controller.
    "--disable-admission-plugins="
    "ServiceAccount,StorageObjectInUseProtection,MutatingAdmissionWebhook,ValidatingAdmissionWebhook",
)


class ControlPlane:
    def __init__(self, directory: Path, identity: Mapping[str, str], token: str, proxy: str) -> None:
        self._directory = directory
        self._identity = identity
        self._token = token
        self._proxy = proxy
        self._lock = threading.Lock()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._stopped = threading.Event()
        self._port = 0

    def port(self) -> int:
        """Starts it, unless it is running."""
        with self._lock:
            if not self._is_running():
                self._stop()
                try:
                    self._start()
                except BaseException:
                    self._stop()
                    raise
            return self._port

    def stop(self) -> None:
        with self._lock:
            self._stop()

    def _is_running(self) -> bool:
        return bool(self._processes) and all(process.poll() is None for process in self._processes)

    def _stop(self) -> None:
        self._stopped.set()
        while self._processes:
            self._processes.pop().communicate()

    def _start(self) -> None:
        if not (API_SERVER.path.is_file() and ETCD.path.is_file()):
            raise Refusal(
                403, "forbidden", "Kubernetes is not installed: run `clusterwright tools install --kubernetes`."
            )
        self._directory.mkdir(parents=True, exist_ok=True)
        tokens = "".join(f"{self._token}{suffix},you,you,system:masters\n" for suffix in ("", BOOT_SUFFIX))
        files = {"certificate.pem": self._identity["certificate"], "key.pem": self._identity["key"]}
        for name, text in (files | {"tokens.csv": tokens}).items():
            (self._directory / name).write_text(text, encoding="utf-8")
        (self._directory / _CLIENTS.partition("//")[2]).unlink(missing_ok=True)
        self._run(ETCD.path, *_ETCD)
        self._until((self._directory / _CLIENTS.partition("//")[2]).exists)
        with socket.create_server(("127.0.0.1", 0)) as free:  # late, since another process may take it
            self._port = free.getsockname()[1]
        self._run(API_SERVER.path, *_API_SERVER, f"--secure-port={self._port}")
        authority = self._directory / "certificate.pem"
        api = Kubernetes(Endpoint(f"https://127.0.0.1:{self._port}", lambda: self._token, authority))
        self._until(lambda: api.once("GET", "/readyz") and api.find("/api/v1/namespaces/default"))
        if not (self._directory / _PROVIDED).exists():
            provided.provide(api)
            (self._directory / _PROVIDED).touch()
        self._until(lambda: provided.is_served(api))
        self._stopped = threading.Event()
        threading.Thread(target=_control, args=[api, self._stopped], daemon=True).start()

    def _run(self, program: Path, *arguments: str) -> None:
        machine = platform.machine().replace("aarch64", "arm64")
        # The sandbox's proxy refuses whatever address a manifest makes the server call.
        environment = {"PATH": os.defpath, "ETCD_UNSUPPORTED_ARCH": machine, "GOGC": "200"}
        environment |= {"HTTPS_PROXY": self._proxy} if program == API_SERVER.path else {}
        with (self._directory / f"{program.name}.log").open("w") as log:
            command = ["/bin/sh", "-c", _TETHERED, "sh", str(program), *arguments]
            self._processes.append(
                subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=log, stderr=log, cwd=self._directory, env=environment
                )
            )

    def _until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while self._is_running() and time.monotonic() < deadline:
            with suppress(KubernetesError):
                if condition():
                    return
            time.sleep(0.1)
        raise Refusal(403, "forbidden", f"Kubernetes did not start. Its logs are in {str(self._directory)!a}.")


def _control(api: Kubernetes, stopped: threading.Event) -> None:
    while not stopped.wait(0.5):
        with suppress(KubernetesError):  # the next round begins afresh
            catch_up(api)
