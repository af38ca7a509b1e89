import threading

import pytest
from blueprints import blueprint, mirror
from live_support import PLACE, site, slurm, validator, vms
from sandbox_support import ZONE

IMAGE = "instance_image: {project: lab, family: ours}"
RESERVATIONS = f"{ZONE}/reservations"


def reservation(name="block", machine="n2-standard-4", count=2):
    shape = {"count": str(count), "instanceProperties": {"machineType": machine}}
    return {"name": name, "specificReservationRequired": True, "specificReservation": shape}


def test_a_sound_project_passes_and_nothing_is_asked_twice_or_changed(live):
    assert live.found(site(vms() + vms("name_prefix: b", "more"))) == []
    targets = [request.target for request in live.requests]
    assert len(targets) == len(set(targets))
    assert {request.verb for request in live.requests} == {"GET"}


def test_questions_are_put_at_once(live):
    together = threading.Barrier(3, timeout=20)
    for pattern in ("services:batchGet", "/machineTypes/*", "/images/*"):
        live.replaced[pattern] = lambda _: together.wait() and None
    assert live.found(site(vms())) == []
    assert not together.broken


def test_nothing_is_asked_without_a_project_or_when_ignored(live):
    assert live.found(blueprint(mirror("a"))) == live.found(site(vms()), validation_level="IGNORE") == []
    assert live.requests == []


def test_a_missing_project_is_the_only_finding(live):
    live.refuse("/projects/lab*", 404, "notFound")
    assert live.found(site(vms())) == ["error no-project: project_id: <lab>"]
    assert len(live.requests) == 1
    assert live.found(site(), validation_level="WARNING") == ["warning no-project: project_id: <lab>"]
    assert live.found(site(), skip_validators=["test_project_exists"]) == ["warning unchecked: project_id: <lab>"]
    assert live.found(site(), variables=["project_id=lab2"])[0].endswith("lab2>")


def test_a_project_that_the_blueprint_makes_is_exempt(live):
    live.project.write("new/main.tf", 'resource "google_project" "it" {\n  project_id = "lab"\n}\n')
    assert live.found(site("- {id: new, source: ./new}\n" + vms())) == []
    assert live.requests == []


@pytest.mark.parametrize(
    ("top", "expected", "hint"),
    [
        (validator("test_zone_exists", zone="us-centrl1-a"), "zone: <us-centrl1-a>", "`us-central1-a`"),
        (validator("test_region_exists", region="mars1"), "region: <mars1>", "gcloud compute regions list"),
        (
            validator("test_zone_in_region", region="us-east1", zone="$(vars.zone)"),
            "region: <us-east1>",
            "use the region `us-central1`",
        ),
    ],
)
def test_places_that_a_validator_is_given(live, top, expected, hint):
    assert live.found(site(top=top)) == [f"error no-location: {expected}"]
    assert hint in live.problems(site(top=top))[0].hint


def test_a_zone_that_does_not_exist_is_one_mistake(live):
    assert live.found(site(vms("zone: us-central1-z, reservation_name: r"))) == [
        "error no-location: zone: <us-central1-z>"
    ]


def test_one_command_enables_the_missing_apis(live):
    text = site("- {id: home, source: modules/file-system/filestore, use: [net]}\n")
    live.cloud.fault("api-disabled", service="file")
    live.cloud.fault("api-disabled", service="compute")
    assert live.found(text) == ["error api-disabled: project_id: <lab>", "warning unchecked: project_id: <lab>"]
    assert live.problems(text)[0].hint == (
        "run `gcloud services enable compute.googleapis.com file.googleapis.com --project lab`"
    )
    assert {request.headers["x-goog-user-project"] for request in live.asked("batchGet")} == {"lab"}


def test_an_api_that_the_blueprint_enables_is_exempt(live):
    live.cloud.fault("api-disabled", service="file")
    modules = (
        "- {id: home, source: modules/file-system/filestore, use: [net]}\n"
        "- {id: apis, source: modules/project/service-enablement,\n"
        "   settings: {gcp_service_list: [file.googleapis.com]}}\n"
    )
    assert live.found(site(modules)) == []


def test_many_apis_go_in_batches_that_google_takes(live):
    services = [f"s{number}.googleapis.com" for number in range(35)]
    live.project.write("mirror/metadata.yaml", f"spec: {{requirements: {{services: {services}}}}}")
    for number in range(14, 35):
        live.cloud.fault("api-disabled", service=f"s{number}")
    [found] = live.problems(site(mirror("a")))
    assert [command.count(".googleapis.com") for command in found.hint.split("&&")] == [20, 1]


def test_an_account_that_may_not_name_a_quota_project_asks_without_one(live):
    refusal = 403, {"error": {"message": "No.", "details": [{"reason": "USER_PROJECT_DENIED"}]}}
    live.replaced["batchGet"] = lambda asked: asked.headers["x-goog-user-project"] and refusal
    assert live.found(site()) == []
    assert len(live.asked("batchGet")) == 2


