variable "project_id" {
  description = "Project of the controller."
  type        = string
  nullable    = false
}

variable "deployment_name" {
  description = "Name of the deployment."
  type        = string
  nullable    = false
}

variable "slurm_cluster_name" {
  description = "Name of the cluster; null for the default."
  type        = string
  default     = null

  validation {
    condition     = can(regex("^[a-z]([-a-z0-9]{0,18}[a-z0-9])?$", coalesce(var.slurm_cluster_name, "unset")))
    error_message = "slurm_cluster_name takes at most 20 lower-case letters, digits and hyphens, with a letter first and no hyphen last."
  }
}
