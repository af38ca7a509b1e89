output "name" {
  description = "Its first 14 letters and digits, which are part of each node's host name."
  value       = substr(replace(lower(var.text), "/[^a-z0-9]/", ""), 0, 14)
}
