data "google_compute_network" "this" {
  count = var.network_name == null && var.subnetwork_name != null ? 0 : 1

  project = var.project_id
  name    = coalesce(var.network_name, "default")
}

locals {
  in_region = [
    for link in compact(flatten(data.google_compute_network.this[*].subnetworks_self_links)) :
    basename(link) if strcontains(link, "/regions/${var.region}/")
  ]
  subnetwork_name = coalesce(var.subnetwork_name, try(one(local.in_region), null), var.network_name, "default")
  network         = concat(data.google_compute_network.this[*].self_link, [data.google_compute_subnetwork.this.network])[0]
}

data "google_compute_subnetwork" "this" {
  project = var.project_id
  region  = var.region
  name    = local.subnetwork_name
}

# Only a warning, because the sandbox has to guess in which network a subnetwork lies.
check "same_network" {
  assert {
    condition     = basename(data.google_compute_subnetwork.this.network) == basename(local.network)
    error_message = "Subnetwork ${local.subnetwork_name} is in the network ${basename(data.google_compute_subnetwork.this.network)}, not in ${basename(local.network)}, so VMs will not reach file systems. Correct network_name or subnetwork_name."
  }
}
