variable "name" {
  description = "Name of the nodeset; by default the module's id. Its first 14 letters and digits go into the nodes' names."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("[A-Za-z0-9]", var.name))
    error_message = "name needs at least one letter or digit."
  }
}

variable "feature" {
  description = "The Slurm feature by which nodes join. By default the nodeset's short name."
  type        = string
  default     = null

  validation {
    condition     = can(regex("^[-A-Za-z0-9_.]+$", coalesce(var.feature, "unset")))
    error_message = "feature takes letters, digits and - _ . only."
  }
}

variable "project_id" {
  description = "Project of the template."
  type        = string
  nullable    = false
}

variable "region" {
  description = "Region of the nodes."
  type        = string
  nullable    = false
}

variable "slurm_cluster_name" {
  description = "The controller's output of this name."
  type        = string
  nullable    = false
}

variable "slurm_bucket_path" {
  description = "The controller's output of this name."
  type        = string
  nullable    = false
}

variable "universe_domain" {
  description = "Domain of Google's APIs."
  type        = string
  default     = "googleapis.com"
  nullable    = false
}

variable "startup_script" {
  description = "Script that each node runs as root at first boot, after the mounts. Every user of the cluster can read it."
  type        = string
  default     = "# no-op"
  nullable    = false
}

variable "network_storage" {
  description = "File systems for these nodes, besides the controller's network_storage. Each needs its server_ip."
  type = list(object({
    server_ip             = optional(string)
    remote_mount          = string
    local_mount           = string
    fs_type               = string
    mount_options         = optional(string)
    client_install_runner = optional(map(string), {})
    mount_runner          = optional(map(string), {})
  }))
  default  = []
  nullable = false
}
