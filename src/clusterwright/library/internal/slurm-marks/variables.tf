variable "cluster" {
  description = "The cluster's name, bucket_path, id (or null) and universe_domain."
  type        = object({ name = string, bucket_path = string, id = string, universe_domain = string })
  nullable    = false
}

variable "role" {
  description = "controller, login or compute."
  type        = string
  nullable    = false
}
