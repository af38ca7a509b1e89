# For Clusterwright's checks. Terraform does not read this file.
fact "cancelled" "conf" {
  for_each = { for key, value in var.partition_conf : key => lower(key) if contains(["default"], lower(key)) }

  settings  = [{ default = "is_default" }[each.value]]
  by        = "partition_conf"
  because   = "`${each.key}` in `partition_conf` takes its place"
  otherwise = "remove that key"
}

fact "cancelled" "zone" {
  count = local.has_policy && !contains(local.listed, coalesce(var.zone, "none")) ? 1 : 0

  settings  = ["zone"]
  by        = "zone_policy_allow"
  because   = "a zone policy chooses the zones"
  otherwise = "remove the policy"
}

fact "cancelled" "script" {
  count = var.startup_script == "" ? 1 : 0

  settings  = ["partition_startup_scripts_timeout"]
  by        = "startup_script"
  because   = "the partition has no script of its own"
  otherwise = "set `compute_startup_scripts_timeout` on the controller"
}
