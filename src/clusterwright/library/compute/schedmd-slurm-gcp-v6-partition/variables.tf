variable "partition_name" {
  description = "Name of the partition."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[a-z][-a-z0-9]*$", var.partition_name)) && var.partition_name != "default"
    error_message = "partition_name is \"${var.partition_name}\". Use lower-case letters, digits and hyphens, with a letter first; Slurm keeps \"default\" for itself."
  }
}

variable "is_default" {
  description = "Whether jobs that name no partition run here."
  type        = bool
  default     = false
  nullable    = false
}

variable "exclusive" {
  description = "Whether each job gets new VMs of its own, which are deleted after it. By default yes, unless there are static nodes."
  type        = bool
  default     = null
}

variable "partition_conf" {
  description = "Keys for the partition's line in slurm.conf. They win over the other settings, and null leaves a key out."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "nodeset" {
  description = "Outputs of nodeset modules."
  type        = list(any)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for nodeset in var.nodeset : contains(keys(nodeset), "vm")])
    error_message = "nodeset takes the output of schedmd-slurm-gcp-v6-nodeset. Put that module in `use`."
  }
}

variable "nodeset_dyn" {
  description = "Outputs of nodeset-dynamic modules."
  type        = list(object({ nodeset_name = string, nodeset_feature = string, given_name = optional(string) }))
  default     = []
  nullable    = false
}

variable "nodeset_tpu" {
  description = "Outputs of nodeset-tpu modules."
  type        = list(any)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for nodeset in var.nodeset_tpu : contains(keys(nodeset), "preserve")])
    error_message = "nodeset_tpu takes the output of schedmd-slurm-gcp-v6-nodeset-tpu. Put that module in `use`."
  }
}

variable "suspend_time" {
  description = "Seconds for which a node is idle before its VM is deleted; negative for never."
  type        = number
  default     = 300
  nullable    = false

  validation {
    condition     = floor(var.suspend_time) == var.suspend_time
    error_message = "suspend_time must be a whole number of seconds."
  }
}

variable "resume_timeout" {
  description = "Seconds in which a node must boot and run its scripts. By default that of the controller's cloud_parameters, else 300, or 600 for TPUs."
  type        = number
  default     = null

  validation {
    condition     = var.resume_timeout == null ? true : var.resume_timeout >= 0 && floor(var.resume_timeout) == var.resume_timeout
    error_message = "resume_timeout must be a whole number, 0 or more."
  }
}

variable "suspend_timeout" {
  description = "Seconds in which a node's VM must be gone. By default that of the controller's cloud_parameters, else 120, or 240 for TPUs."
  type        = number
  default     = null

  validation {
    condition     = var.suspend_timeout == null ? true : var.suspend_timeout >= 0 && floor(var.suspend_timeout) == var.suspend_timeout
    error_message = "suspend_timeout must be a whole number, 0 or more."
  }
}

variable "network_storage" {
  description = "Refused: file systems belong to a nodeset or to the controller."
  type        = list(any)
  default     = []
  nullable    = false

  validation {
    condition     = length(var.network_storage) == 0
    error_message = "A partition mounts nothing. Put the file system in the `use` of its nodeset, or of the controller for every VM."
  }
}
