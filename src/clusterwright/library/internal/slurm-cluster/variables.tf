variable "project_id" {
  description = "Project in which the nodes are made."
  type        = string
  nullable    = false
}

variable "deployment_name" {
  description = "Name of the deployment."
  type        = string
  nullable    = false
}

variable "slurm_cluster_name" {
  description = "Name of the cluster; null for the default."
  type        = string
  default     = null
}

variable "universe_domain" {
  description = "Domain of Google's APIs."
  type        = string
  default     = "googleapis.com"
  nullable    = false
}

variable "labels" {
  description = "Labels of the bucket and of TPU nodes."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "bucket" {
  description = "Where cluster.json goes. name counts only if create is false; project and location only if it is true."
  type = object({
    create    = optional(bool, true)
    name      = optional(string)
    directory = optional(string)
    project   = optional(string)
    location  = optional(string, "US")
    kms_key   = optional(string)
  })
  default  = {}
  nullable = false
}

variable "controller" {
  description = "The output for_cluster of slurm-controller; for a controller of the user's own, its hosts, port and hybrid."
  type = object({
    hosts           = list(object({ name = string, address = optional(string) }))
    port            = optional(string, "6820-6830")
    state_disk      = optional(string)
    database_secret = optional(string)
    hybrid          = optional(object({ install_dir = string, slurm_bin_dir = string, log_dir = string, credentials = string }))
  })
  nullable = false
}

variable "readers" {
  description = "Service accounts that read the configuration, besides those of the nodesets."
  type        = list(string)
  default     = []
  nullable    = false
}

variable "enable_cleanup_compute" {
  description = "Whether destroy removes what the controller made, or only lists it."
  type        = bool
  default     = true
  nullable    = false
}

variable "options" {
  description = "Settings that go to the runtime much as they are."
  type = object({
    compute_api    = optional(string, "beta")
    auth           = optional(string, "munge")
    key_mount      = optional(object({ server_ip = string, remote_mount = string, fs_type = string, mount_options = optional(string, "") }))
    bigquery_load  = optional(bool, false)
    debug          = optional(bool, false)
    log_flags      = optional(list(string), [])
    external_hooks = optional(bool, false)
    gpu_check      = optional(list(string), [])
  })
  default  = {}
  nullable = false
}

variable "cloud_parameters" {
  description = "Keys of slurm.conf. The runtime has the defaults."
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
    topology_plugin         = optional(string)
    topology_param          = optional(string)
    tree_width              = optional(number)
    prolog_flags            = optional(string)
    switch_type             = optional(string)
  })
  default  = {}
  nullable = false

  validation {
    condition = !can(regex("[\\s#\"\\\\]", join("", compact(flatten([
      for name, value in var.cloud_parameters : value if value != null
    ])))))
    error_message = "A value in cloud_parameters holds a space, line break, #, quote or backslash, which would end it early in slurm.conf. Remove that character."
  }

  validation {
    condition = alltrue([
      for name, value in var.cloud_parameters : can(regex("^[0-9]+$", value)) if value != null && can(regex("_(rate|timeout|width)$", name))
    ])
    error_message = "The rates, timeouts and tree_width in cloud_parameters must be whole numbers, 0 or more."
  }

  validation {
    condition = alltrue([
      for item in coalesce(var.cloud_parameters.private_data, []) :
      can(regex("(?i)^((all|usage|(account|cloud|event|job|node|partition|reservation|user)s?)(,|$))+$", item))
    ])
    error_message = "private_data in cloud_parameters takes accounts, events, jobs, nodes, partitions, reservations, usage and users."
  }
}

variable "templates" {
  description = "Local paths of the three templates. slurm_text is the text itself, and wins."
  type        = object({ slurm = optional(string), slurmdbd = optional(string), cgroup = optional(string), slurm_text = optional(string) })
  default     = {}
  nullable    = false

  validation {
    condition     = alltrue([for path in compact([var.templates.slurm, var.templates.slurmdbd, var.templates.cgroup]) : try(fileexists(pathexpand(path)), false)])
    error_message = "slurm_conf_tpl, slurmdbd_conf_tpl and cgroup_conf_tpl are paths of files, and one of these is not there. For a file beside the blueprint write $(ghpc_stage(\"NAME\"))."
  }
}

variable "hooks" {
  description = "Scripts under prolog, epilog, task_prolog and task_epilog."
  type        = map(list(object({ filename = optional(string), content = optional(string), source = optional(string) })))
  default     = {}
  nullable    = false

  validation {
    condition     = alltrue([for hook in flatten(values(var.hooks)) : (hook.content == null) != (hook.source == null)])
    error_message = "Each prolog and epilog script needs exactly one of content and source."
  }

  validation {
    condition     = alltrue([for path in compact(flatten(values(var.hooks))[*].source) : try(fileexists(pathexpand(path)), false)])
    error_message = "The source of a prolog or epilog script is not there. For a file beside the blueprint write $(ghpc_stage(\"NAME\"))."
  }
}

variable "default_mounts" {
  description = "Whether the controller shares /home and /opt/apps."
  type        = bool
  default     = true
  nullable    = false
}

variable "network_storage" {
  description = "File systems of every role, as slurm-setup takes them."
  type        = any
  default     = []
  nullable    = false
}

variable "login_network_storage" {
  description = "File systems of the login VMs."
  type        = any
  default     = []
  nullable    = false
}

variable "startup_scripts" {
  description = "The script of each of controller, login and compute, with its limit in seconds."
  type        = map(object({ content = optional(string), timeout = optional(number) }))
  default     = {}
  nullable    = false
}
