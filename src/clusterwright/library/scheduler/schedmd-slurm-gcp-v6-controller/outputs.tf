output "slurm_cluster_name" {
  description = "Name of the cluster."
  value       = module.cluster.name
}

output "slurm_bucket" {
  description = "The bucket that holds the configuration, as its name and url."
  value       = { name = module.cluster.bucket.name, url = "gs://${module.cluster.bucket.name}" }
}

output "slurm_bucket_name" {
  description = "Name of that bucket."
  value       = module.cluster.bucket.name
}

output "slurm_bucket_dir" {
  description = "The cluster's directory in the bucket."
  value       = module.cluster.bucket.directory
}

output "slurm_bucket_path" {
  description = "gs://BUCKET/DIRECTORY, for a dynamic nodeset."
  value       = module.cluster.bucket.path
}

output "slurm_controller_instance" {
  description = "The controller's VM, available once the cluster takes jobs. Null with a backup controller."
  value       = module.controller.instance
}

output "slurm_login_instances" {
  description = "The login VMs, available once the cluster takes jobs."
  value       = module.controller.login_instances
}

output "instructions" {
  description = "How to log in and run a job."
  value       = <<-EOT
    Log in to the Slurm cluster ${module.cluster.name} with:
      clusterwright ssh FOLDER
    There, `sinfo` lists the partitions and `srun -N1 hostname` starts a node.
  EOT
}

output "munge_deprecation_warning" {
  description = "Advice for a cluster that authenticates with munge; null for one that does not."
  value       = var.enable_slurm_auth ? null : "This cluster authenticates with munge, which newer Slurm images may lack. Set enable_slurm_auth: true for a new cluster."
}
