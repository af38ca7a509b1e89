variable "instance_template" {
  description = "Link or name of a user's own global instance template, or null."
  type        = string
  default     = null
}

variable "project_id" {
  description = "Project in which a template given by name is looked for."
  type        = string
  nullable    = false
}

variable "vm" {
  description = "Settings as vm-spec takes them. With a template, only their labels, and their network if they name one, are kept."
  type        = any
  nullable    = false
}
