# For Clusterwright's checks: the VMs that the controller will start. Terraform does not read this file.
fact "vms" "nodeset" {
  for_each = local.nodesets

  subject = "Nodeset ${each.key}"
  project = var.project_id
  region  = each.value.region
  zones   = each.value.zones
  idle    = each.value.static
  most    = each.value.static + each.value.dynamic

  reservation        = each.value.reservation == "" ? null : each.value.reservation
  future_reservation = each.value.future_reservation == "" ? null : each.value.future_reservation
  compact            = each.value.placement
  max_distance       = each.value.max_distance

  machine_type      = module.own_template[each.key].vm.machine_type
  guest_accelerator = module.spec[each.key].spec.gpus
  scheduling        = [module.spec[each.key].spec.scheduling]
  service_account   = [module.spec[each.key].spec.service_account]
  tags              = module.spec[each.key].spec.tags
  network_interface = concat([module.spec[each.key].spec.first_interface], module.spec[each.key].spec.other_interfaces)

  disk {
    disk_type    = module.spec[each.key].spec.boot_disk.type
    disk_size_gb = module.spec[each.key].spec.boot_disk.size
    source_image = module.spec[each.key].spec.image
  }

  dynamic "disk" {
    for_each = module.spec[each.key].spec.data_disks
    content {
      disk_type    = disk.value.type
      disk_size_gb = disk.value.size
    }
  }

  scratch_disk = module.spec[each.key].spec.local_ssds
}

fact "vms" "tpu_nodeset" {
  for_each = local.tpu_nodesets

  subject = "Nodeset ${each.key}"
  project = each.value.project
  zones   = [each.value.zone]
  idle    = each.value.static
  most    = each.value.static + each.value.dynamic

  tpu               = coalesce(each.value.node_type, "${each.value.accelerator_config.version}-${each.value.accelerator_config.topology}")
  scheduling        = [{ preemptible = each.value.preemptible }]
  network_interface = [{ subnetwork = each.value.subnetwork, access_config = each.value.public_ip ? [{}] : [] }]
}
