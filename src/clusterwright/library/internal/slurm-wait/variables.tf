variable "instances" {
  description = "Paths of the controller and login VMs."
  type        = list(string)
  nullable    = false
}

variable "group" {
  description = "Path of the instance group manager of a controller and its backup."
  type        = string
  default     = null
}

variable "config" {
  description = "SHA-256 of the cluster.json that the VMs must have applied; null for any."
  type        = string
  default     = null
}

variable "revisions" {
  description = "Values whose change is a reason to wait again."
  type        = list(string)
  nullable    = false
}

variable "setup_seconds" {
  description = "The longest that the user's mounts and scripts can take."
  type        = number
  nullable    = false
}
