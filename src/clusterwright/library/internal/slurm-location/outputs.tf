# Deployed clusters are found by these names. Any change to the results replaces them.
module "default_name" {
  source = "../name"

  text       = var.deployment_name
  max_length = 20
}

locals {
  name = coalesce(var.slurm_cluster_name, module.default_name.name)
  # Google keeps its own name, and close misspellings, out of buckets' names.
  bucket    = "slurm-${replace(local.name, "/g[o0]{2,}g/", "g")}-${substr(sha256("${var.project_id}/${var.deployment_name}/${local.name}"), 0, 16)}"
  directory = "${local.name}-files"
}

output "name" {
  description = "Name of the cluster."
  value       = local.name
}

output "bucket" {
  description = "Name of the bucket that is made for the cluster."
  value       = local.bucket
}

output "directory" {
  description = "The cluster's default directory in its bucket."
  value       = local.directory
}

output "bucket_path" {
  description = "The two together: where the configuration is by default."
  value       = "gs://${local.bucket}/${local.directory}"
}
