locals {
  controller_project = coalesce(var.controller_project_id, var.project_id)
  key_mount          = var.enable_slurm_auth ? var.slurm_key_mount : var.munge_mount
  has_key_server     = !contains(["", "$controller"], try(trimspace(local.key_mount.server_ip), ""))
  regional           = var.controller_ha_type == null ? var.backup_zone != null && var.backup_zone != var.zone : var.controller_ha_type == "regional"
}

module "cluster" {
  source = "../../internal/slurm-cluster"

  project_id             = var.project_id
  deployment_name        = var.deployment_name
  slurm_cluster_name     = var.slurm_cluster_name
  universe_domain        = var.universe_domain
  labels                 = local.vm.labels
  enable_cleanup_compute = var.enable_cleanup_compute
  controller             = module.controller.for_cluster
  readers                = module.controller.accounts

  bucket = {
    create    = var.create_bucket
    name      = var.bucket_name
    directory = var.bucket_dir
    project   = local.controller_project
    location  = var.region
    kms_key   = var.slurm_bucket_kms_key
  }

  nodesets         = var.nodeset
  dynamic_nodesets = var.nodeset_dyn
  tpu_nodesets     = var.nodeset_tpu
  partitions = [
    for partition in var.partitions : {
      name            = partition.partition_name
      nodesets        = concat(partition.partition_nodeset, partition.partition_nodeset_dyn, partition.partition_nodeset_tpu)
      exclusive       = partition.enable_job_exclusive
      conf            = partition.partition_conf
      is_default      = partition.is_default
      suspend_time    = partition.suspend_time
      resume_timeout  = partition.resume_timeout
      suspend_timeout = partition.suspend_timeout
    }
  ]

  options = {
    compute_api    = var.endpoint_versions.compute
    auth           = var.enable_slurm_auth ? "slurm" : "munge"
    key_mount      = local.has_key_server ? local.key_mount : null
    bigquery_load  = var.enable_bigquery_load
    debug          = var.enable_debug_logging
    log_flags      = [for flag, on in var.extra_logging_flags : flag if on == true]
    external_hooks = var.enable_external_prolog_epilog
    gpu_check      = compact([var.enable_chs_gpu_health_check_prolog ? "prolog" : "", var.enable_chs_gpu_health_check_epilog ? "epilog" : ""])
  }

  cloud_parameters = var.cloud_parameters
  templates        = { slurm = var.slurm_conf_tpl, slurm_text = var.slurm_conf_template, slurmdbd = var.slurmdbd_conf_tpl, cgroup = var.cgroup_conf_tpl }
  hooks            = { prolog = var.prolog_scripts, epilog = var.epilog_scripts, task_prolog = var.task_prolog_scripts, task_epilog = var.task_epilog_scripts }

  default_mounts        = var.enable_default_mounts
  network_storage       = var.network_storage
  login_network_storage = var.login_network_storage

  startup_scripts = {
    controller = { content = var.controller_startup_script, timeout = var.controller_startup_scripts_timeout }
    login      = { content = var.login_startup_script, timeout = var.login_startup_scripts_timeout }
    compute    = { content = var.compute_startup_script, timeout = var.compute_startup_scripts_timeout }
  }
}

module "controller" {
  source = "../../internal/slurm-controller"

  cluster = module.cluster.identity
  nodes   = module.cluster.nodes
  config  = module.cluster.config

  project_id = local.controller_project
  region     = var.region
  zone       = var.zone
  vm         = local.vm
  static_ips = var.static_ips
  state_disk = var.controller_state_disk
  backup     = var.enable_backup_controller ? { regional = local.regional, zone = var.backup_zone } : null
  cloudsql   = var.cloudsql
  logins     = var.login_nodes

  account_is_given = length(local.given_accounts) > 0
}

check "bucket_name_counts" {
  assert {
    condition     = var.create_bucket ? var.bucket_name == null : true
    error_message = "The controller makes a bucket of its own and does not use bucket_name. To use that bucket, set create_bucket: false."
  }
}
