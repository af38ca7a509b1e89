variable "network_storage" {
  description = "File systems to mount. One whose server_ip is empty or $controller is exported by the controller."
  type = list(object({
    server_ip             = optional(string, "")
    remote_mount          = string
    local_mount           = string
    fs_type               = string
    mount_options         = optional(string)
    client_install_runner = optional(map(string))
    mount_runner          = optional(map(string))
  }))
  default  = []
  nullable = false

  validation {
    condition     = alltrue([for entry in var.network_storage : can(regex("^\\s*/+[^/]", entry.local_mount))])
    error_message = "Each local_mount in network_storage must be a path below /, such as /home."
  }
}

variable "scripts" {
  description = "Startup scripts in order, each with its limit in seconds (0 for none). Those that do nothing are left out."
  type        = list(object({ name = string, content = optional(string, ""), timeout = optional(number, 300) }))
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for script in var.scripts : script.timeout >= 0])
    error_message = "The timeout of a startup script is a number of seconds, or 0 for none."
  }
}

variable "controller" {
  description = "Address of the controller; null in a module that cannot ask the controller to export anything."
  type        = string
  default     = null
}