@pytest.mark.parametrize(("kind", "name"), [("machine", "n2-standard-4"), ("disk", "pd-ssd")])
def test_a_type_that_the_zone_lacks(live, kind, name):
    text = site(vms("disk_type: pd-ssd"))
    live.refuse(f"/us-central1-[ab]/{kind}Types/*", 404, "notFound")
    assert live.found(text) == [f"error not-offered: {kind}_type: <{name}>"]
    assert "`us-central1-c` and `us-central1-f`" in live.problems(text)[0].hint
    assert live.found(text, skip_validators=[f"test_{kind}_type_in_zone"]) == []


def test_one_zone_of_a_nodeset_is_enough(live):
    live.refuse("/us-central1-[ab]/machineTypes/n2-*", 404, "notFound")
    assert live.found(site(slurm("machine_type: n2-standard-4, zones: [us-central1-c]"))) == []


def test_types_in_other_modules_and_in_inputs(live):
    live.project.write("pool/main.tf", 'variable "node_machine_type" {}\nvariable "disk_type" {}\n')
    pool = "- {id: pool, source: ./pool, settings: {node_machine_type: n2-vast-2, disk_type: PD_SSD}}\n"
    assert live.found(site(pool)) == ["error not-offered: node_machine_type: <n2-vast-2>"]
    top = validator("test_machine_type_in_zone", zone="$(vars.zone)", machine_type="$(vars.big)")
    assert live.found(site(pool, top=top, variables="big: n2-huge-4")) == ["error not-offered: big: <n2-huge-4>"]


def test_a_missing_image_in_the_groups_to_deploy(live):
    live.cloud.fault("missing", image="ours")
    assert live.found(site("", vms(IMAGE))) == ["error no-image: family: <ours>"]
    assert live.found(site("", vms(IMAGE)), groups=["one"]) == []
    live.refuse("/instances")
    assert live.found(site("", vms(IMAGE))) == ["error no-image: family: <ours>"]
    assert live.found(site(vms(IMAGE)), skip_validators=["test_image_exists"]) == []


def test_a_default_image_is_reported_at_its_module(live):
    live.refuse("/images/*", 404, "notFound")
    found = live.found(site(slurm("machine_type: n2-standard-4")))
    assert found == ["error no-image: id: <nodes>", "error no-image: id: <head>"]


@pytest.mark.parametrize(("state", "verdict"), [("DEPRECATED", "warning old-image"), ("OBSOLETE", "error no-image")])
def test_an_old_image_names_its_successor(live, state, verdict):
    deprecated = {"state": state, "replacement": "https://www.googleapis.com/compute/v1/projects/p/global/images/new"}
    live.replaced["/images/old"] = 200, {"name": "old", "deprecated": deprecated}
    text = site(vms("instance_image: {project: lab, name: old}"))
    assert live.found(text) == [f"{verdict}: name: <old>"]
    assert "`new`" in live.problems(text)[0].hint


def test_a_retired_image_does_not_stop_a_deployment_that_runs_on_it(live):
    disk = {"name": "d", "sourceImage": "projects/lab/global/images/family/ours", "labels": {"ghpc_deployment": "site"}}
    live.cloud.post(f"{ZONE}/disks", disk)
    live.cloud.fault("missing", image="ours")
    assert live.found(site(vms(IMAGE))) == ["warning old-image: family: <ours>"]


@pytest.mark.parametrize(
    ("maker", "exempt"),
    [
        ("{id: it, source: ./image}", True),
        ("{id: it, source: ./bake, kind: packer, settings: {image_family: ours}}", True),
        ("{id: it, source: ./bake, kind: packer, settings: {image_family: other}}", False),
        ("{id: it, source: ./bake, kind: packer}", False),
    ],
)
def test_an_image_that_the_blueprint_makes_is_exempt(live, maker, exempt):
    live.project.write("image/main.tf", 'resource "google_compute_image" "it" {\n  name = "a"\n  family = "ours"\n}\n')
    live.project.write("bake/image.pkr.hcl", 'variable "image_family" {\n  type = string\n  default = null\n}\n')
    live.cloud.fault("missing", image="ours")
    assert len(live.found(site("", f"- {maker}\n", vms(IMAGE)))) == (0 if exempt else 1)


def test_a_reservation_in_another_zone(live):
    live.cloud.post(RESERVATIONS.replace("-a/", "-b/"), reservation())
    live.cloud.fault("missing", reservation="block", zone="us-central1-a")
    text = site(vms("reservation_name: $(vars.reservation)"), variables="reservation: block")
    assert live.found(text) == ["error no-reservation: reservation: <block>"]
    assert "us-central1-b" in live.problems(text)[0].hint


