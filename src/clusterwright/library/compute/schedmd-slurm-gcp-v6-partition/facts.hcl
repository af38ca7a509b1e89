# For Clusterwright's checks. Terraform does not read this file.
fact "cancelled" "conf" {
  for_each = { for key, value in var.partition_conf : key => lower(key) if contains(["default", "resumetimeout", "suspendtime", "suspendtimeout"], lower(key)) }

  settings  = [{ default = "is_default", resumetimeout = "resume_timeout", suspendtime = "suspend_time", suspendtimeout = "suspend_timeout" }[each.value]]
  by        = "partition_conf"
  because   = "`${each.key}` in `partition_conf` takes its place"
  otherwise = "remove that key"
}
