variable "name_prefix" {
  description = "The VMs are called CLUSTER-PREFIX-001 and so on. By default it is the module's id."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("[A-Za-z0-9]", var.name_prefix))
    error_message = "name_prefix needs at least one letter or digit."
  }
}

variable "project_id" {
  description = "Project of the login VMs: the controller's project_id."
  type        = string
  nullable    = false
}

variable "region" {
  description = "Region of the login VMs. By default that of zone, or the controller's."
  type        = string
  default     = null
}

variable "zone" {
  description = "Zone of the login VMs. By default the controller's, or zone b of another region."
  type        = string
  default     = null

  validation {
    condition     = var.zone == null || var.region == null ? true : startswith(var.zone, "${var.region}-")
    error_message = "zone ${coalesce(var.zone, "?")} is not in region ${coalesce(var.region, "?")}. Choose a zone of that region, or set region too."
  }
}

variable "num_instances" {
  description = "Number of login VMs. By default one, or one for each of static_ips."
  type        = number
  default     = null

  validation {
    condition     = contains(range(1000), coalesce(var.num_instances, 1))
    error_message = "num_instances must be a whole number from 0 to 999."
  }
}

variable "static_ips" {
  description = "Internal address of each VM."
  type        = list(string)
  default     = []
  nullable    = false

  validation {
    condition     = length(var.static_ips) == 0 || length(var.static_ips) == coalesce(var.num_instances, length(var.static_ips))
    error_message = "static_ips needs one address for each VM. Remove num_instances, or make the two agree."
  }
}

variable "enable_login_public_ips" {
  description = "Whether each login VM has a public address."
  type        = bool
  default     = false
  nullable    = false
}
