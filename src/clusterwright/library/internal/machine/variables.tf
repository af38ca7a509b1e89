variable "machine_type" {
  description = "Name of a machine type. One of an unknown family gets what the newest families need, and nothing is refused."
  type        = string
  nullable    = false
}

variable "guest_accelerator" {
  description = "GPUs asked for. Entries with a count of 0 are dropped."
  type        = list(object({ type = string, count = number }))
  default     = []
  nullable    = false
}

variable "threads_per_core" {
  description = "1 or 2; 0 for one thread wherever that can be set; null for the machine's own."
  type        = number
  default     = null
}

variable "bandwidth_tier" {
  description = "not_enabled, gvnic_enabled or tier_1_enabled."
  type        = string
  default     = "not_enabled"
  nullable    = false
}

variable "spot" {
  description = "Whether the VM can be preempted."
  type        = bool
  default     = false
  nullable    = false
}

variable "confidential" {
  description = "Whether it is a Confidential VM."
  type        = bool
  default     = false
  nullable    = false
}

variable "prefer_terminate" {
  description = "Whether an unset on_host_maintenance is TERMINATE wherever Google allows that."
  type        = bool
  default     = false
  nullable    = false
}

variable "compact_placement" {
  description = "Whether the VM is in a compact placement policy."
  type        = bool
  default     = false
  nullable    = false
}

variable "on_host_maintenance" {
  description = "MIGRATE or TERMINATE; null for what fits."
  type        = string
  default     = null
}

variable "automatic_restart" {
  description = "Whether Google restarts a VM that it stopped; null for what fits."
  type        = bool
  default     = null
}
