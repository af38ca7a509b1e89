variable "cloud_parameters" {
  description = "Keys of slurm.conf for scaling and scheduling. no_comma_params leaves LaunchParameters, SlurmctldParameters and GresTypes to your template."
  type = object({
    no_comma_params         = optional(bool, false)
    private_data            = optional(list(string))
    scheduler_parameters    = optional(list(string))
    resume_rate             = optional(number)
    resume_timeout          = optional(number)
    suspend_rate            = optional(number)
    suspend_timeout         = optional(number)
    slurmd_timeout          = optional(number)
    unkillable_step_timeout = optional(number)
    tree_width              = optional(number)
    topology_plugin         = optional(string)
    topology_param          = optional(string)
    prolog_flags            = optional(string)
    switch_type             = optional(string)
  })
  default  = {}
  nullable = false
}

variable "slurm_conf_tpl" {
  description = "Path of a template for slurm.conf."
  type        = string
  default     = null
}

variable "slurm_conf_template" {
  description = "Text of a template for slurm.conf. It wins over slurm_conf_tpl."
  type        = string
  default     = null
}

variable "slurmdbd_conf_tpl" {
  description = "Path of a template for slurmdbd.conf. Every user can read it, so write {db_pass} for the password."
  type        = string
  default     = null
}

variable "cgroup_conf_tpl" {
  description = "Path of a file to use as cgroup.conf."
  type        = string
  default     = null
}

variable "controller_startup_script" {
  description = "Script that the controller runs as root at first boot, after the mounts. Every user of the cluster can read it."
  type        = string
  default     = "# no-op"
  nullable    = false
}

variable "controller_startup_scripts_timeout" {
  description = "Seconds that controller_startup_script may take; 0 for no limit."
  type        = number
  default     = 300
  nullable    = false

  validation {
    condition     = var.controller_startup_scripts_timeout >= 0
    error_message = "controller_startup_scripts_timeout is a number of seconds, or 0 for no limit."
  }
}

variable "login_startup_script" {
  description = "Script that each login VM runs as root at first boot, after the mounts. Every user of the cluster can read it."
  type        = string
  default     = "# no-op"
  nullable    = false
}

variable "login_startup_scripts_timeout" {
  description = "Seconds that login_startup_script may take; 0 for no limit."
  type        = number
  default     = 300
  nullable    = false

  validation {
    condition     = var.login_startup_scripts_timeout >= 0
    error_message = "login_startup_scripts_timeout is a number of seconds, or 0 for no limit."
  }
}

variable "compute_startup_script" {
  description = "Script that every compute node runs as root before its nodeset's startup_script. Every user of the cluster can read it."
  type        = string
  default     = "# no-op"
  nullable    = false
}

variable "compute_startup_scripts_timeout" {
  description = "Seconds that each of a compute node's startup scripts may take; 0 for no limit."
  type        = number
  default     = 300
  nullable    = false

  validation {
    condition     = var.compute_startup_scripts_timeout >= 0
    error_message = "compute_startup_scripts_timeout is a number of seconds, or 0 for no limit."
  }
}

variable "prolog_scripts" {
  description = "Scripts that run as root on each node before a job: a filename, and content or a local source."
  type = list(object({
    filename = optional(string)
    content  = optional(string)
    source   = optional(string)
  }))
  default  = []
  nullable = false
}

variable "epilog_scripts" {
  description = "Scripts that run as root on each node after a job."
  type = list(object({
    filename = optional(string)
    content  = optional(string)
    source   = optional(string)
  }))
  default  = []
  nullable = false
}

variable "task_prolog_scripts" {
  description = "Scripts that run as the job's user before each task."
  type = list(object({
    filename = optional(string)
    content  = optional(string)
    source   = optional(string)
  }))
  default  = []
  nullable = false
}

variable "task_epilog_scripts" {
  description = "Scripts that run as the job's user after each task."
  type = list(object({
    filename = optional(string)
    content  = optional(string)
    source   = optional(string)
  }))
  default  = []
  nullable = false
}

variable "enable_external_prolog_epilog" {
  description = "Whether nodes also run the prologs and epilogs in /opt/apps/adm/slurm."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_chs_gpu_health_check_prolog" {
  description = "Whether to check a node's GPUs before each job, and drain it if they fail."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_chs_gpu_health_check_epilog" {
  description = "Whether to check a node's GPUs after each job, and drain it if they fail."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_default_mounts" {
  description = "Whether the controller shares /home and /opt/apps, where no other file system is mounted."
  type        = bool
  default     = true
  nullable    = false
}

variable "network_storage" {
  description = "File systems for every VM of the cluster. The controller exports one whose server_ip is empty or $controller."
  type = list(object({
    server_ip             = optional(string)
    remote_mount          = string
    local_mount           = string
    fs_type               = string
    mount_options         = optional(string)
    client_install_runner = optional(map(string), {})
    mount_runner          = optional(map(string), {})
  }))
  default  = []
  nullable = false
}

variable "login_network_storage" {
  description = "File systems for the login VMs only."
  type = list(object({
    server_ip             = optional(string)
    remote_mount          = string
    local_mount           = string
    fs_type               = string
    mount_options         = optional(string)
    client_install_runner = optional(map(string), {})
    mount_runner          = optional(map(string), {})
  }))
  default  = []
  nullable = false
}

variable "enable_slurm_auth" {
  description = "Whether to authenticate with Slurm's own key in place of munge."
  type        = bool
  default     = false
  nullable    = false
}

variable "munge_mount" {
  description = "A server of your own that holds munge.key. Without a server_ip the controller makes the key and hands it out."
  type = object({
    server_ip     = optional(string)
    remote_mount  = string
    fs_type       = optional(string, "nfs")
    mount_options = optional(string, "")
  })
  default = null

  validation {
    condition     = !var.enable_slurm_auth || contains(["", "$controller"], try(trimspace(var.munge_mount.server_ip), ""))
    error_message = "With enable_slurm_auth there is no munge key. Name the server in slurm_key_mount."
  }
}

variable "slurm_key_mount" {
  description = "A server of your own that holds slurm.key, with enable_slurm_auth."
  type = object({
    server_ip     = optional(string)
    remote_mount  = string
    fs_type       = optional(string, "nfs")
    mount_options = optional(string, "")
  })
  default = null

  validation {
    condition     = var.enable_slurm_auth || contains(["", "$controller"], try(trimspace(var.slurm_key_mount.server_ip), ""))
    error_message = "slurm_key_mount needs enable_slurm_auth: true. For munge, name the server in munge_mount."
  }
}

variable "enable_bigquery_load" {
  description = "Whether to copy the records of finished jobs to BigQuery."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_debug_logging" {
  description = "Whether the cluster's own programs log in detail."
  type        = bool
  default     = false
  nullable    = false
}

variable "extra_logging_flags" {
  description = "Further logging. trace_api logs each call to Google's APIs."
  type        = map(bool)
  default     = {}
  nullable    = false

  validation {
    condition     = alltrue([for flag, on in var.extra_logging_flags : flag == "trace_api" || on != true])
    error_message = "The only key of extra_logging_flags is trace_api. For more detail, set enable_debug_logging."
  }
}

variable "enable_slurm_gcp_plugins" {
  description = "Refused: there are no plugins."
  type        = any
  default     = false
  nullable    = false

  validation {
    condition     = contains(["false", "\"false\"", "{}"], jsonencode(var.enable_slurm_gcp_plugins))
    error_message = "There are no plugins. In place of max_hops, set a nodeset's placement_max_distance; for other changes to its VMs, instance_properties."
  }
}
