"""Small blueprints for the live checks."""

from blueprints import blueprint

PLACE = "project_id: lab\nregion: us-central1\nzone: us-central1-a\n"
NETWORK = "- {id: net, source: modules/network/pre-existing-vpc}\n"
NEW_NETWORK = "- {id: new_net, source: modules/network/vpc}\n"


def site(*groups, variables="", top=""):
    return blueprint(NETWORK + "".join(groups[:1]), *groups[1:], variables=PLACE + variables, top=top)


def vms(settings="", module_id="vm"):
    settings = settings if "machine_type" in settings else f"machine_type: n2-standard-4, {settings}"
    return f"- {{id: {module_id}, source: modules/compute/vm-instance, use: [net], settings: {{{settings}}}}}\n"


def slurm(settings):
    return (
        "- {id: nodes, source: modules/compute/schedmd-slurm-gcp-v6-nodeset, use: [net],\n"
        f"   settings: {{{settings}}}}}\n"
        "- {id: batch, source: modules/compute/schedmd-slurm-gcp-v6-partition, use: [nodes],\n"
        "   settings: {partition_name: batch, is_default: true}}\n"
        "- {id: head, source: modules/scheduler/schedmd-slurm-gcp-v6-controller, use: [net, batch]}\n"
    )


def validator(name, **inputs):
    written = ", ".join(f"{key}: {value}" for key, value in {"project_id": "$(vars.project_id)", **inputs}.items())
    return f"validators: [{{validator: {name}, inputs: {{{written}}}}}]"
