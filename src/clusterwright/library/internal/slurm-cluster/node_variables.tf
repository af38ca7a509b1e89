variable "nodesets" {
  description = "Sets of VMs. One that is listed twice is one nodeset. given_name is the name before it was shortened."
  type = list(object({
    name       = string
    given_name = optional(string)
    project    = optional(string)
    static     = number
    dynamic    = number
    node_conf  = optional(map(string), {})

    vm                = any # as vm-spec takes it
    instance_template = optional(string)

    region          = string
    zones           = optional(list(string), []) # the only ones allowed, if any are listed
    preferred_zones = optional(list(string), [])
    denied_zones    = optional(list(string), [])
    target_shape    = optional(string, "ANY_SINGLE_ZONE")

    placement                 = optional(bool, false)
    max_distance              = optional(number)
    accelerator_topology      = optional(string)
    reservation               = optional(string, "")
    future_reservation        = optional(string, "")
    flex                      = optional(object({ enabled = bool, max_run_duration = optional(number), use_job_duration = optional(bool), use_bulk_insert = optional(bool, false) }), { enabled = false })
    instance_properties_json  = optional(string, "null")
    maintenance_interval      = optional(string, "")
    maintenance_reservation   = optional(bool, false)
    opportunistic_maintenance = optional(bool, false)

    network_storage        = optional(any, []) # as slurm-setup takes it
    startup_script         = optional(string)
    startup_script_timeout = optional(number) # by default that of the compute script
  }))
  default  = []
  nullable = false
}

variable "dynamic_nodesets" {
  description = "Sets of VMs that something else starts, and that join by a feature."
  type        = list(object({ nodeset_name = string, nodeset_feature = string, given_name = optional(string) }))
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for nodeset in var.dynamic_nodesets : can(regex("^[a-z0-9]+ [-A-Za-z0-9_.]+$", "${nodeset.nodeset_name} ${nodeset.nodeset_feature}"))])
    error_message = "A dynamic nodeset's name takes lower-case letters and digits, and its feature letters, digits and - _ . only."
  }
}

variable "tpu_nodesets" {
  description = "Sets of TPU VMs."
  type = list(object({
    name               = string
    given_name         = optional(string)
    static             = number
    dynamic            = number
    project            = string
    zone               = string
    node_type          = string
    accelerator_config = object({ topology = string, version = string })
    tf_version         = string
    preemptible        = bool
    preserve           = bool
    reserved           = bool
    data_disks         = list(string)
    docker_image       = string
    subnetwork         = string
    public_ip          = bool
    service_account    = object({ email = string, scopes = list(string) })
    network_storage    = any
  }))
  default  = []
  nullable = false
}

variable "partitions" {
  description = "Partitions, with the names of their nodesets. conf wins over is_default and the three times."
  type = list(object({
    name            = string
    nodesets        = list(string)
    exclusive       = bool
    conf            = optional(map(string), {})
    is_default      = optional(bool, false)
    suspend_time    = optional(number, 300) # negative for never
    resume_timeout  = optional(number)
    suspend_timeout = optional(number)
  }))
  default  = []
  nullable = false
}
