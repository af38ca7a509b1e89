# For Clusterwright's checks. Terraform does not read this file.
fact "describes" "nodes" {
  subject = "Nodeset ${module.name.name}"
}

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

fact "cancelled" "spot" {
  count = !var.enable_spot_vm && !var.preemptible ? 1 : 0

  settings  = ["spot_instance_config"]
  by        = "enable_spot_vm"
  because   = "the nodes are not Spot VMs"
  otherwise = "set `enable_spot_vm: true`"
}

fact "cancelled" "private" {
  count = !var.enable_public_ips && length(var.access_config) > 0 ? 1 : 0

  settings  = ["enable_public_ips"]
  by        = "access_config"
  because   = "`access_config` gives the VMs a public address"
  otherwise = "remove `access_config`"
}

fact "cancelled" "one_zone" {
  count = length(setsubtract(var.zones, [var.zone])) == 0 && var.zone_target_shape != "ANY_SINGLE_ZONE" ? 1 : 0

  settings  = ["zone_target_shape"]
  by        = "zones"
  because   = "the nodes have only one zone"
  otherwise = "list more in `zones`"
}
