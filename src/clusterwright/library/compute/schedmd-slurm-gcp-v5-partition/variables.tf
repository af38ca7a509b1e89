variable "project_id" {
  description = "Project of the nodes. It must be the controller's."
  type        = string
  nullable    = false
}

variable "deployment_name" {
  description = "No longer needed: the controller names the nodes."
  type        = string
  default     = null
}

variable "slurm_cluster_name" {
  description = "Name of the cluster. If set, it must be the controller's."
  type        = string
  default     = null
}

variable "partition_name" {
  description = "Name of the partition. It is part of each node's name."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[a-z][a-z0-9]{0,13}$", var.partition_name))
    error_message = "partition_name is \"${var.partition_name}\". Give at most 14 lower-case letters and digits, with a letter first."
  }
}

variable "node_groups" {
  description = "The groups of nodes, from `use` of schedmd-slurm-gcp-v5-node-group."
  type        = list(any)
  default     = []
  nullable    = false

  validation {
    condition     = length(var.node_groups) > 0
    error_message = "The partition has no nodes. Add a schedmd-slurm-gcp-v5-node-group module to its `use`."
  }

  validation {
    condition     = alltrue([for group in var.node_groups : contains(keys(group), "vm")])
    error_message = "node_groups takes only the output of schedmd-slurm-gcp-v5-node-group. Put that module in `use`."
  }

  validation {
    condition     = alltrue([for name in var.node_groups[*].group_name : length([for group in var.node_groups : name if group.group_name == name]) == 1])
    error_message = "Two node groups of the partition have the same name, which is ghpc by default. Give each its own `name`."
  }
}

variable "is_default" {
  description = "Whether jobs that name no partition run here."
  type        = bool
  default     = false
  nullable    = false
}

variable "exclusive" {
  description = "Whether each job has its nodes to itself. With no static nodes in the partition, it also has new VMs, which are deleted after it."
  type        = bool
  default     = true
  nullable    = false
}

variable "enable_placement" {
  description = "Whether nodes are placed close together, where their machine type allows that."
  type        = bool
  default     = true
  nullable    = false
}

variable "partition_conf" {
  description = "Keys for the partition's line in slurm.conf. They win over the other settings."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "region" {
  description = "Region of the nodes."
  type        = string
  nullable    = false
}

variable "zone" {
  description = "The only zone of the nodes, unless zones adds more. It does not count if a zone policy is set."
  type        = string
  default     = null
}

variable "zones" {
  description = "Further zones that nodes may use."
  type        = set(string)
  default     = []
  nullable    = false
}

variable "zone_policy_allow" {
  description = "Zones to try first. The others of the region stay allowed."
  type        = set(string)
  default     = []
  nullable    = false
}

variable "zone_policy_deny" {
  description = "Zones that are never used, whatever else names them."
  type        = set(string)
  default     = []
  nullable    = false
}

variable "zone_target_shape" {
  description = "How nodes that start together spread over zones: ANY, ANY_SINGLE_ZONE or BALANCED."
  type        = string
  default     = "ANY_SINGLE_ZONE"
  nullable    = false

  validation {
    condition     = contains(["ANY", "ANY_SINGLE_ZONE", "BALANCED"], var.zone_target_shape)
    error_message = "zone_target_shape must be ANY, ANY_SINGLE_ZONE or BALANCED."
  }
}

variable "subnetwork_self_link" {
  description = "Link or name of the subnetwork."
  type        = string
  default     = null
}

variable "subnetwork_project" {
  description = "Project of a subnetwork that is given by name."
  type        = string
  default     = null
}

variable "network_storage" {
  description = "File systems that the partition's nodes mount, besides the controller's."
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

variable "startup_script" {
  description = "A script that each node runs at its first boot."
  type        = string
  default     = ""
  nullable    = false
}

variable "partition_startup_scripts_timeout" {
  description = "Seconds that startup_script may take; 0 for no limit."
  type        = number
  default     = 300
  nullable    = false
}

variable "enable_reconfigure" {
  description = "No longer needed: every deploy reaches the running cluster."
  type        = bool
  default     = false
  nullable    = false
}
