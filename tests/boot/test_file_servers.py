"""nfs-server and managed-lustre with a client, on one deployment. Each test goes on from the one before."""

import json

import pytest
from boot_support import Booted

BLUEPRINT = """
blueprint_name: b
vars: {deployment_name: d, project_id: lab, region: us-central1, zone: us-central1-a}
deployment_groups:
- group: g
  modules:
  - {id: network, source: modules/network/pre-existing-vpc}
  - id: shares
    source: community/modules/file-system/nfs-server
    use: [network]
    settings:
      name: files
      local_mounts: ["/data/it's #1", /data]
      auto_delete_disk: false
      create_boot_snapshot_before_destroy: true
  - id: fast
    source: modules/file-system/managed-lustre
    use: [network]
    settings:
      name: fast
      remote_mount: fast
      local_mount: /fast
      private_vpc_connection_peering: peering
      import_gcs_bucket_uri: gs://genomes
  - {id: vm, source: modules/compute/vm-instance, use: [network, shares, fast], settings: {machine_type: e2-medium}}
  - {id: wait, source: community/modules/scripts/wait-for-startup, settings: {instance_names: $(vm.name)}}
"""
SERVER, DISK = "files-nfs", "/dev/disk/by-id/google-nfs-data"
BOOT_AGAIN = "curl -sH Metadata-Flavor:Google metadata/computeMetadata/v1/instance/attributes/startup-script | sudo sh"


@pytest.fixture(scope="module")
def booted(shared_workspace):
    booted = Booted(shared_workspace)
    booted.deploy(BLUEPRINT)
    return booted


def test_a_client_writes_to_the_data_disk_which_a_second_boot_leaves_as_it_is(booted):
    mounts = booted.ssh("""echo thesis | sudo tee "/data/it's #1/text" /fast/text; mount -t lustre""", "d-0")
    assert "@tcp:/fast on /fast" in mounts
    look = "cat /exports/data/*/text; grep -c nfs-data /etc/fstab"
    on_server = f"sudo umount /exports; {BOOT_AGAIN} >/dev/null; {look}"
    assert booted.ssh(on_server, SERVER).split()[-2:] == ["thesis", "1"]


def test_a_client_is_made_only_after_the_import_which_could_overwrite_its_files(booted):
    state = booted.workspace.path / booted.folder / "g/terraform.tfstate"
    (vm,) = (
        each
        for each in json.loads(state.read_text())["resources"]
        if (each["module"], each["type"]) == ("module.vm", "google_compute_instance")
    )
    assert "module.fast.module.import.terraform_data.copied" in vm["instances"][0]["dependencies"]


def test_a_disk_with_data_but_no_file_system_is_not_formatted(booted):
    damage = f"sudo umount /exports; sudo dd if=/dev/zero of={DISK} bs=4K count=1 conv=notrunc status=none"
    digest = f"sudo head -c 8M {DISK} | md5sum"
    lines = booted.ssh(f"{damage}; {digest}; {BOOT_AGAIN}; {digest}", SERVER).splitlines()
    assert lines[0] == lines[-1]
    assert "has been left as it is" in "".join(lines)


def test_destroy_keeps_the_data_disk_and_a_snapshot_and_names_the_disk(booted):
    done = booted.destroy()
    left = {each["type"]: each["name"] for each in booted.workspace.made()}
    assert sorted(left) == ["compute.disk", "compute.snapshot"]
    assert left["compute.disk"].startswith("files-nfs-data-")
    assert left["compute.disk"] in done.stdout + done.stderr
