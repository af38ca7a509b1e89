output "for_cluster" {
  description = "The input controller of slurm-cluster."
  value = {
    hosts = [
      for index, name in local.names : {
        name = name
        # Google chooses the address of an attached interface, and only when it creates the VM.
        address = local.given.network_attachment == null || local.paired ? local.addresses[index] : module.vm[0].instances[0].network_interface[1].network_ip
      }
    ]
    state_disk      = local.has_state_disk ? local.state_device : null
    database_secret = one([for version in google_secret_manager_secret_version.database : "${google_secret_manager_secret.database[0].id}/versions/${version.version}"])
  }
}

output "accounts" {
  description = "The input readers of slurm-cluster: the service accounts of the controller and the login VMs."
  value       = concat([local.account], local.login_accounts)
}

output "instance_id" {
  description = "projects/PROJECT/zones/ZONE/instances/NAME once the cluster takes jobs; null with a backup. It stays known while the VM is replaced."
  value       = one(flatten(module.vm[*].paths))
  depends_on  = [module.wait]
}

output "instance" {
  description = "The controller's VM once the cluster takes jobs; null with a backup."
  value       = one(flatten(module.vm[*].instances))
  depends_on  = [module.wait]
}

output "login_instances" {
  description = "The login VMs once the cluster takes jobs."
  value       = flatten(values(module.logins)[*].instances)
  depends_on  = [module.wait]
}
