variable "project_id" {
  description = "Project of the cluster."
  type        = string
  nullable    = false
}

variable "deployment_name" {
  description = "Name of the deployment, after which the cluster is named unless slurm_cluster_name is set."
  type        = string
  nullable    = false
}

variable "slurm_cluster_name" {
  description = "Name of the cluster. By default the deployment's name if that fits in 20 characters, else its start and a hash. Changing it makes a new, empty cluster."
  type        = string
  default     = null

  validation {
    condition     = can(regex("^[a-z]([-a-z0-9]{0,18}[a-z0-9])?$", coalesce(var.slurm_cluster_name, "unset")))
    error_message = "slurm_cluster_name takes at most 20 lower-case letters, digits and hyphens, with a letter first and no hyphen last."
  }
}

variable "region" {
  description = "Region of the controller and the bucket."
  type        = string
  nullable    = false
}

variable "zone" {
  description = "Zone of the controller. By default the region's zone b."
  type        = string
  default     = null
}

variable "partitions" {
  description = "Outputs of partition modules."
  type = list(object({
    partition_name        = string
    partition_conf        = optional(map(string), {})
    partition_nodeset     = optional(list(string), [])
    partition_nodeset_dyn = optional(list(string), [])
    partition_nodeset_tpu = optional(list(string), [])
    enable_job_exclusive  = optional(bool, false)
    is_default            = optional(bool)
    suspend_time          = optional(number)
    resume_timeout        = optional(number)
    suspend_timeout       = optional(number)
  }))
  default  = []
  nullable = false
}

variable "nodeset" {
  description = "Nodesets, as the partition modules pass them on."
  type        = list(any)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for entry in var.nodeset : contains(keys(entry), "vm")])
    error_message = "nodeset cannot be written by hand. Move the settings to a schedmd-slurm-gcp-v6-nodeset module, and put that in a partition's `use`, and the partition in the controller's."
  }
}

variable "nodeset_dyn" {
  description = "Dynamic nodesets, as the partition modules pass them on."
  type        = list(object({ nodeset_name = string, nodeset_feature = string, given_name = optional(string) }))
  default     = []
  nullable    = false
}

variable "nodeset_tpu" {
  description = "TPU nodesets, as the partition modules pass them on."
  type        = list(any)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for entry in var.nodeset_tpu : contains(keys(entry), "preserve")])
    error_message = "nodeset_tpu cannot be written by hand. Move the settings to a schedmd-slurm-gcp-v6-nodeset-tpu module, and put that in a partition's `use`, and the partition in the controller's."
  }
}

variable "login_nodes" {
  description = "Outputs of login modules."
  type        = list(any)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for entry in var.login_nodes : contains(keys(entry), "vm")])
    error_message = "login_nodes cannot be written by hand. Move the settings to a schedmd-slurm-gcp-v6-login module, and put that in the controller's `use`."
  }
}

variable "create_bucket" {
  description = "Whether to make a bucket for the cluster's configuration."
  type        = bool
  default     = true
  nullable    = false
}

variable "bucket_name" {
  description = "An existing bucket for the configuration, with create_bucket: false. It is never deleted."
  type        = string
  default     = null

  validation {
    condition     = var.create_bucket || var.bucket_name != null
    error_message = "create_bucket is false, so set bucket_name to a bucket that exists."
  }

  validation {
    condition     = can(regex("^(gs://)?[a-z0-9][-a-z0-9_.]+[a-z0-9]/?$", coalesce(var.bucket_name, "unset")))
    error_message = "bucket_name is ${jsonencode(var.bucket_name)}. Give the name of a bucket alone, and any directory in bucket_dir."
  }
}

variable "bucket_dir" {
  description = "The cluster's directory in the bucket, which no other cluster may use. By default CLUSTER-files."
  type        = string
  default     = null

  validation {
    condition     = can(regex("^[-A-Za-z0-9_./]+$", coalesce(var.bucket_dir, "unset")))
    error_message = "bucket_dir takes letters, digits and - _ . / only."
  }
}

