variable "project_id" {
  description = "Project of the cluster."
  type        = string
  nullable    = false
}

variable "deployment_name" {
  description = "Name of the deployment."
  type        = string
  nullable    = false
}

variable "slurm_cluster_name" {
  description = "Name of the cluster, with which its VMs' names start. Unset, it comes from the deployment's name."
  type        = string
  default     = null
}

variable "partition" {
  description = "The partitions, from `use` of schedmd-slurm-gcp-v5-partition."
  type        = list(any)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for partition in var.partition : contains(keys(partition), "nodesets")])
    error_message = "partition takes only the output of schedmd-slurm-gcp-v5-partition. Put that module in `use`."
  }
}

variable "cloud_parameters" {
  description = "Slurm's power-saving settings. Unset, resume_timeout is 300 s, and more if the nodes' scripts are given more."
  type = object({
    no_comma_params = optional(bool, false)
    resume_rate     = optional(number, 0)
    resume_timeout  = optional(number)
    suspend_rate    = optional(number, 0)
    suspend_timeout = optional(number, 300)
    tree_width      = optional(number)
  })
  default  = {}
  nullable = false
}

variable "network_storage" {
  description = "File systems that every VM of the cluster mounts."
  type = list(object({
    server_ip             = optional(string)
    remote_mount          = string
    local_mount           = string
    fs_type               = string
    mount_options         = optional(string)
    client_install_runner = optional(map(string))
    mount_runner          = optional(map(string))
  }))
  default  = []
  nullable = false
}

variable "disable_default_mounts" {
  description = "Whether to leave out the controller's /home and /opt/apps."
  type        = bool
  default     = false
  nullable    = false
}

variable "compute_startup_script" {
  description = "A script that each node runs at its first boot, before its partition's."
  type        = string
  default     = ""
  nullable    = false
}

variable "compute_startup_scripts_timeout" {
  description = "Seconds that compute_startup_script may take; 0 for no limit."
  type        = number
  default     = 300
  nullable    = false
}

variable "prolog_scripts" {
  description = "Scripts that run on each node before a job."
  type        = list(object({ filename = string, content = string }))
  default     = []
  nullable    = false
}

variable "epilog_scripts" {
  description = "Scripts that run on each node after a job."
  type        = list(object({ filename = string, content = string }))
  default     = []
  nullable    = false
}

variable "enable_bigquery_load" {
  description = "Whether finished jobs are copied to BigQuery."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_cleanup_compute" {
  description = "Whether destroy removes the nodes and placement policies that the controller made. If false, it lists them."
  type        = bool
  default     = true
  nullable    = false
}

variable "enable_reconfigure" {
  description = "No longer needed: every deploy reaches the running cluster."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_cleanup_subscriptions" {
  description = "No longer needed: the cluster has no Pub/Sub subscriptions."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_devel" {
  description = "No longer needed: VMs always take their programs from the cluster's bucket, never from the image."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_slurm_gcp_plugins" {
  description = "Refused unless false: there are no plugins."
  type        = any
  default     = false
  nullable    = false

  validation {
    condition     = contains(["false", "\"false\"", "{}"], jsonencode(var.enable_slurm_gcp_plugins))
    error_message = "There are no slurm-gcp plugins here, so remove enable_slurm_gcp_plugins. For max_hops use placement_max_distance of schedmd-slurm-gcp-v6-nodeset; for the rest, prolog_scripts or compute_startup_script."
  }
}

variable "region" {
  description = "Region of the controller. Unset, it is that of the zone or the subnetwork."
  type        = string
  default     = null

  validation {
    condition     = var.region != null || var.zone != null || can(regex("regions/", var.subnetwork_self_link))
    error_message = "The controller needs a place. Set zone or region."
  }
}

variable "zone" {
  description = "Zone of the controller. Unset, it is the region's zone b."
  type        = string
  default     = null
}

variable "controller_startup_script" {
  description = "A script that the controller runs once, and again if it is edited."
  type        = string
  default     = ""
  nullable    = false
}

variable "controller_startup_scripts_timeout" {
  description = "Seconds that controller_startup_script may take; 0 for no limit."
  type        = number
  default     = 300
  nullable    = false
}

variable "login_startup_scripts_timeout" {
  description = "Seconds that a login module's startup_script may take; 0 for no limit."
  type        = number
  default     = 300
  nullable    = false
}

variable "enable_external_prolog_epilog" {
  description = "Whether nodes also run the prolog and epilog scripts that are in /opt/apps/adm/slurm."
  type        = bool
  default     = false
  nullable    = false
}

variable "slurm_conf_tpl" {
  description = "Path of a template for slurm.conf."
  type        = string
  default     = null
}

variable "slurmdbd_conf_tpl" {
  description = "Path of a template for slurmdbd.conf."
  type        = string
  default     = null
}

variable "cgroup_conf_tpl" {
  description = "Path of a template for cgroup.conf."
  type        = string
  default     = null
}

variable "cloudsql" {
  description = "The accounting database, from `use` of slurm-cloudsql-federation. Unset, the controller runs its own."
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
