output "startup_script" {
  description = "The startup script of every Slurm VM. It fetches cluster.json and runs the runtime in it."
  value       = module.steps.script
}

output "runtime" {
  description = "The runtime's files, for cluster.json."
  value       = module.node.files
}
