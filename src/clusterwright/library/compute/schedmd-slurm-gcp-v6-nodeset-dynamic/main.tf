module "name" {
  source = "../../internal/nodeset-name"

  text = var.name
}

locals {
  feature = coalesce(var.feature, module.name.name)
  prefix  = "${var.slurm_cluster_name}-${module.name.name}"
}

module "setup" {
  source = "../../internal/slurm-setup"

  network_storage = var.network_storage
  # This module cannot know the controller's limit.
  scripts = [{ name = "startup_script", content = var.startup_script, timeout = 0 }]
}

module "spec" {
  source = "../../internal/slurm-spec"

  cluster    = { name = var.slurm_cluster_name, bucket_path = var.slurm_bucket_path, universe_domain = var.universe_domain }
  role       = "compute"
  subject    = "Nodeset ${module.name.name}"
  project_id = var.project_id
  region     = var.region
  vm         = local.vm
  metadata   = { slurm_nodeset = module.name.name, slurmd_feature = local.feature, slurm_setup = jsonencode(module.setup.setup) }
}

module "template" {
  source = "../../internal/instance-template"

  name = local.prefix
  spec = module.spec.spec
}

module "access" {
  source = "../../internal/slurm-access"

  project_id  = var.project_id
  bucket_path = var.slurm_bucket_path
  accounts    = [var.service_account_email]
}
