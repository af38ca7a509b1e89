module "location" {
  source = "../slurm-location"

  project_id         = local.bucket_project
  deployment_name    = var.deployment_name
  slurm_cluster_name = var.slurm_cluster_name
}

# Its random id marks everything that the controller makes.
resource "terraform_data" "identity" {
  triggers_replace = [var.project_id, module.location.name]
}

locals {
  identity = {
    name            = module.location.name
    id              = terraform_data.identity.id
    project         = var.project_id
    bucket_path     = local.bucket_path
    universe_domain = var.universe_domain
  }
}

# The controller goes before this, so that nothing starts nodes again; templates and subnetworks go after it.
# Nothing with create_before_destroy may depend on it: Terraform would then skip the provisioner.
resource "terraform_data" "nodes" {
  triggers_replace = local.identity.id

  input = {
    # Under this key, `deploy` runs the command even when the module has left the blueprint.
    clusterwright_on_destroy = concat(
      ["slurm", "remove-nodes", "--project=${var.project_id}", "--cluster=${local.identity.id}", "--name=${local.identity.name}"],
      distinct([for nodeset in var.tpu_nodesets : "--tpu-zone=projects/${nodeset.project}/locations/${nodeset.zone}"]),
      var.enable_cleanup_compute ? [] : ["--leave"],
    )
  }

  depends_on = [module.template, var.nodesets, terraform_data.rules]

  provisioner "local-exec" {
    when = destroy
    # Terraform appends the command to these words and runs them with no shell.
    interpreter = concat(["clusterwright"], self.input.clusterwright_on_destroy)
    command     = "--"
    quiet       = true
  }
}
