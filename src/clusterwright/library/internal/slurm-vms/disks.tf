# A new machine_type, or a new release of this module, must not replace a disk through a default.
resource "terraform_data" "first_defaults" {
  input = { arm = var.spec.machine.arm, image = var.spec.image, type = var.spec.boot_disk.type }

  lifecycle {
    ignore_changes = [input]
  }
}

locals {
  first     = terraform_data.first_defaults.input
  image     = var.spec.image_is_given ? var.spec.image : local.first.image
  boot_type = var.spec.type_is_given ? var.spec.boot_disk.type : local.first.type

  data_disks = merge([
    for vm in range(length(var.names)) : { for disk in var.spec.data_disks : "${vm}/${disk.id}" => merge(disk, { vm = vm }) }
  ]...)
}

# Its random id is in the boot disks' names, so that a disk that was kept never stands in the way of a new one.
resource "terraform_data" "boot_disks" {
  triggers_replace = [local.image, local.boot_type]

  lifecycle {
    precondition {
      condition     = !contains(var.spec.machine.refused_disk_types, local.boot_type)
      error_message = "${var.spec.subject}: ${var.spec.machine_type} cannot boot from ${local.boot_type}. Set disk_type to ${var.spec.boot_disk.type}; that replaces the boot disk."
    }

    precondition {
      condition     = var.spec.image_is_given || local.first.arm == var.spec.machine.arm
      error_message = "${var.spec.subject}: the boot disk was made for another architecture than that of ${var.spec.machine_type}. Set instance_image; that replaces it."
    }
  }
}

module "boot_disk_name" {
  source = "../name"
  count  = length(var.names)

  text = "${module.name[count.index].name}-boot-${substr(terraform_data.boot_disks.id, 0, 4)}"
}

resource "google_compute_disk" "boot" {
  count = length(var.names)

  project         = var.spec.project
  zone            = var.zone
  name            = module.boot_disk_name[count.index].name
  image           = local.image
  type            = local.boot_type
  size            = var.spec.boot_disk.size
  labels          = var.spec.boot_disk.labels
  deletion_policy = var.spec.boot_disk.auto_delete ? "DELETE" : "ABANDON"

  dynamic "disk_encryption_key" {
    for_each = compact([var.spec.boot_disk.key])
    content {
      kms_key_self_link       = disk_encryption_key.value
      kms_key_service_account = var.spec.boot_disk.key_service_account
    }
  }

  dynamic "params" {
    for_each = length(var.spec.boot_disk.resource_manager_tags) > 0 ? [var.spec.boot_disk.resource_manager_tags] : []
    content {
      resource_manager_tags = params.value
    }
  }

  lifecycle {
    # The provider can take a family's newest image for a change. A change of the setting changes the name.
    # Google takes tags only when it creates a disk, and they are no reason to empty one.
    ignore_changes = [image, params]
  }
}

module "data_disk_type" {
  source   = "../kept"
  for_each = local.data_disks

  setting  = "${var.spec.subject}: disk_type of the additional disk ${each.value.id}"
  given    = each.value.given_type
  fallback = each.value.type
}

module "data_disk_name" {
  source   = "../name"
  for_each = local.data_disks

  text = each.value.name != null && each.value.vm == 0 ? each.value.name : "${module.name[each.value.vm].name}-${each.value.id}"
}

resource "google_compute_disk" "data" {
  for_each = local.data_disks

  project         = var.spec.project
  zone            = var.zone
  name            = module.data_disk_name[each.key].name
  type            = module.data_disk_type[each.key].value
  size            = each.value.size
  labels          = each.value.labels
  deletion_policy = each.value.auto_delete ? "DELETE" : "ABANDON"

  dynamic "disk_encryption_key" {
    for_each = compact([each.value.key])
    content {
      kms_key_self_link       = disk_encryption_key.value
      kms_key_service_account = each.value.key_service_account
    }
  }

  dynamic "params" {
    for_each = length(each.value.resource_manager_tags) > 0 ? [each.value.resource_manager_tags] : []
    content {
      resource_manager_tags = params.value
    }
  }

  lifecycle {
    ignore_changes = [params]
  }
}
