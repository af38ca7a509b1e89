# For Clusterwright's checks. Terraform does not read this file.
fact "cancelled" "zone" {
  count = contains(["REGIONAL", "ENTERPRISE"], local.tier) ? 1 : 0

  settings  = ["zone"]
  by        = "filestore_tier"
  because   = "${local.tier} spans the region"
  otherwise = "choose a zonal `filestore_tier`"
}
