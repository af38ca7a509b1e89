variable "project_id" {
  description = "Project of the VMs. It must be the controller's."
  type        = string
  nullable    = false
}

variable "deployment_name" {
  description = "Name of the controller's deployment."
  type        = string
  nullable    = false
}

variable "module_id" {
  description = "The module's id in the blueprint, which keeps the VMs' names apart. It is filled in for you."
  type        = string
  default     = "login"
  nullable    = false
}

variable "slurm_cluster_name" {
  description = "Name of the cluster. If set, it must be the controller's."
  type        = string
  default     = null
}

variable "controller_instance_id" {
  description = "The controller, from `use` of schedmd-slurm-gcp-v5-controller."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("projects/[^/]+/zones/[^/]+/instances/[^/]+-controller$", var.controller_instance_id))
    error_message = "controller_instance_id must be the output of schedmd-slurm-gcp-v5-controller. Put that module in `use`."
  }
}

variable "controller_configuration" {
  description = "The controller's output of this name, from the same `use`. Without it, a deploy does not wait for the VMs to take up a change."
  type        = object({ sha256 = optional(string), setup_seconds = optional(number, 0), script_timeout = optional(number) })
  default     = {}
  nullable    = false
}

variable "num_instances" {
  description = "Number of login VMs."
  type        = number
  default     = 1
  nullable    = false

  validation {
    condition     = can(regex("^[0-9]{1,3}$", var.num_instances))
    error_message = "num_instances must be a whole number from 0 to 999."
  }
}

variable "region" {
  description = "Region of the VMs. Unset, it is that of the zone."
  type        = string
  default     = null
}

variable "zone" {
  description = "Zone of the VMs. Unset, it is where the controller was at their first deployment, or zone b of another region."
  type        = string
  default     = null

  validation {
    condition     = var.zone == null || var.region == null ? true : startswith(var.zone, "${var.region}-")
    error_message = "zone ${coalesce(var.zone, "?")} is not in region ${coalesce(var.region, "?")}. Choose a zone of that region, or set region too."
  }
}

variable "startup_script" {
  description = "A script that each VM runs once, and again if it is edited."
  type        = string
  default     = ""
  nullable    = false
}

variable "enable_reconfigure" {
  description = "No longer needed: every deploy reaches the running cluster."
  type        = bool
  default     = false
  nullable    = false
}

variable "pubsub_topic" {
  description = "No longer needed: the VMs learn of changes from the cluster's bucket."
  type        = string
  default     = null
}
