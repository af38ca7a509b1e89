"""Disks, NFS and the shares that stand in for other servers."""

import pytest
from polling import until
from sandbox_support import FILESTORE, REGION, SUBNETWORK, ZONE, boot_disk, share

DEVICE = "/dev/disk/by-id/google-state"
STATE = {"source": "projects/lab/zones/us-central1-a/disks/state", "deviceName": "state"}
SERVER = f"""#!/bin/sh -e
[ -n "$(blkid -p -o value -s TYPE {DEVICE})" ] || mkfs.ext4 -qF {DEVICE}
mkdir -p /state /etc/exports.d /srv/read /srv/private
mount -t ext4 {DEVICE} /state
mkdir -p /state/home
mount --bind /state/home /home
cat >/etc/exports.d/test.exports <<END
/home 10.0.0.0/24(rw,no_root_squash)
/srv/read *(ro)
/srv/private 10.0.1.0/24(rw)
END
exportfs -ra
"""


@pytest.fixture(scope="module", autouse=True)
def client(lab):
    lab.add_vm("client")


def refusal(lab, arguments):
    return lab.sh("client", f"mount {arguments} /mnt", status=32)


def test_an_export_from_a_disk_outlives_its_server(lab):
    def add_server():
        interfaces = [{"subnetwork": SUBNETWORK, "networkIP": "10.0.0.9"}]
        lab.add_vm("server", SERVER, disks=[boot_disk(), STATE], networkInterfaces=interfaces)
        lab.booted("server")

    lab.call("POST", f"{ZONE}/disks", {"name": "state", "sizeGb": 500})
    reserved = {"name": "server", "addressType": "INTERNAL", "address": "10.0.0.9", "subnetwork": SUBNETWORK}
    lab.call("POST", f"{REGION}/addresses", reserved)
    assert "No route to host" in refusal(lab, "-t nfs 10.0.0.9:/home")
    add_server()
    mounted = "mount -t nfs -o defaults,_netdev -- server:/home /home; echo one >/home/f; grep ' /home ' /proc/mounts"
    assert lab.sh("client", mounted).startswith("server:/home /home nfs rw")
    assert lab.sh("server", "cat /state/home/f; ln -s /srv/private /home/link") == "one"

    for path in ("/srv/private", "/etc", "/home/../etc"):
        assert "access denied" in refusal(lab, f"-t nfs 10.0.0.9:{path}")
    assert "Not a directory" in refusal(lab, "-t nfs 10.0.0.9:/home/link")
    assert "No such file" in refusal(lab, "-t nfs 10.0.0.9:/home/absent")
    assert "superuser" in lab.sh("client", "mount -t nfs server:/home /mnt || true", "visitor")
    assert "Read-only" in lab.sh("client", "mount server:/srv/read /mnt; ! touch /mnt/f; umount server:/srv/read")
    lab.sh("client", "grep ' /mnt ' /proc/mounts", status=1)

    lab.call("DELETE", f"{ZONE}/instances/server")
    add_server()
    lab.sh("client", "echo two >>/home/f")
    assert lab.sh("server", "cat /home/f").split() == ["one", "two"]
    lab.sh("server", "exportfs -ua")
    assert "Connection refused" in refusal(lab, "-t nfs server:/home")


def test_a_disk_that_is_attached_later(lab):
    device = "/dev/disk/by-id/google-late"
    lab.call("POST", f"{ZONE}/disks", {"name": "late", "sizeGb": 10})
    lab.act("client", "attachDisk", {"source": "projects/lab/zones/us-central1-a/disks/late", "deviceName": "late"})
    lab.sh("client", f"until test -e {device}; do sleep 0.05; done")
    assert "wrong fs type" in refusal(lab, device)
    formatted_twice = f"""
        mkfs.ext4 -qF -L data {device}; mount LABEL=data /mnt; touch /mnt/old; umount /mnt
        mount {device} /mnt; ls /mnt; umount /mnt
        mkfs.ext4 -qF {device}; mount {device} /mnt; ls /mnt; umount /mnt"""
    assert lab.sh("client", formatted_twice) == "old"
    lab.act("client", "detachDisk?deviceName=late")
    lab.sh("client", f"while test -e {device}; do sleep 0.05; done")


def test_filestore_keeps_its_files_until_it_is_deleted(lab):
    def create():
        lab.call("POST", f"{FILESTORE}?instanceId=files", share())
        return lab.call("GET", f"{FILESTORE}/files")["networks"][0]["ipAddresses"][0]

    address = create()
    lab.add_vm("second")
    lab.sh("client", f"mount -t nfs {address}:/home /mnt; echo kept >/mnt/f; umount /mnt")
    assert "access denied" in refusal(lab, f"-t nfs {address}:/other")
    lab.sh("second", f"mkdir '/my files'; echo '{address}:/home /my\\040files nfs defaults 0 0' >>/etc/fstab")
    lab.booted("second")  # a session can begin before that, and a boot that is cut short is not counted
    lab.act("second", "reset")
    lab.booted("second", 2)
    assert lab.sh("second", "umount '/my files'; mount '/my files'; cat '/my files/f'") == "kept"
    lab.call("DELETE", f"{FILESTORE}/files")
    until(lambda: not list(lab.sandbox.directory.glob("boot/volumes/file.*")))
    assert lab.sh("client", f"mount -t nfs {create()}:/home /mnt; ls /mnt; umount /mnt") == ""


@pytest.mark.parametrize("source", ["-t nfs filer.example:/data", "-t gcsfuse bucket", "-t lustre 10.5.0.1@tcp:/fs"])
def test_what_nothing_serves_is_shared_and_says_that_it_is_simulated(lab, source):
    twice = f"mount {source} /mnt; ls /mnt; touch /mnt/mark; umount /mnt; mount {source} /mnt; ls /mnt; umount /mnt"
    remark, again, listed = lab.sh("client", twice).splitlines()
    assert "simulate" in remark and again == remark and listed == "mark"
