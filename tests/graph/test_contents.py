"""What the cards say about built-in modules and about users' own."""

import pytest
from blueprints import blueprint

from clusterwright.graph.describing import diagram_of
from clusterwright.graph.formats import WRITERS
from clusterwright.graph.model import Role
from clusterwright.graph.roles import kind_of
from clusterwright.modules.module import Module

PLACE = "project_id: demo-project\nregion: us-central1\nzone: us-central1-a\n"
NETWORK = "- {id: net, source: modules/network/vpc}\n"
VM = """
    variable "size" {
      default   = "n2-standard-2"
      sensitive = %s
    }
    variable "copies" { default = 1 }
    resource "google_compute_instance" "this" {
      count        = var.copies
      name         = "vm-${count.index}"
      zone         = "us-central1-a"
      machine_type = var.size
    }
"""


def drawn(project, *groups, variables="", **options):
    return diagram_of(project.preview(blueprint(*groups, variables=PLACE + variables, top="")), **options)


def cluster(name, machine):
    slurm = "source: modules/{}/schedmd-slurm-gcp-v6-{}".format
    return f"""
- {{id: {name}_nodes, {slurm("compute", "nodeset")}, use: [net], settings: {{name: same, {machine}}}}}
- {{id: {name}_queue, {slurm("compute", "partition")}, use: [{name}_nodes], settings: {{partition_name: q}}}}
- id: {name}
  {slurm("scheduler", "controller")}
  use: [net, {name}_queue]
  settings: {{slurm_cluster_name: {name}}}
"""


def test_nodes_are_on_their_nodeset_even_if_two_clusters_give_them_one_name(project):
    first = cluster("first", "machine_type: a2-highgpu-2g, node_count_static: 2, node_count_dynamic_max: 1500")
    cards = drawn(project, NETWORK + first + cluster("second", "machine_type: c2-standard-8")).cards
    assert cards["first_nodes"].headlines == ("2\u20131,502 \xd7 a2-highgpu-2g",)
    assert cards["first_nodes"].details == ("2 A100 GPUs each",)
    assert cards["second_nodes"].headlines == ("0\u201310 \xd7 c2-standard-8",)
    assert cards["first"].headlines == ("1 \xd7 c2-standard-4",)
    assert (cards["first_queue"].headlines, cards["first_queue"].cost) == ((), "")


def test_a_nodeset_claims_its_nodes_so_that_they_need_not_be_traced(project, monkeypatch):
    preview = project.preview(blueprint(NETWORK + cluster("only", "machine_type: c2-standard-8"), variables=PLACE))
    traced = []
    monkeypatch.setattr("clusterwright.cost.owners.set_in", lambda part, user: traced.append(part.text) or user)
    assert diagram_of(preview).cards["only_nodes"].headlines == ("0\u201310 \xd7 c2-standard-8",)
    assert "c2-standard-8" not in traced


def test_storage_shows_its_size_and_both_ends_show_the_mount(project):
    modules = """
- {id: home, source: modules/file-system/filestore, use: [net], settings: {local_mount: /home, size_gb: 1024}}
- {id: vm, source: modules/compute/vm-instance, use: [net], settings: {network_storage: [$(home.network_storage)]}}
"""
    cards = drawn(project, NETWORK + modules).cards
    assert (cards["home"].headlines, cards["home"].details) == (("1 TiB Filestore BASIC_HDD",), ("mounted at /home",))
    assert (cards["vm"].uses, cards["vm"].details) == (("net", "home"), ("mounts /home",))
    assert cards["net"].details == ("10.0.0.0/24",)


@pytest.mark.parametrize(
    ("folder", "resources", "role"),
    [
        ("scheduler/mine", ["google_compute_instance"], Role.SCHEDULER),
        ("mine", ["google_compute_firewall", "google_compute_instance"], Role.COMPUTE),
        ("mine", ["google_container_node_pool", "google_container_cluster"], Role.SCHEDULER),
        ("mine", ["google_lustre_instance"], Role.STORAGE),
        ("mine", ["google_storage_bucket", "google_service_account"], Role.STORAGE),
        ("mine", ["google_storage_bucket_object"], Role.SOFTWARE),
        ("mine", ["google_bigquery_dataset"], Role.DATABASE),
        ("mine", ["google_compute_network"], Role.NETWORK),
        ("mine", ["terraform_data"], Role.OTHER),
    ],
)
def test_a_role_comes_from_the_folder_or_else_from_the_resources(project, folder, resources, role):
    project.write(f"{folder}/main.tf", "".join(f'resource "{kind}" "this" {{}}\n' for kind in resources))
    card = drawn(project, f"- {{id: it, source: ./{folder}}}").cards["it"]
    assert (card.role, card.kind) == (role, "mine")


def test_own_vms_are_added_up_and_priced_unless_cost_is_left_out(project):
    project.write("vms/main.tf", VM % "false")
    modules = "- {id: it, source: ./vms, settings: {copies: 3}}"
    diagram = drawn(project, modules)
    assert (diagram.cards["it"].headlines, diagram.cards["it"].cost) == (("3 \xd7 n2-standard-2",), "$0.29 an hour")
    assert diagram.totals[0].startswith("Cost: $0.29 an hour")
    assert "List prices" in diagram.footnotes[0]
    assert all("$" not in write(drawn(project, modules, with_cost=False)) for write in WRITERS.values())


def test_what_has_no_price_does_not_look_free(project):
    project.write("vms/main.tf", VM % "false")
    diagram = drawn(project, "- {id: it, source: ./vms, settings: {size: z9-standard-2}}")
    assert diagram.cards["it"].cost == "not priced"
    assert "at least" in diagram.totals[0]


@pytest.mark.parametrize(
    ("sensitive", "module", "variables"),
    [
        ("true", "settings: {size: hunter2}", ""),
        ("false", 'settings: {size: "$(sensitive(vars.word))"}', "word: hunter2"),
        ("false", "settings: {size: x-$(vars.db_password)}", "db_password: hunter2"),
        ("false", "use: [vault]", ""),
        ("false", "settings: {size: $(vault.size)}", ""),
    ],
)
def test_a_secret_is_not_drawn(project, sensitive, module, variables):
    project.write("vms/main.tf", VM % sensitive)
    project.write("vault/main.tf", 'output "size" {\n  value = "hunter2"\n  sensitive = true\n}\n')
    diagram = drawn(
        project, f"- {{id: vault, source: ./vault}}\n- {{id: it, source: ./vms, {module}}}", variables=variables
    )
    assert diagram.cards["it"].headlines == ("1 \xd7 VM",)
    assert "hunter2" not in repr(diagram)


def test_a_secret_mount_point_is_hidden_at_both_ends_and_the_rest_is_shown(project):
    modules = """
- {id: home, source: modules/file-system/filestore, use: [net], settings: {local_mount: /$(vars.api_token)}}
- {id: vm, source: modules/compute/vm-instance, use: [net, home], settings: {machine_type: e2-small}}
"""
    diagram = drawn(project, NETWORK + modules, variables="api_token: hunter2")
    assert "hunter2" not in repr(diagram)
    assert diagram.cards["vm"].headlines == ("1 \xd7 e2-small",)


@pytest.mark.parametrize(
    "source",
    ["git::https://me:hunter2@example.com/lab/tools.git?ref=v1", "git::ssh://git@example.com/tools?sshkey=a@/hunter2"],
)
def test_a_remote_source_is_named_without_its_credentials(tmp_path, source):
    assert kind_of(Module("remote", source, tmp_path, "", interface=None)) == "tools"
