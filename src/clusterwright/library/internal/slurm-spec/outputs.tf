output "spec" {
  description = "The VM as instance-template and slurm-vms take it."
  value       = module.vm.spec

  precondition {
    condition     = anytrue([for scope in module.vm.spec.service_account.scopes : can(regex("cloud-platform|devstorage|^(storage-|default$|gke-default$)", scope))])
    error_message = "${var.subject} reads the cluster's configuration from Cloud Storage, which its scopes do not allow. Add https://www.googleapis.com/auth/cloud-platform to service_account_scopes (in a v5 module, to service_account)."
  }

  precondition {
    condition     = var.role != "controller" || anytrue([for scope in module.vm.spec.service_account.scopes : can(regex("(cloud-platform|/compute|^compute-rw)$", scope))])
    error_message = "The controller starts and deletes VMs, which its scopes do not allow. Add https://www.googleapis.com/auth/cloud-platform to service_account_scopes (in a v5 module, to service_account)."
  }
}

output "metadata" {
  description = "Only the items that the runtime needs."
  value       = merge(module.marks.metadata, var.metadata)
}