def test_a_shared_reservation_is_sought_with_its_owner(live):
    live.cloud.fault("missing", reservation="block", project="lab")
    name = "projects/owner/reservations/block/reservationBlocks/one"
    text = site(slurm("reservation_name: $(vars.gpu_reservation)"), variables=f"gpu_reservation: {name}")
    assert live.found(text) == []
    assert [request.path.split("/")[4] for request in live.asked("eservations")] == ["owner"]
    live.refuse("/owner/*")
    assert live.found(text) == [f"warning unchecked: gpu_reservation: <{name}>"]


def test_a_reservation_that_only_a_variable_names(live):
    live.cloud.fault("missing", reservation="block", project="lab")
    variables = 'reservation: block\nspare_reservation: ""\nenable_maintenance_reservation: true'
    assert live.found(site(variables=variables)) == ["error no-reservation: reservation: <block>"]
    live.project.write("pool/main.tf", 'variable "reservation_affinity" {}\n')
    affinity = "{specific_reservations: [{name: $(vars.reservation), project: owner}]}"
    pool = f"- {{id: pool, source: ./pool, settings: {{reservation_affinity: {affinity}}}}}\n"
    assert live.found(site(pool, variables=variables)) == []


@pytest.mark.parametrize(
    ("modules", "expected"),
    [
        (vms("reservation_name: block, machine_type: n2-standard-8"), "error machine_type: <n2-standard-8>"),
        (vms("instance_count: 3, reservation_name: block"), "error instance_count: <3>"),
        (
            slurm("machine_type: n2-standard-4, reservation_name: block, node_count_dynamic_max: 5"),
            "warning node_count_dynamic_max: <5>",
        ),
        (
            vms("project_id: guest, reservation_name: projects/lab/reservations/block"),
            "error reservation_name: <projects/lab/reservations/block>",
        ),
    ],
)
def test_a_reservation_that_does_not_fit(live, modules, expected):
    live.cloud.post(RESERVATIONS, reservation())
    assert live.found(site(modules)) == [expected.replace(" ", " reservation-fit: ", 1)]


def test_the_role_for_storage_profiles(live):
    live.project.write("volume/main.tf", 'variable "gcsfuse_storage_class_name" {}\n')
    text = site("- {id: pv, source: ./volume, settings: {gcsfuse_storage_class_name: fast}}\n")
    assert live.found(text) == ["warning no-role: gcsfuse_storage_class_name: <fast>"]
    agent = "serviceAccount:service-1@container-engine-robot.iam.gserviceaccount.com"
    grant = {"role": "projects/lab/roles/gke.gcsfuse.profileUser", "members": [agent]}
    live.replaced[":getIamPolicy"] = 200, {"bindings": [grant]}
    assert live.found(text) == []
    live.refuse("/roles/*", 404, "notFound")
    assert live.found(text) == ["error no-role: gcsfuse_storage_class_name: <fast>"]


def test_each_check_that_lacks_permission_says_so(live):
    live.refuse("")
    problems = live.problems(site(vms("reservation_name: block")))
    assert {(each.severity, each.code) for each in problems} == {("warning", "unchecked")}
    assert {each.hint.split()[-1].removeprefix("test_") for each in problems} == {
        *("project_exists", "apis_enabled", "region_exists", "zone_exists", "zone_in_region", "image_exists"),
        *("machine_type_in_zone", "disk_type_in_zone", "reservation_exists", "quota_availability"),
    }


@pytest.mark.parametrize(
    "broken", [{"GOOGLE_COMPUTE_CUSTOM_ENDPOINT": "http://127.0.0.1:9/"}, {"GOOGLE_OAUTH_ACCESS_TOKEN": "é"}]
)
def test_no_network_or_no_credentials_is_one_error(live, broken):
    live.environment |= broken
    assert live.found(site(vms())) == ["error unchecked: project_id: <lab>"]


def test_passing_failures_are_tried_again(live):
    live.cloud.fault("flaky")
    assert live.found(site(vms())) == []


def test_the_providers_own_credentials_are_used(live):
    configuration = "{access_token: secret, billing_project: payer, user_project_override: true}"
    top = f"terraform_providers: {{google: {{source: hashicorp/google, version: '7', configuration: {configuration}}}}}"
    assert live.found(site(top=top)) == []
    sent = {(each.headers["Authorization"], each.headers["x-goog-user-project"]) for each in live.requests}
    assert sent == {("Bearer secret", "payer")}


@pytest.mark.parametrize("name", ["..", "a/../../b?c=d#e", "é %"])
def test_a_name_stays_one_step_of_the_path(live, name):
    text = blueprint(mirror("a"), variables=PLACE, top=validator("test_zone_exists", zone=f'"{name}"'))
    assert [each.code for each in live.problems(text)] == ["no-location"]
    assert max(request.path.count("/") for request in live.requests) == "/compute/v1/projects/lab/zones/x".count("/")
