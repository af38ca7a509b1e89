output "spec" {
  description = "The VM as instance-template and slurm-vms take it."
  value       = module.vm.spec
}

output "metadata" {
  description = "Only the items that the runtime needs."
  value       = merge(module.marks.metadata, var.metadata)
}
