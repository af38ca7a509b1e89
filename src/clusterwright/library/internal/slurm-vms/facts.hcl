# For Clusterwright's checks. Terraform does not read this file.
fact "instance_set" "this" {
  subject   = var.spec.subject
  names     = module.name[*].name
  size      = length(var.names)
  boot_disk = { type = local.boot_type, size = var.spec.boot_disk.size, image = local.image }
}
