output "nodeset_dyn" {
  description = "The nodeset, for a partition."
  value       = { nodeset_name = module.name.name, nodeset_feature = local.feature, given_name = var.name }
}

output "instance_template_self_link" {
  description = "The template from which to start nodes, available once they may read the cluster's configuration."
  value       = module.template.self_link
  depends_on  = [module.access]
}

output "node_name_prefix" {
  description = "A node's VM must be called this, a hyphen and anything."
  value       = local.prefix
}
