variable "project_id" {
  description = "Project of the instance."
  type        = string
  nullable    = false
}

variable "deployment_name" {
  description = "Name of the deployment. A hash of it ends the instance's name."
  type        = string
  nullable    = false
}

variable "region" {
  description = "Region of the instance."
  type        = string
  nullable    = false
}

variable "labels" {
  description = "Labels of the instance and its endpoint."
  type        = map(string)
  nullable    = false
}

variable "sql_instance_name" {
  description = "Start of the instance's name. It cannot change later."
  type        = string
  nullable    = false
}

variable "tier" {
  description = "Machine of the instance, such as db-g1-small or db-custom-2-7680."
  type        = string
  nullable    = false
}

variable "edition" {
  description = "ENTERPRISE or ENTERPRISE_PLUS. Unset, it is the one that offers the tier."
  type        = string
  default     = null

  validation {
    condition     = contains(["ENTERPRISE", "ENTERPRISE_PLUS"], coalesce(var.edition, "ENTERPRISE"))
    error_message = "edition must be ENTERPRISE or ENTERPRISE_PLUS."
  }
}

variable "database_version" {
  description = "MYSQL_5_7, MYSQL_8_0 or MYSQL_8_4."
  type        = string
  default     = "MYSQL_8_0"
  nullable    = false

  validation {
    condition     = contains(["MYSQL_5_7", "MYSQL_8_0", "MYSQL_8_4"], var.database_version)
    error_message = "database_version is \"${var.database_version}\". Use MYSQL_5_7, MYSQL_8_0 or MYSQL_8_4."
  }
}

variable "database_flags" {
  description = "MySQL flags. innodb_lock_wait_timeout is 900 unless it is given here."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "data_cache_enabled" {
  description = "Whether to cache data on local SSD. Needs ENTERPRISE_PLUS."
  type        = bool
  default     = false
  nullable    = false
}

variable "disk_size_gb" {
  description = "Size of the disk, from 10. It can only grow."
  type        = number
  default     = null

  validation {
    condition     = coalesce(var.disk_size_gb, 10) >= 10 && coalesce(var.disk_size_gb, 10) % 1 == 0
    error_message = "disk_size_gb must be a whole number, 10 or more."
  }
}

variable "disk_autoresize" {
  description = "Whether the disk grows as it fills."
  type        = bool
  default     = true
  nullable    = false
}

variable "enable_backups" {
  description = "Whether to make a backup every day."
  type        = bool
  default     = false
  nullable    = false
}

variable "deletion_protection" {
  description = "Whether Terraform and Google refuse to delete the instance."
  type        = bool
  default     = false
  nullable    = false
}

variable "query_insights" {
  description = "Whether and how Query Insights records queries."
  type = object({
    enabled                 = optional(bool, false)
    query_plans_per_minute  = optional(number)
    query_string_length     = optional(number)
    record_application_tags = optional(bool)
    record_client_address   = optional(bool)
  })
  default  = {}
  nullable = false
}

variable "sql_username" {
  description = "The user as whom slurmdbd and BigQuery sign in."
  type        = string
  default     = "slurm"
  nullable    = false

  validation {
    condition     = can(regex("^[A-Za-z0-9_.-]{1,32}$", var.sql_username))
    error_message = "sql_username is \"${var.sql_username}\". Give 1 to 32 letters, digits, dots, hyphens or underscores."
  }
}

variable "sql_password" {
  description = "That user's password. Unset, it is random."
  type        = string
  default     = null
  sensitive   = true

  validation {
    condition     = var.sql_password == null || can(regex("^[^#\"\\\\[:cntrl:]]+$", var.sql_password))
    error_message = "sql_password is empty, or holds what slurmdbd.conf cannot: #, a double quote, a backslash or a control character. Choose another, or leave it unset for a random one."
  }
}

variable "user_managed_replication" {
  description = "Where the controller keeps the secret that holds the password, and with which keys. Unset, Google chooses."
  type        = list(object({ location = string, kms_key_name = optional(string) }))
  default     = []
  nullable    = false
}

variable "network_id" {
  description = "The network from which the database is reached: projects/PROJECT/global/networks/NAME."
  type        = string
  nullable    = false
}

variable "subnetwork_self_link" {
  description = "Subnetwork of the Private Service Connect endpoint. Unset, it is the network's only one in the region."
  type        = string
  default     = null
}

variable "private_vpc_connection_peering" {
  description = "The network's peering with Google's services, from `use` of private-service-access. The instance is then reached through it."
  type        = string
  default     = null
}

variable "use_psc_connection" {
  description = "True for Private Service Connect, false for a peering that the network already has. Unset, it is true unless private_vpc_connection_peering is set."
  type        = bool
  default     = null
}

variable "authorized_networks" {
  description = "Ranges outside RFC 1918 that may connect through the peering. The instance never has a public address."
  type        = list(string)
  default     = []
  nullable    = false
}
