output "vm" {
  description = "The settings that describe the template's VM, or those given if there is no template."
  value       = concat(local.settings, [var.vm])[0]

  precondition {
    condition = alltrue(flatten([
      for read in local.read : [for index, disk in read.template.disk : length(compact([disk.source, disk.source_snapshot, index == 0 ? "" : disk.source_image])) == 0]
    ]))
    error_message = "Besides its boot image, this instance_template may have only blank disks. Share data through network_storage."
  }
}
