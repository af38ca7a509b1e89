output "private_vpc_connection_peering" {
  description = "Name of the peering. A module that takes it is created after the connection and destroyed before it."

  # A function's result is known not to be null at plan time, so that modules can choose resources by it.
  value = trimspace(google_service_networking_connection.this.peering)
}

output "connect_mode" {
  description = "PRIVATE_SERVICE_ACCESS, for the input of filestore."
  value       = "PRIVATE_SERVICE_ACCESS"
  depends_on  = [google_service_networking_connection.this]
}

output "reserved_ip_range" {
  description = "Name of the address range."
  value       = google_compute_global_address.this.name
  depends_on  = [google_service_networking_connection.this]
}

output "cidr_range" {
  description = "The address range, such as 10.200.0.0/16."
  value       = "${google_compute_global_address.this.address}/${google_compute_global_address.this.prefix_length}"
  depends_on  = [google_service_networking_connection.this]
}
