variable "cluster" {
  description = "The cluster that the VM belongs to. A module other than the controller's cannot know its id."
  type        = object({ name = string, bucket_path = string, id = optional(string), universe_domain = optional(string, "googleapis.com") })
  nullable    = false
}

variable "role" {
  description = "controller, login or compute."
  type        = string
  nullable    = false
}

variable "subject" {
  description = "What messages call the VM."
  type        = string
  nullable    = false
}

variable "project_id" {
  description = "Project of the VM."
  type        = string
  nullable    = false
}

variable "region" {
  description = "Region of the VM."
  type        = string
  nullable    = false
}

variable "vm" {
  description = "The user's settings, as vm-spec takes them."
  type        = any
  nullable    = false
}

variable "metadata" {
  description = "Further items for the runtime: slurm_nodeset, slurmd_feature or slurm_setup."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "placement" {
  description = "Whether the controller may put the VM in a compact placement policy."
  type        = bool
  default     = false
  nullable    = false
}

variable "flex_seconds" {
  description = "For a VM that waits in Google's queue for capacity, the longest that it may run."
  type        = number
  default     = null
}
