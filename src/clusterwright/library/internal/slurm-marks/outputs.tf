module "startup" {
  source = "../slurm-startup"
}

output "labels" {
  description = "The labels by which the controller knows the cluster's own machines."
  value = merge(
    { slurm_cluster_name = var.cluster.name, slurm_instance_role = var.role },
    var.cluster.id == null ? { clusterwright_joins = substr(sha256(var.cluster.bucket_path), 0, 32) } : { clusterwright_cluster = var.cluster.id },
  )
}

output "metadata" {
  description = "The items with which a machine finds its cluster."
  value = {
    startup-script          = module.startup.startup_script
    enable-guest-attributes = "TRUE"
    slurm_bucket_path       = var.cluster.bucket_path
    slurm_cluster_name      = var.cluster.name
    slurm_instance_role     = var.role
    universe_domain         = var.cluster.universe_domain
  }
}
