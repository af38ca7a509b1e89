# For Clusterwright's checks. Terraform does not read this file.
fact "cancelled" "region" {
  count = var.region != null && var.region != local.wanted.region ? 1 : 0

  settings = ["region"]
  by       = "subnetwork_self_link"
  because  = "`subnetwork_self_link` names another region"
}
