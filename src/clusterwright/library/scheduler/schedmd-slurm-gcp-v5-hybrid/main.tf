locals {
  labels  = merge(var.labels, { ghpc_module = "schedmd-slurm-gcp-v5-hybrid", ghpc_role = lookup(var.labels, "ghpc_role", "scheduler") })
  address = try(coalesce(var.slurm_control_addr), null)

  # A trial in the sandbox must not overwrite the files of a real controller.
  folder     = dirname(abspath(path.root))
  in_sandbox = try(jsondecode(file("${local.folder}/.ghpc/manifest.json")).sandbox, false)
  wanted_dir = abspath(pathexpand(var.output_dir))
  output_dir = local.in_sandbox && !startswith("${local.wanted_dir}/", "${local.folder}/") ? "${abspath(path.root)}/outside${local.wanted_dir}" : local.wanted_dir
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

  bucket          = { location = concat(flatten(var.partition[*].nodesets)[*].region, ["US"])[0] }
  startup_scripts = { compute = { content = var.compute_startup_script, timeout = var.compute_startup_scripts_timeout } }

  controller = {
    hosts = [{ name = var.slurm_control_host, address = local.address }]
    port  = coalesce(var.slurm_control_host_port, "6817")
    hybrid = {
      install_dir   = coalesce(var.install_dir, local.wanted_dir)
      slurm_bin_dir = var.slurm_bin_dir
      log_dir       = var.slurm_log_dir
      credentials   = var.google_app_cred_path
    }
  }

  options = {
    bigquery_load = var.enable_bigquery_load
    key_mount     = merge(var.munge_mount, { server_ip = coalesce(var.munge_mount.server_ip, local.address, var.slurm_control_host) })
  }
}

resource "local_file" "config" {
  filename             = "${local.output_dir}/cluster.json"
  content              = module.cluster.config.text
  file_permission      = "0644"
  directory_permission = "0755"

  # Any change replaces the file, so this runs whenever it is written.
  provisioner "local-exec" {
    # Terraform appends the command to these words and runs them with no shell.
    interpreter = ["clusterwright", "slurm", "write-hybrid", "--config=${self.filename}"]
    command     = "--output-dir=${local.output_dir}"
    quiet       = true
  }

  lifecycle {
    precondition {
      condition     = alltrue([for name in compact(var.partition[*].cluster_name) : name == module.cluster.name])
      error_message = "The cluster is called ${module.cluster.name}, but a partition has another slurm_cluster_name. Set the name here, or in vars, and not on the partition."
    }
  }
}
