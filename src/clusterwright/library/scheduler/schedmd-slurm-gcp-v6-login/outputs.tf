output "login_nodes" {
  description = "A list of this one group of login VMs, for the controller, which creates them."
  value = [{
    group_name    = replace(lower(var.name_prefix), "_", "-")
    project       = var.project_id
    region        = var.region
    zone          = var.zone
    num_instances = coalesce(var.num_instances, max(1, length(var.static_ips)))
    static_ips    = var.static_ips
    vm            = local.vm
  }]
}
