variable "project_id" {
  description = "Project of the nodes. It must be the controller's."
  type        = string
  nullable    = false
}

variable "name" {
  description = "Name of the group within its partition. It is part of each node's name."
  type        = string
  default     = "ghpc"
  nullable    = false

  validation {
    condition     = can(regex("^[a-z][a-z0-9]{0,13}$", var.name))
    error_message = "name is \"${var.name}\". Give at most 14 lower-case letters and digits, with a letter first."
  }
}

variable "node_count_static" {
  description = "Nodes that always run."
  type        = number
  default     = 0
  nullable    = false
}

variable "node_count_dynamic_max" {
  description = "Further nodes, which run only when jobs need them."
  type        = number
  default     = 10
  nullable    = false
}

variable "node_conf" {
  description = "Keys for the nodes' line in slurm.conf. They win over those that come from the machine type."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "enable_smt" {
  description = "Whether each core runs two threads, where the machine can."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_spot_vm" {
  description = "Whether the nodes are Spot VMs."
  type        = bool
  default     = false
  nullable    = false
}

variable "spot_instance_config" {
  description = "What happens to a Spot VM that is preempted: STOP or DELETE."
  type        = object({ termination_action = optional(string) })
  default     = {}
  nullable    = false
}

variable "reservation_name" {
  description = "A specific reservation to use: NAME or projects/PROJECT/reservations/NAME."
  type        = string
  default     = ""
  nullable    = false
}

variable "maintenance_interval" {
  description = "PERIODIC, or empty for the usual maintenance."
  type        = string
  default     = ""
  nullable    = false

  validation {
    condition     = contains(["", "PERIODIC"], var.maintenance_interval)
    error_message = "maintenance_interval must be PERIODIC or empty."
  }
}

variable "bandwidth_tier" {
  description = "platform_default, virtio_enabled, gvnic_enabled or tier_1_enabled."
  type        = string
  default     = "platform_default"
  nullable    = false

  validation {
    condition     = contains(["platform_default", "virtio_enabled", "gvnic_enabled", "tier_1_enabled"], var.bandwidth_tier)
    error_message = "bandwidth_tier must be platform_default, virtio_enabled, gvnic_enabled or tier_1_enabled."
  }
}

variable "disable_public_ips" {
  description = "Whether nodes have no public address, unless access_config gives one."
  type        = bool
  default     = true
  nullable    = false
}

variable "additional_networks" {
  description = "Interfaces besides the one in the partition's subnetwork."
  type = list(object({
    network            = optional(string)
    subnetwork         = optional(string)
    subnetwork_project = optional(string)
    network_ip         = optional(string)
    nic_type           = optional(string)
    stack_type         = optional(string)
    queue_count        = optional(number)
    access_config      = optional(list(object({ nat_ip = optional(string), network_tier = optional(string) })), [])
    ipv6_access_config = optional(list(object({ network_tier = optional(string) })), [])
    alias_ip_range     = optional(list(object({ ip_cidr_range = string, subnetwork_range_name = optional(string) })), [])
  }))
  default  = []
  nullable = false
}
