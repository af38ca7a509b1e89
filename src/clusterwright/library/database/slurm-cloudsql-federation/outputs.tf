output "cloudsql" {
  description = "Address, user, password and name of the database, for a Slurm controller."
  sensitive   = true
  value = {
    server_ip                = local.uses_endpoint ? google_compute_address.endpoint[0].address : google_sql_database_instance.this.private_ip_address
    user                     = google_sql_user.slurm.name
    password                 = local.password
    db_name                  = google_sql_database.accounting.name
    user_managed_replication = var.user_managed_replication
  }
  depends_on = [google_compute_forwarding_rule.endpoint]
}
