# For Clusterwright's checks. Terraform does not read this file.
# The settings by which the network can be denied each of these.
fact "network" "this" {
  login    = [var.enable_iap_ssh_ingress, var.network_profile]
  internal = [var.enable_internal_traffic, var.network_profile]
  nat      = [var.enable_cloud_nat, var.enable_cloud_router, var.network_profile]
  route    = var.delete_default_internet_gateway_routes
}

fact "cancelled" "nat" {
  count = !local.nat && var.ips_per_nat > 0 ? 1 : 0

  settings  = ["ips_per_nat"]
  by        = "enable_cloud_nat"
  because   = "the network has no Cloud NAT"
  otherwise = "turn NAT on"
}
