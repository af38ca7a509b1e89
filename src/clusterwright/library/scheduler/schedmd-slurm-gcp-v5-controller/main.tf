locals {
  labels = merge(var.labels, { ghpc_module = "schedmd-slurm-gcp-v5-controller", ghpc_role = lookup(var.labels, "ghpc_role", "scheduler") })
  region = var.region != null ? var.region : try(regex("^(.+)-[^-]+$", var.zone)[0], regex("regions/([^/]+)", var.subnetwork_self_link)[0], null)
}

module "cluster" {
  source = "../../internal/slurm-cluster"

  project_id             = var.project_id
  deployment_name        = var.deployment_name
  slurm_cluster_name     = var.slurm_cluster_name
  labels                 = local.labels
  enable_cleanup_compute = var.enable_cleanup_compute
  cloud_parameters       = var.cloud_parameters
  default_mounts         = !var.disable_default_mounts
  network_storage        = var.network_storage
  hooks                  = { prolog = var.prolog_scripts, epilog = var.epilog_scripts }
  nodesets               = flatten(var.partition[*].nodesets)
  partitions             = var.partition[*].settings

  bucket     = { location = local.region }
  controller = module.controller.for_cluster
  readers    = module.controller.accounts
  options    = { bigquery_load = var.enable_bigquery_load, external_hooks = var.enable_external_prolog_epilog }
  templates  = { slurm = var.slurm_conf_tpl, slurmdbd = var.slurmdbd_conf_tpl, cgroup = var.cgroup_conf_tpl }

  startup_scripts = {
    controller = { content = var.controller_startup_script, timeout = var.controller_startup_scripts_timeout }
    compute    = { content = var.compute_startup_script, timeout = var.compute_startup_scripts_timeout }
  }
}

module "controller" {
  source = "../../internal/slurm-controller"

  cluster    = module.cluster.identity
  nodes      = module.cluster.nodes
  config     = module.cluster.config
  project_id = var.project_id
  region     = local.region
  zone       = var.zone
  vm         = module.settings.vm
  static_ips = var.static_ips
  cloudsql   = var.cloudsql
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
    public_ip              = !var.disable_controller_public_ips
    service_account_email  = var.service_account.email
    service_account_scopes = var.service_account.scopes
    labels                 = local.labels
  }
}
