output "partition" {
  description = "The partition and its nodes, for the controller or the hybrid module."
  value = {
    cluster_name = var.slurm_cluster_name
    nodesets     = tolist(local.nodesets)
    settings = {
      name       = var.partition_name
      nodesets   = tolist(local.nodesets[*].name)
      exclusive  = var.exclusive && !local.has_static_nodes
      is_default = var.is_default
      conf       = tomap(merge(local.whole_nodes ? { OverSubscribe = "EXCLUSIVE" } : {}, var.partition_conf))
    }
  }

  precondition {
    condition     = length(local.foreign_zones) == 0
    error_message = "Partition ${var.partition_name} is in ${var.region}, which has no zone ${join(" or ", local.foreign_zones)}. Give zones of that region."
  }

  precondition {
    condition     = length(local.listed) == 0 || length(local.allowed) > 0
    error_message = "Partition ${var.partition_name}: zone_policy_deny has every one of zones. Leave the nodes at least one."
  }

  precondition {
    condition     = length(local.allowed) == 1 || alltrue([for group in var.node_groups : group.reservation_name == ""])
    error_message = "Partition ${var.partition_name}: a reservation is in one zone. Set zone to it, and remove zones and the zone policies."
  }

  precondition {
    condition     = alltrue([for group in var.node_groups : group.project == var.project_id])
    error_message = "Partition ${var.partition_name} and its node groups must have the same project_id."
  }
}
