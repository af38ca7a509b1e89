# For Clusterwright's checks. Terraform does not read this file.
fact "cancelled" "endpoint" {
  count = !local.uses_endpoint ? 1 : 0

  settings  = ["subnetwork_self_link"]
  by        = "use_psc_connection"
  because   = "the database is reached through a peering"
  otherwise = "set `use_psc_connection: true`"
}

fact "cancelled" "insights" {
  count = !var.query_insights.enabled && length([for value in values(var.query_insights) : value if value != null]) > 1 ? 1 : 0

  settings  = ["query_insights"]
  by        = "query_insights"
  because   = "it is not enabled"
  otherwise = "add `enabled: true` to it"
}

# The resource's own disk_size waits for that of an instance that may exist already.
fact "sql_disk" "this" {
  size = var.disk_size_gb
}
