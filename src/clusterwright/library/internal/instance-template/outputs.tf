output "self_link" {
  description = "URL of the template. Any change of the spec makes a new template with a new URL."
  value       = google_compute_instance_template.this.self_link
}
