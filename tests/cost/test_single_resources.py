"""Resources as Terraform's state has them."""

import pytest

from clusterwright.cost.resources import price_resource

ZONES = "https://www.googleapis.com/compute/v1/projects/p/zones/"
BOOT = {"source": f"{ZONES}us-central1-a/disks/vm", "initialize_params": [{"size": 100, "type": "pd-ssd"}]}
VM = {"machine_type": "n2-standard-2", "zone": "us-central1-a", "boot_disk": [BOOT | {"auto_delete": True}]}
ADDRESS = {"region": "us-central1", "address_type": "EXTERNAL"}
SQL = {"tier": "db-n1-standard-2", "availability_type": "REGIONAL", "disk_size": 20, "disk_type": "PD_SSD"}


@pytest.mark.parametrize(
    ("type", "attributes", "month"),
    [
        ("google_compute_instance", VM, 56.731091228 + 17),
        ("google_compute_instance", VM | {"boot_disk": [BOOT | {"auto_delete": False}]}, 56.731091228),
        ("google_compute_instance", VM | {"current_status": "TERMINATED"}, 17),
        ("google_compute_instance", VM | {"scheduling": [{"preemptible": True}]}, 33.6238 + 17),
        ("google_compute_disk", {"type": "pd-ssd", "size": "100", "zone": f"{ZONES}europe-west4-b"}, 18.7),
        ("google_compute_region_disk", {"type": "pd-ssd", "size": 100, "region": "europe-west4"}, 37.4),
        (
            "google_compute_disk",
            {"type": "hyperdisk-balanced", "size": 100, "provisioned_iops": 5000, "provisioned_throughput": 140},
            8 + 2000 * 0.005,
        ),
        ("google_compute_address", ADDRESS | {"users": []}, 7.3),
        ("google_compute_address", ADDRESS | {"users": [f"{ZONES}us-central1-a/instances/vm"]}, 0),
        ("google_compute_address", ADDRESS | {"address_type": "INTERNAL", "users": []}, 0),
        ("google_filestore_instance", {"tier": "ENTERPRISE", "file_shares": [{"capacity_gb": 1024}]}, 1024 * 0.45),
        ("google_sql_database_instance", {"settings": [SQL]}, 2 * (0.1351 * 730 + 20 * 0.17)),
        ("google_compute_firewall", {"name": "any"}, 0),
    ],
)
def test_a_price(type, attributes, month):
    price, unpriced = price_resource(type, attributes, "us-central1")
    assert (float(price.month), unpriced) == (pytest.approx(month, abs=0.005), ())


@pytest.mark.parametrize(
    "type", ["google_compute_instance", "google_compute_disk", "google_compute_router_nat", "google_container_cluster"]
)
def test_too_little_to_go_by_is_unpriced(type):
    assert price_resource(type, {}).unpriced
