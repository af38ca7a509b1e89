variable "fs_type" {
  description = "nfs, nfs4, gcsfuse, lustre, managed_lustre, daos, or another type whose client the image has."
  type        = string
  nullable    = false

  validation {
    condition     = var.fs_type == lower(var.fs_type)
    error_message = "fs_type is \"${var.fs_type}\". Write it in lower case."
  }
}

variable "server_ip" {
  description = "Address or name of the server; for daos, the access points with commas between them."
  type        = string
  default     = ""
  nullable    = false

  validation {
    condition     = !startswith(var.fs_type, "nfs") || !strcontains(var.server_ip, "/")
    error_message = "server_ip is \"${var.server_ip}\". Give the server's address alone, and its path in remote_mount."
  }

  validation {
    condition     = !can(regex("^[^@:,\\s]*\\.[0-9]+$", var.server_ip)) || can(cidrnetmask("${var.server_ip}/32"))
    error_message = "server_ip is \"${var.server_ip}\", which is not an address. Give four numbers up to 255, or a host name."
  }

  validation {
    condition     = !startswith(trimspace(var.server_ip), "$") || trimspace(var.server_ip) == "$controller"
    error_message = "server_ip is \"${var.server_ip}\". The only name that stands for an address is $controller."
  }
}

variable "remote_mount" {
  description = "What to mount: an exported path, a Lustre file system, BUCKET[/DIRECTORY], or for daos POOL/CONTAINER."
  type        = string
  nullable    = false
}

variable "local_mount" {
  description = "Absolute path of the mount point. It alone names the runners, so their names are known at plan time."
  type        = string
  nullable    = false
}

variable "mount_options" {
  description = "Mount options with commas between them; for daos, options of dfuse without their dashes."
  type        = string
  default     = ""
  nullable    = false

  validation {
    condition     = !can(regex("(^|,)\\s*[^,=\\s]+\\s+[^,\\s]", var.mount_options)) || var.fs_type == "daos"
    error_message = "mount_options is \"${var.mount_options}\". Put commas between the options, not spaces."
  }
}

variable "lnet_port" {
  description = "Port on which the Lustre servers listen, if not the usual 988."
  type        = number
  default     = null
}

variable "daos_agent_config" {
  description = "YAML for daos_agent.yml. Its top-level keys replace the generated ones."
  type        = string
  default     = ""
  nullable    = false
}

variable "dfuse_environment" {
  description = "Environment variables of dfuse."
  type        = map(string)
  default     = {}
  nullable    = false
}
