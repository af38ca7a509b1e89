import json
import subprocess
import sys

import pytest
import requests
from polling import until
from sandbox_support import GLOBAL, REGION, ZONE, subnetwork, vm
from workspace import Workspace

from clusterwright.sandbox.control import Sandbox

LOG_IN = """
import pathlib, sys
from clusterwright.sandbox.boot.terminal import log_in
sys.exit(log_in(pathlib.Path(sys.argv[1]), *sys.argv[2:]))
"""


class Lab:
    """A sandbox whose VMs are made through its API, which is much quicker than Terraform."""

    def __init__(self, workspace):
        self.workspace, self.sandbox = workspace, Sandbox(workspace.sandbox)
        self.sandbox.prepare_to_boot()
        self.start()
        self.add_network("net", "sub")

    def start(self):
        self.contact = self.sandbox.start()

    def call(self, verb, target, body=None):
        with requests.Session() as session:
            session.trust_env = False
            headers = {"Authorization": f"Bearer {self.contact.token}.boot"}
            answer = session.request(verb, f"http://127.0.0.1:{self.contact.port}{target}", json=body, headers=headers)
        assert answer.ok and "error" not in answer.json(), answer.text
        return answer.json()

    def add_network(self, name, subnetwork_name, block="10.0.0.0/24"):
        self.call("POST", f"{GLOBAL}/networks", {"name": name, "autoCreateSubnetworks": False})
        network = f"projects/lab/global/networks/{name}"
        self.call("POST", f"{REGION}/subnetworks", subnetwork(subnetwork_name, block, network=network))

    def add_vm(self, name, script=None, metadata=(), **fields):
        items = {"enable-guest-attributes": "TRUE", **dict(metadata), **({"startup-script": script} if script else {})}
        listed = {"items": [{"key": key, "value": value} for key, value in items.items()]}
        self.call("POST", f"{ZONE}/instances", vm(name, metadata=listed, **fields))
        return self.vm(name)["networkInterfaces"][0]["networkIP"]

    def vm(self, name):
        return self.call("GET", f"{ZONE}/instances/{name}")

    def act(self, name, action, body=None):
        self.call("POST", f"{ZONE}/instances/{name}/{action}", body)

    def console(self, name):
        return self.call("GET", f"{ZONE}/instances/{name}/serialPort").get("contents", "")

    def booted(self, name, times=1):
        until(lambda: self.console(name).count("Finished running startup scripts.") >= times)

    def sh(self, name, script, user="root", status=0):
        """What it prints on both streams. It stops at the first failure."""
        arguments = [self.sandbox.directory, self.vm(name)["id"], user, f"exec 2>&1; set -e; {script}"]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run([sys.executable, "-c", LOG_IN, *arguments], text=True, timeout=120, **pipes)
        assert done.returncode == status, done.stdout
        return done.stdout.strip()

    def metadata(self, name, path):
        text = self.sh(name, f"curl -fsS -H 'Metadata-Flavor: Google' 'metadata/computeMetadata/v1/{path}'")
        return json.loads(text) if text.startswith("{") else text


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    # Neither a socket's address nor an overlay's options could hold this path.
    with Workspace(tmp_path_factory.mktemp("lab") / ("a, b: é " + "long" * 30)) as workspace:
        workspace.path.mkdir()
        yield Lab(workspace)


@pytest.fixture
def own_lab(workspace):
    return Lab(workspace)
