# For Clusterwright's checks. Terraform does not read this file.
fact "instance_set" "this" {
  names     = module.name[*].name
  size      = var.instance_count
  boot_disk = { type = local.boot_disk_type, size = var.disk_size_gb, image = local.image }
}
