import pytest

VM = """
resource "google_compute_instance" "vm" {
  %s
  name         = "vm-${random_integer.some.result}"
  machine_type = %s
  boot_disk {
    initialize_params {
      image = "debian-cloud/debian-12"
      size  = 100
    }
  }
  network_interface {
    network = "default"
  }
}
resource "random_integer" "some" {
  min = 1
  max = 9
}
"""
GROUP = """
resource "random_id" "group" {
  byte_length = 2
}
resource "google_compute_instance_template" "workers" {
  machine_type = "n2-standard-2"
  disk {
    source_image = "debian-cloud/debian-12"
    disk_size_gb = 100
    disk_type    = "pd-ssd"
  }
  disk {
    type         = "SCRATCH"
    disk_type    = "local-ssd"
    disk_size_gb = 375
  }
  network_interface {
    network = "default"
  }
}
resource "google_compute_instance_group_manager" "workers" {
  name               = "workers-${random_id.group.hex}"
  base_instance_name = "worker"
  target_size        = 3
  %s
  version {
    instance_template = google_compute_instance_template.workers.self_link
  }
}
"""
AUTOSCALER = """
resource "google_compute_autoscaler" "workers" {
  name   = "workers"
  target = google_compute_instance_group_manager.workers.id
  autoscaling_policy {
    min_replicas = 2
    max_replicas = 50
  }
}
"""


def test_vms_without_a_zone_are_in_the_providers(priced):
    found = priced(region="europe-west4", code=VM % ("count = 30", '"c2-standard-60"'))
    assert float(found.idle.month) == pytest.approx(30 * (2014.18213968 + 100 * 0.044), abs=0.005)
    assert found.unpriced == ()


@pytest.mark.parametrize(
    ("code", "idle", "full"), [(GROUP % "", 3, 3), (GROUP % "" + AUTOSCALER, 2, 50), (GROUP % "count = 20", 60, 60)]
)
def test_an_instance_group(priced, code, idle, full):
    found = priced(code=code)
    each = 56.731091228 + 100 * 0.17 + 375 * 0.08
    assert [float(found.idle.month), float(found.full.month)] == pytest.approx([idle * each, full * each], abs=0.005)
    assert found.unpriced == ()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (VM % ("count = random_integer.some.result", '"n2-standard-2"'), "google_compute_instance.vm: its count"),
        (VM % ("", '"n2-standard-${random_integer.some.result}"'), "machine type: it is not known"),
        (VM % ('zone = "us-${random_integer.some.result}"', '"n2-standard-2"'), "its region is not known"),
        (VM % ("count = 12", '"n2-standard-${count.index < 2 ? 80 : 2}"'), "its copies differ"),
        ((VM % ("", '"n2-standard-2"')).replace("size  = 100", ""), "no size of its own"),
        (
            GROUP.replace("= 3\n", "= random_integer.some.result\n") % "" + VM % ("count = 0", '"e2-micro"'),
            "their number",
        ),
        ('resource "google_redis_instance" "cache" {\n name = "cache"\n}', "google_redis_instance"),
        ('resource "google_storage_bucket" "data" {\n name = "data"\n location = "US"\n}', "what it holds"),
        ('resource "google_compute_disk" "fast" {\n name = "fast"\n type = "pd-extreme"\n size = 500\n}', "IOPS"),
        ('module "far" {\n source = "example/far/google"\n}', "module.far"),
    ],
)
def test_nothing_is_free_in_silence(priced, code, words):
    found = priced(code=code)
    assert found.unpriced
    assert all(str(gap).startswith("own: ") and words in str(gap) for gap in found.unpriced)
    assert found.idle_is_lower_bound


def test_what_only_terraform_reads_is_listed(priced, project):
    project.write("own/more.tf.json", '{"resource": {"google_compute_disk": {"d": {"name": "d"}}}}')
    assert [gap.what for gap in priced().unpriced] == ["its .tf.json files"]


def test_an_image_build_is_listed(priced, project):
    project.write("image/main.pkr.hcl", "")
    assert [gap.what for gap in priced("- {id: image, source: ./image, kind: packer}").unpriced] == ["an image"]


def test_free_resources_are_not_listed_even_in_unknown_numbers(priced):
    code = 'resource "google_project_iam_member" "m" {\n count = random_integer.some.result\n}'
    found = priced(code=code + VM % ("count = 0", '"e2-micro"'))
    assert (found.charges, found.unpriced) == ((), ())
