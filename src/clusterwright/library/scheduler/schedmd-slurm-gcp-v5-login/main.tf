locals {
  controller   = regex("projects/(?P<project>[^/]+)/zones/(?P<zone>(?P<region>[^/]+)-[^/-]+)/instances/(?P<cluster>[^/]+)-controller$", var.controller_instance_id)
  other_region = var.region != null && var.region != local.controller.region

  # A VM with a set-up of its own reports a digest of both, so that an edited script is a new configuration.
  setup  = jsonencode(module.setup.setup)
  digest = one([for config in var.controller_configuration.sha256[*] : sha256("${config}${local.setup}")])
}

# The VMs stay where they are when the controller moves.
module "zone" {
  source = "../../internal/kept"

  setting         = "The login VMs' zone"
  given           = var.zone
  fallback        = local.other_region ? "${var.region}-b" : local.controller.zone
  start_over_with = compact([var.region])
}

module "location" {
  source = "../../internal/slurm-location"

  project_id         = local.controller.project
  deployment_name    = var.deployment_name
  slurm_cluster_name = local.controller.cluster
}

resource "terraform_data" "rules" {
  lifecycle {
    precondition {
      condition     = var.project_id == local.controller.project
      error_message = "A login module's project_id must be the controller's, ${local.controller.project}."
    }

    precondition {
      condition     = coalesce(var.slurm_cluster_name, local.controller.cluster) == local.controller.cluster
      error_message = "The cluster is called ${local.controller.cluster}. Remove the login module's slurm_cluster_name."
    }
  }
}

module "setup" {
  source = "../../internal/slurm-setup"

  scripts = [{ name = "startup_script", content = var.startup_script, timeout = var.controller_configuration.script_timeout }]
}

module "settings" {
  source = "../../internal/template-settings"

  project_id        = var.project_id
  instance_template = var.instance_template

  vm = {
    machine_type             = var.machine_type
    min_cpu_platform         = var.min_cpu_platform
    guest_accelerator        = var.guest_accelerator
    instance_image           = var.instance_image
    instance_image_custom    = var.instance_image_custom
    allow_automatic_updates  = var.allow_automatic_updates
    disk_type                = var.disk_type
    disk_size_gb             = var.disk_size_gb
    disk_auto_delete         = var.disk_auto_delete
    disk_labels              = var.disk_labels
    additional_disks         = var.additional_disks
    access_config            = var.access_config
    can_ip_forward           = var.can_ip_forward
    tags                     = var.tags
    metadata                 = var.metadata
    enable_oslogin           = var.enable_oslogin
    enable_confidential_vm   = var.enable_confidential_vm
    enable_shielded_vm       = var.enable_shielded_vm
    shielded_instance_config = var.shielded_instance_config
    on_host_maintenance      = var.on_host_maintenance

    enable_smt             = !var.disable_smt
    spot                   = var.preemptible
    network                = var.network_self_link
    subnetwork             = var.subnetwork_self_link
    subnetwork_project     = var.subnetwork_project
    public_ip              = !var.disable_login_public_ips
    service_account_email  = var.service_account.email
    service_account_scopes = var.service_account.scopes
    labels                 = merge(var.labels, { ghpc_module = "schedmd-slurm-gcp-v5-login", ghpc_role = lookup(var.labels, "ghpc_role", "scheduler") })
  }
}

module "spec" {
  source = "../../internal/slurm-spec"

  cluster    = { name = module.location.name, bucket_path = module.location.bucket_path }
  role       = "login"
  subject    = "Login module ${var.module_id}"
  project_id = var.project_id
  region     = regex("^(.+)-[^-]+$", module.zone.value)[0]
  vm         = module.settings.vm
  metadata   = { slurm_setup = local.setup }
}

module "access" {
  source = "../../internal/slurm-access"

  project_id  = var.project_id
  bucket_path = module.location.bucket_path
  accounts    = [module.spec.spec.service_account.email]
}

module "vms" {
  source = "../../internal/slurm-vms"

  spec      = module.spec.spec
  names     = [for index in range(var.num_instances) : format("%s-login-%.8s-%03d", module.location.name, sha256(var.module_id), index + 1)]
  zone      = module.zone.value
  addresses = var.static_ips
  after     = [module.access.granted, terraform_data.rules]
}

module "wait" {
  source = "../../internal/slurm-wait"

  instances     = module.vms.paths
  config        = local.digest
  revisions     = [module.vms.revision]
  setup_seconds = var.controller_configuration.setup_seconds + module.setup.seconds
}
