"""Settings that could not take effect are refused, with what to do instead."""

import json
import os
import subprocess

from clusterwright.modules.library import LIBRARY
from clusterwright.sandbox.control import Sandbox
from clusterwright.tools.toolchain import sandbox_environment, terraform_path

VM, SCRIPT, WAIT = "compute/vm-instance", "scripts/startup-script", "scripts/wait-for-startup"
COMMON = {"project_id": "p", "deployment_name": "d", "region": "us-east1", "labels": {}}
REQUIRED = {VM: {**COMMON, "zone": "us-east1-b"}, SCRIPT: COMMON, WAIT: {"project_id": "p", "zone": "us-east1-b"}}
RUNNER = {"type": "shell", "destination": "a.sh", "content": "true"}
SHARE = {"server_ip": "nas", "remote_mount": "/x", "local_mount": "/home", "fs_type": "nfs"}
PUBLIC = {"network": "n", "access_config": [{}]}

CASES = [
    (VM, {"zone": "us-east10-a"}, "is not in region us-east1"),
    (VM, {"instance_count": 1.5}, "whole number"),
    (VM, {"instance_image": {"family": "f", "name": "n", "project": "p"}}, "exactly one of family and name"),
    (VM, {"instance_image": {"family": "f"}}, "needs a project"),
    (VM, {"network_storage": [{**SHARE, "local_mount": "home"}]}, "a path below /"),
    (VM, {"network_storage": [{**SHARE, "server_ip": "$controller"}]}, "has no server"),
    (VM, {"placement_policy": {"max_distance": 7}}, "1, 2 or 3"),
    (VM, {"network_interfaces": [PUBLIC], "network_self_link": "n"}, "Remove the network from `use`"),
    (VM, {"network_interfaces": [PUBLIC], "disable_public_ips": True}, "asks for a public address"),
    (VM, {"network_interfaces": [{"network": "n", "network_ip": "10.0.0.2"}], "instance_count": 2}, "cannot share"),
    (VM, {"allocate_ip": {"address_type": "EXTERNAL"}, "disable_public_ips": True}, "public first interface"),
    (VM, {"placement_policy": {"vm_count": 3}}, "equal to instance_count"),
    (VM, {"provisioning_model": "RESERVATION_BOUND"}, "needs a reservation_name"),
    (VM, {"provisioning_model": "STANDARD", "spot": True}, "Keep only provisioning_model"),
    (SCRIPT, {"runners": [{**RUNNER, "type": "bash"}]}, "shell, ansible-local or data"),
    (SCRIPT, {"runners": [{**RUNNER, "destination": "a/../../b"}]}, "needs a destination"),
    (SCRIPT, {"runners": [{"type": "shell", "destination": "a.sh"}]}, "exactly one of content and source"),
    (SCRIPT, {"runners": [{**RUNNER, "arg": "-v"}]}, "Check the spelling"),
    (SCRIPT, {"runners": [{**RUNNER, "type": "data", "args": "-v"}]}, "takes no args"),
    (SCRIPT, {"docker": {"world_writable": True}}, "Set docker.enabled"),
    (SCRIPT, {"configure_ssh_host_patterns": ["a\nb"]}, "one host name"),
    (SCRIPT, {"local_ssd_filesystem": {"mountpoint": "/"}}, "path below /"),
    (WAIT, {}, "nothing to wait for"),
    (WAIT, {"instance_name": "a", "gcloud_path_override": "/bin"}, "no gcloud"),
]


def test_each_is_refused_by_its_own_message(workspace):
    # Given as constants, some would stop Terraform before it came to the rules that compare two settings.
    workspace.write("variables.tf", 'variable "cases" {}')
    workspace.write("terraform.tfvars.json", json.dumps({"cases": [settings for _, settings, _ in CASES]}))
    for number, (module, settings, _) in enumerate(CASES):
        source = os.path.relpath(LIBRARY / module, workspace.path)
        call = {"source": source, **REQUIRED[module], **{key: f"${{var.cases[{number}].{key}}}" for key in settings}}
        (workspace.path / f"{number}.tf.json").write_text(json.dumps({"module": {f"case{number}": call}}))
    environment = workspace.environment | sandbox_environment() | Sandbox(workspace.sandbox).environment()
    options = {"cwd": workspace.path, "env": environment, "capture_output": True}
    subprocess.run([terraform_path(), "init"], check=True, **options)
    events = subprocess.run([terraform_path(), "plan", "-json"], **options).stdout.splitlines()
    found = [event["diagnostic"]["detail"] for event in map(json.loads, events) if event["type"] == "diagnostic"]
    assert [message for _, _, message in CASES if not any(message in detail for detail in found)] == []
    assert len(found) == len(CASES), found
