variable "bucket_path" {
  description = "gs://BUCKET/DIRECTORY of the cluster."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^gs://[^/]+/[-A-Za-z0-9_./]+$", var.bucket_path))
    error_message = "slurm_bucket_path must be the controller's output of that name: gs://BUCKET/DIRECTORY."
  }
}

variable "project_id" {
  description = "Project whose default account a null in accounts stands for."
  type        = string
  nullable    = false
}

variable "accounts" {
  description = "Addresses of the service accounts that may read the directory. They may repeat."
  type        = list(string)
  nullable    = false
}
