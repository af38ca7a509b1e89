output "nodeset" {
  description = "The nodeset, for a partition."
  value = {
    name       = module.name.name
    given_name = var.name
    project    = var.project_id
    static     = var.node_count_static
    dynamic    = var.node_count_dynamic_max
    node_conf  = var.node_conf
    vm         = local.vm

    region       = var.region
    zones        = distinct(concat([var.zone], tolist(var.zones)))
    target_shape = var.zone_target_shape

    placement                 = local.placement
    max_distance              = var.placement_max_distance
    accelerator_topology      = var.accelerator_topology
    reservation               = var.reservation_name
    future_reservation        = var.future_reservation
    flex                      = var.dws_flex
    maintenance_interval      = var.maintenance_interval
    maintenance_reservation   = var.enable_maintenance_reservation
    opportunistic_maintenance = var.enable_opportunistic_maintenance
    # As text, because the nodesets of a list must all have one type.
    instance_properties_json = jsonencode(var.instance_properties)

    network_storage = var.network_storage
    startup_script  = var.startup_script

    # For blueprints that read them, under Cluster Toolkit's names.
    nodeset_name           = module.name.name
    node_count_static      = var.node_count_static
    node_count_dynamic_max = var.node_count_dynamic_max
    machine_type           = var.machine_type
  }
}
