locals {
  has_policy = length(var.zone_policy_allow) + length(var.zone_policy_deny) > 0
  zone       = local.has_policy ? [] : compact([var.zone])

  # With nothing listed, every zone of the region is allowed, also one that it gains later.
  listed  = local.has_policy && length(var.zones) == 0 ? [] : distinct(concat(local.zone, tolist(var.zones), tolist(var.zone_policy_allow)))
  allowed = [for zone in local.listed : zone if !contains(var.zone_policy_deny, zone)]

  foreign_zones = [
    for zone in setunion(local.zone, var.zones, var.zone_policy_allow, var.zone_policy_deny) : zone if !startswith(zone, "${var.region}-")
  ]

  # A static node keeps its VM, so next to one a job can only have its nodes to itself.
  has_static_nodes = anytrue([for group in var.node_groups : group.node_count_static > 0])
  whole_nodes      = var.exclusive && local.has_static_nodes && !contains([for key in keys(var.partition_conf) : lower(key)], "oversubscribe")

  nodesets = [
    for group in var.node_groups : {
      name                 = "${var.partition_name}-${group.group_name}"
      project              = group.project
      static               = group.node_count_static
      dynamic              = group.node_count_dynamic_max
      node_conf            = group.node_conf
      instance_template    = group.instance_template
      reservation          = group.reservation_name
      maintenance_interval = group.maintenance_interval
      vm                   = merge(group.vm, { subnetwork = var.subnetwork_self_link, subnetwork_project = var.subnetwork_project })

      region          = var.region
      zones           = tolist(local.allowed)
      preferred_zones = tolist(setsubtract(var.zone_policy_allow, var.zone_policy_deny))
      denied_zones    = tolist(var.zone_policy_deny)
      target_shape    = var.zone_target_shape
      placement       = var.enable_placement

      network_storage        = var.network_storage
      startup_script         = var.startup_script
      startup_script_timeout = var.partition_startup_scripts_timeout
    }
  ]
}
