module "name" {
  source = "../../internal/nodeset-name"

  text = var.name
}

locals {
  # A VM has 8 cores, which are 4 chips.
  sides          = concat([for side in regexall("[0-9]+", var.accelerator_config.topology) : tonumber(side)], [1, 1, 1])
  cores          = try(tonumber(split("-", var.node_type)[1]), 2 * local.sides[0] * local.sides[1] * local.sides[2])
  nodes_in_slice = ceil(local.cores / 8)

  dynamic = coalesce(var.node_count_dynamic_max, var.node_count_static == 0 ? local.nodes_in_slice : 0)
}
