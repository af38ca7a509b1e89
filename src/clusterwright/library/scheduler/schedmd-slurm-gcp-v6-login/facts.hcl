# For Clusterwright's checks. Terraform does not read this file.
fact "cancelled" "shield" {
  count = !var.enable_shielded_vm ? 1 : 0

  settings  = ["shielded_instance_config"]
  by        = "enable_shielded_vm"
  because   = "`enable_shielded_vm` is off"
  otherwise = "set `enable_shielded_vm: true`"
}

fact "cancelled" "oslogin" {
  count = try(tobool(lower(var.metadata["enable-oslogin"])) != var.enable_oslogin, false) ? 1 : 0

  settings  = ["enable_oslogin"]
  by        = "metadata"
  because   = "`enable-oslogin` in `metadata` says otherwise"
  otherwise = "remove that key"
}

fact "cancelled" "disk_key" {
  count = var.disk_encryption_key == null ? 1 : 0

  settings  = ["disk_encryption_key_service_account"]
  by        = "disk_encryption_key"
  because   = "the boot disk has no key of yours"
  otherwise = "set `disk_encryption_key`"
}
