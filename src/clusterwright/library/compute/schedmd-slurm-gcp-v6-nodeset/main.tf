module "name" {
  source = "../../internal/nodeset-name"

  text = var.name
}

locals {
  asks_for_placement = var.placement_max_distance != null || var.accelerator_topology != null
  placement          = coalesce(var.enable_placement, local.asks_for_placement || var.future_reservation == "" && !var.dws_flex.enabled)
}
