output "controller_instance_id" {
  description = "projects/PROJECT/zones/ZONE/instances/NAME of the controller, once it takes jobs."
  value       = module.controller.instance_id

  precondition {
    condition     = alltrue([for name in compact(var.partition[*].cluster_name) : name == module.cluster.name])
    error_message = "The cluster is called ${module.cluster.name}, but a partition has another slurm_cluster_name. Set the name here, or in vars, and not on the partition."
  }
}

output "controller_configuration" {
  description = "What a login module must know to wait for this deploy's configuration and to limit its script."
  value = {
    sha256         = module.cluster.config.sha256
    setup_seconds  = module.cluster.config.setup_seconds
    script_timeout = var.login_startup_scripts_timeout
  }
}

output "cloud_logging_filter" {
  description = "A Cloud Logging query for the controller's logs."
  value       = "resource.type=\"gce_instance\" AND resource.labels.instance_id=\"${module.controller.instance.instance_id}\""
}

output "pubsub_topic" {
  description = "Always empty: VMs learn of changes from the cluster's bucket."
  value       = ""
}
