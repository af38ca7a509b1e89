variable "spec" {
  description = "The output of slurm-spec. With several VMs, each takes one entry of a longer access_config."
  type        = any
  nullable    = false
}

variable "names" {
  description = "One name for each VM. A name that Google would refuse is cleaned and given a hash."
  type        = list(string)
  nullable    = false
}

variable "zone" {
  description = "Zone of the VMs."
  type        = string
  nullable    = false
}

variable "addresses" {
  description = "The internal address of each VM, or none."
  type        = list(string)
  default     = []
  nullable    = false

  validation {
    condition     = length(var.addresses) == 0 || length(var.addresses) >= length(var.names)
    error_message = "${var.spec.subject}: static_ips needs one address for each of the ${length(var.names)} VMs."
  }

  validation {
    condition     = alltrue([for address in var.addresses : can(cidrnetmask("${address}/32"))])
    error_message = "${var.spec.subject}: each of static_ips must be an IPv4 address, such as 10.0.0.10."
  }
}

variable "attached_disks" {
  description = "Existing disks to attach, by device name."
  type        = map(object({ self_link = string, disk_id = string }))
  default     = {}
  nullable    = false
}

variable "after" {
  description = "Anything that must exist before the VMs and outlast them. Its value is not used."
  type        = any
  default     = null
}
