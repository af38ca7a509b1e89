output "paths" {
  description = "projects/PROJECT/zones/ZONE/instances/NAME of each VM. Unlike a VM's id, it stays known while the VM is replaced."
  value       = [for vm in google_compute_instance.this : "projects/${var.spec.project}/zones/${var.zone}/instances/${vm.name}"]
}

output "instances" {
  description = "Each VM's name, project, zone, links and network interfaces."
  value = [
    for vm in google_compute_instance.this : {
      name              = vm.name
      project           = vm.project
      zone              = vm.zone
      id                = vm.id
      instance_id       = vm.instance_id
      self_link         = vm.self_link
      machine_type      = vm.machine_type
      network_interface = vm.network_interface
    }
  ]
}

output "revision" {
  description = "Changes whenever a VM is changed or replaced."
  value       = sha256(jsonencode([var.spec, google_compute_instance.this[*].instance_id]))
}
