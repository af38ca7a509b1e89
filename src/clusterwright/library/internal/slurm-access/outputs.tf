output "granted" {
  description = "Available once the accounts may read."
  value       = google_storage_bucket_iam_member.reader[*].member
}
