# The data source for the account itself fails in a project that has deleted it, even if no VM uses it.
data "google_project" "this" {
  project_id = var.project_id
}

output "email" {
  description = "The service account of a VM that names none."
  value       = "${data.google_project.this.number}-compute@developer.gserviceaccount.com"
}
