variable "project_id" {
  description = "Project of the nodes."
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
  description = "File systems that every node mounts."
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
  description = "No longer needed: every deploy updates the bucket and the files."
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

variable "labels" {
  description = "Labels of the cluster's bucket."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "slurm_control_host" {
  description = "Host name of your controller."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[A-Za-z0-9][-A-Za-z0-9.]*$", var.slurm_control_host))
    error_message = "slurm_control_host is \"${var.slurm_control_host}\". Give a host name alone; the port goes in slurm_control_host_port."
  }
}

variable "slurm_control_addr" {
  description = "Address or name at which nodes reach it. Unset, they look up slurm_control_host."
  type        = string
  default     = null

  validation {
    condition     = can(regex("^[A-Za-z0-9][-A-Za-z0-9.:]*$", coalesce(var.slurm_control_addr, "unset")))
    error_message = "slurm_control_addr must be an address or a host name."
  }
}

variable "slurm_control_host_port" {
  description = "Its SlurmctldPort. Unset, it is 6817."
  type        = string
  default     = null

  validation {
    condition     = can(regex("^[0-9]{1,5}(-[0-9]{1,5})?$", coalesce(var.slurm_control_host_port, "6817")))
    error_message = "slurm_control_host_port must be a port, such as 6817, or a range, such as 6820-6830."
  }
}

variable "munge_mount" {
  description = "The export from which nodes copy munge.key. Unset, server_ip is the controller."
  type = object({
    server_ip     = optional(string)
    remote_mount  = optional(string, "/etc/munge/")
    fs_type       = optional(string, "nfs")
    mount_options = optional(string, "")
  })
  default  = {}
  nullable = false
}

variable "output_dir" {
  description = "Local directory that the files are written to. A relative path starts at the group's directory."
  type        = string
  default     = "."
  nullable    = false
}

variable "install_dir" {
  description = "Directory that will hold the files on the controller. Unset, it is output_dir."
  type        = string
  default     = null

  validation {
    condition     = startswith(coalesce(var.install_dir, "/"), "/")
    error_message = "install_dir must be a full path, such as /etc/slurm/cloud."
  }
}

variable "slurm_bin_dir" {
  description = "Directory of scontrol and Slurm's other commands on the controller. Unset, they are looked for in /usr/local/bin and /usr/bin."
  type        = string
  default     = null
}

variable "slurm_log_dir" {
  description = "Directory on the controller to which the programs log."
  type        = string
  default     = "/var/log/slurm"
  nullable    = false
}

variable "google_app_cred_path" {
  description = "Path, on the controller, of the credentials with which the programs call Google."
  type        = string
  default     = null
}
