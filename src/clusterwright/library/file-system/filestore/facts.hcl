# For Clusterwright's checks. Terraform does not read this file.
fact "cancelled" "zone" {
  count = contains(["REGIONAL", "ENTERPRISE"], local.tier) ? 1 : 0

  settings  = ["zone"]
  by        = "filestore_tier"
  because   = "${local.tier} spans the region"
  otherwise = "choose a zonal `filestore_tier`"
}

check "region" {
  assert {
    condition     = var.zone == null || var.region == null || local.location == var.region ? true : startswith(var.zone, "${var.region}-")
    error_message = "zone ${var.zone} is not in region ${var.region}, so VMs there would reach it slowly and pay for the traffic. Choose a zone of that region, or set region too."
  }
}