variable "slurm_bucket_kms_key" {
  description = "Cloud KMS key that encrypts the configuration."
  type        = string
  default     = null
}

variable "controller_state_disk" {
  description = "The disk that holds the queue, accounting, keys and /home; null for none. By default pd-ssd where the machine takes it, of disk_size_gb but at least 50 GB."
  type        = object({ type = optional(string), size = optional(number) })
  default     = {}
}

variable "cloudsql" {
  description = "A database for accounting, as slurm-cloudsql-federation gives it. By default MariaDB on the controller."
  type = object({
    server_ip                = string
    user                     = string
    password                 = string
    db_name                  = string
    user_managed_replication = optional(list(object({ location = string, kms_key_name = optional(string) })), [])
  })
  default   = null
  sensitive = true
}

variable "enable_cleanup_compute" {
  description = "Whether destroy removes the nodes and placement policies that the controller made. If false it lists them."
  type        = bool
  default     = true
  nullable    = false
}

variable "enable_backup_controller" {
  description = "Whether to run a second controller. It needs cloudsql, and a shared file system at /var/spool/slurm."
  type        = bool
  default     = false
  nullable    = false
}

variable "controller_ha_type" {
  description = "With enable_backup_controller: zonal for both controllers in one zone, or regional. By default regional if backup_zone is set."
  type        = string
  default     = null

  validation {
    condition     = contains(["zonal", "regional"], coalesce(var.controller_ha_type, "zonal"))
    error_message = "controller_ha_type must be zonal or regional."
  }
}

variable "backup_zone" {
  description = "With enable_backup_controller: the second zone of a regional pair. By default zone c of the region, or b."
  type        = string
  default     = null

  validation {
    condition     = var.controller_ha_type != "zonal" || var.backup_zone == null || var.backup_zone == var.zone
    error_message = "A zonal pair has no backup_zone. Remove it, or make controller_ha_type regional."
  }
}

variable "controller_project_id" {
  description = "A project of their own for the controller, the bucket and the secret. By default project_id."
  type        = string
  default     = null
}

variable "controller_network_attachment" {
  description = "Network attachment through which the controller has a second interface, in the nodes' network."
  type        = string
  default     = null

  validation {
    condition     = can(regex("(^|/)networkAttachments/[^/]+$", coalesce(var.controller_network_attachment, "networkAttachments/unset")))
    error_message = "controller_network_attachment must be projects/PROJECT/regions/REGION/networkAttachments/NAME."
  }
}

variable "static_ips" {
  description = "Internal address of the controller, or two with a backup. By default they are reserved."
  type        = list(string)
  default     = []
  nullable    = false
}

variable "enable_controller_public_ips" {
  description = "Whether the controller has a public address."
  type        = bool
  default     = false
  nullable    = false
}

variable "subnetwork_stack_type" {
  description = "IPV4_ONLY or IPV4_IPV6, for the controller's first interface."
  type        = string
  default     = "IPV4_ONLY"
  nullable    = false

  validation {
    condition     = contains(["IPV4_ONLY", "IPV4_IPV6"], var.subnetwork_stack_type)
    error_message = "subnetwork_stack_type is \"${var.subnetwork_stack_type}\". Use IPV4_ONLY or IPV4_IPV6."
  }
}

variable "universe_domain" {
  description = "Domain of Google's APIs."
  type        = string
  default     = "googleapis.com"
  nullable    = false
}

variable "endpoint_versions" {
  description = "Version of Compute Engine's API that the controller calls: beta or v1."
  type        = object({ compute = optional(string, "beta") })
  default     = {}
  nullable    = false

  validation {
    condition     = contains(["beta", "v1"], var.endpoint_versions.compute)
    error_message = "endpoint_versions.compute is \"${var.endpoint_versions.compute}\". Use beta or v1."
  }
}

variable "gcloud_path_override" {
  description = "Refused: the cluster does not run gcloud."
  type        = string
  default     = ""
  nullable    = false

  validation {
    condition     = var.gcloud_path_override == ""
    error_message = "The cluster does not run gcloud. For your own scripts, set gcloud_path_override on their startup-script module only."
  }
}
