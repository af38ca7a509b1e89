output "done" {
  description = "Available once the VMs are ready."
  value       = terraform_data.ready.id
}
