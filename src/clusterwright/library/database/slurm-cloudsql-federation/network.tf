locals {
  # Through this, the instance is also made after the peering and deleted before it.
  uses_endpoint = var.use_psc_connection != null ? var.use_psc_connection : var.private_vpc_connection_peering == null

  link            = regex("(?:projects/(?P<project>[^/]+)/global/networks/)?(?P<name>[^/]+)$", var.network_id)
  network_project = coalesce(local.link.project, var.project_id)
  network         = "projects/${local.network_project}/global/networks/${local.link.name}"

  in_region = [
    for link in compact(flatten(data.google_compute_network.this[*].subnetworks_self_links)) :
    link if strcontains(link, "/regions/${var.region}/")
  ]
  subnetwork = var.subnetwork_self_link != null ? var.subnetwork_self_link : try(one(local.in_region), null)
}

data "google_compute_network" "this" {
  count = local.uses_endpoint ? 1 : 0

  project = local.network_project
  name    = local.link.name
}

resource "google_compute_address" "endpoint" {
  count = local.uses_endpoint ? 1 : 0

  project      = var.project_id
  region       = var.region
  name         = module.name.name
  address_type = "INTERNAL"
  subnetwork   = local.subnetwork
  labels       = local.labels

  lifecycle {
    precondition {
      condition     = local.subnetwork != null
      error_message = "The network has ${length(local.in_region)} subnetworks in ${var.region}. Name the one for the database's address in subnetwork_self_link."
    }
  }
}

resource "google_compute_forwarding_rule" "endpoint" {
  count = local.uses_endpoint ? 1 : 0

  project                 = var.project_id
  region                  = var.region
  name                    = module.name.name
  network                 = local.network
  ip_address              = google_compute_address.endpoint[0].self_link
  target                  = google_sql_database_instance.this.psc_service_attachment_link
  load_balancing_scheme   = ""
  allow_psc_global_access = true # the controller may be in another region

  lifecycle {
    # The address keeps its link when it moves, and cannot be deleted under the rule.
    replace_triggered_by = [google_compute_address.endpoint[count.index].id]
  }
}
