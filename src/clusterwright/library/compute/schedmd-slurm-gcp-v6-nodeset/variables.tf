variable "name" {
  description = "Name of the nodeset; by default the module's id. Its first 14 letters and digits go into the nodes' names."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("[A-Za-z0-9]", var.name))
    error_message = "name needs at least one letter or digit."
  }
}

variable "project_id" {
  description = "Project of the nodes: the controller's project_id."
  type        = string
  nullable    = false
}

variable "region" {
  description = "Region of the nodes."
  type        = string
  nullable    = false
}

variable "zone" {
  description = "Zone of the nodes."
  type        = string
  nullable    = false

  validation {
    condition     = startswith(var.zone, "${var.region}-")
    error_message = "zone ${var.zone} is not in region ${var.region}. Choose a zone of that region, or set region too."
  }
}

variable "zones" {
  description = "Further zones in which nodes may start."
  type        = set(string)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for zone in var.zones : startswith(zone, "${var.region}-")])
    error_message = "Each of zones must be in region ${var.region}."
  }
}

variable "zone_target_shape" {
  description = "How the nodes of one request are spread over the zones: ANY_SINGLE_ZONE, ANY or BALANCED."
  type        = string
  default     = "ANY_SINGLE_ZONE"
  nullable    = false

  validation {
    condition     = contains(["ANY_SINGLE_ZONE", "ANY", "BALANCED"], var.zone_target_shape)
    error_message = "zone_target_shape is \"${var.zone_target_shape}\". Use ANY_SINGLE_ZONE, ANY or BALANCED."
  }
}

variable "node_count_static" {
  description = "Number of nodes that always run."
  type        = number
  default     = 0
  nullable    = false

  validation {
    condition     = var.node_count_static >= 0 && floor(var.node_count_static) == var.node_count_static
    error_message = "node_count_static must be a whole number, 0 or more."
  }
}

variable "node_count_dynamic_max" {
  description = "Most nodes that start for jobs, besides the static ones."
  type        = number
  default     = 10
  nullable    = false

  validation {
    condition     = var.node_count_dynamic_max >= 0 && floor(var.node_count_dynamic_max) == var.node_count_dynamic_max
    error_message = "node_count_dynamic_max must be a whole number, 0 or more."
  }
}

variable "node_conf" {
  description = "Keys for the nodes' line in slurm.conf. They win over what follows from the machine type."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "startup_script" {
  description = "Script that each node runs as root at first boot, after the mounts. Every user of the cluster can read it."
  type        = string
  default     = "# no-op"
  nullable    = false
}

variable "network_storage" {
  description = "File systems for these nodes, besides the controller's network_storage."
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

variable "enable_placement" {
  description = "Whether to start nodes close together, where the machine type allows. By default yes, except with future_reservation or dws_flex."
  type        = bool
  default     = null

  validation {
    condition     = var.enable_placement != true || var.future_reservation == ""
    error_message = "A future_reservation has its own placement. Remove enable_placement."
  }
}

variable "placement_max_distance" {
  description = "How far apart placed nodes may be: 1 (one rack), 2 (neighbouring racks) or 3."
  type        = number
  default     = null

  validation {
    condition     = contains([1, 2, 3], coalesce(var.placement_max_distance, 3))
    error_message = "placement_max_distance must be 1, 2 or 3."
  }

  validation {
    condition     = var.placement_max_distance != 1 || !can(regex("^(a3-(high|mega|ultra)gpu|a4)-", var.machine_type))
    error_message = "${var.machine_type} does not take placement_max_distance 1. Use 2."
  }

  validation {
    condition     = coalesce(var.placement_max_distance, 3) == 3 || var.on_host_maintenance != "MIGRATE"
    error_message = "VMs with a placement_max_distance of 1 or 2 cannot migrate. Remove on_host_maintenance."
  }

  validation {
    condition     = var.placement_max_distance == null || coalesce(var.enable_placement, var.future_reservation == "")
    error_message = "placement_max_distance needs placement. Remove it, or remove enable_placement and future_reservation."
  }
}

variable "accelerator_topology" {
  description = "Shape of each group of connected GPUs, such as 1x72."
  type        = string
  default     = null

  validation {
    condition     = can(regex("^[1-9][0-9]*x[1-9][0-9]*$", coalesce(var.accelerator_topology, "1x1")))
    error_message = "accelerator_topology must be two numbers with an x between them, such as 1x72."
  }

  validation {
    condition     = var.accelerator_topology == null || coalesce(var.enable_placement, var.future_reservation == "")
    error_message = "accelerator_topology needs placement. Remove it, or remove enable_placement and future_reservation."
  }
}

variable "reservation_name" {
  description = "Reservation to consume: NAME or projects/PROJECT/reservations/NAME, with /reservationBlocks/BLOCK and /reservationSubBlocks/SUB_BLOCK if wanted."
  type        = string
  default     = ""
  nullable    = false

  validation {
    condition     = var.reservation_name == "" || length(setsubtract(var.zones, [var.zone])) == 0
    error_message = "A reservation is in one zone. Remove zones, and set zone to that of reservation_name."
  }
}

variable "future_reservation" {
  description = "Future reservation to consume: NAME or projects/PROJECT/zones/ZONE/futureReservations/NAME. Outside its window the nodes are down."
  type        = string
  default     = ""
  nullable    = false

  validation {
    condition     = can(regex("^((projects/[^/ ]+/zones/${var.zone}/futureReservations/)?[a-z][-a-z0-9]*)?$", var.future_reservation))
    error_message = "future_reservation must be NAME or projects/PROJECT/zones/${var.zone}/futureReservations/NAME."
  }

  validation {
    condition     = var.future_reservation == "" || var.reservation_name == ""
    error_message = "Keep only one of future_reservation and reservation_name."
  }

  validation {
    condition     = var.future_reservation == "" || length(setsubtract(var.zones, [var.zone])) == 0
    error_message = "A reservation is in one zone. Remove zones, and set zone to that of future_reservation."
  }
}

variable "dws_flex" {
  description = "Waits in Google's queue for capacity, then runs for at most max_run_duration seconds, or with use_job_duration for the job's time limit. Setting any key turns it on."
  type = object({
    enabled          = optional(bool, true)
    max_run_duration = optional(number, 604800)
    use_job_duration = optional(bool, false)
    use_bulk_insert  = optional(bool, false)
  })
  default  = { enabled = false }
  nullable = false

  validation {
    condition     = var.dws_flex.max_run_duration >= 600 && var.dws_flex.max_run_duration <= 604800
    error_message = "dws_flex.max_run_duration is ${var.dws_flex.max_run_duration}. Give from 600 to 604800 seconds."
  }

  validation {
    condition     = !var.dws_flex.enabled || !(var.enable_spot_vm || var.preemptible)
    error_message = "Nodes of dws_flex cannot be Spot VMs. Remove enable_spot_vm and preemptible, or dws_flex."
  }

  validation {
    condition     = !var.dws_flex.enabled || "${var.reservation_name}${var.future_reservation}" == ""
    error_message = "Nodes of dws_flex cannot consume a reservation. Remove the reservation, or dws_flex."
  }

  validation {
    condition     = !var.dws_flex.enabled || var.on_host_maintenance != "MIGRATE"
    error_message = "Nodes of dws_flex cannot migrate. Remove on_host_maintenance."
  }

  validation {
    condition     = !var.dws_flex.enabled || length(setsubtract(var.zones, [var.zone])) == 0
    error_message = "dws_flex waits in one zone. Remove zones."
  }
}

variable "maintenance_interval" {
  description = "How Google schedules the hosts' maintenance, such as PERIODIC."
  type        = string
  default     = null

  validation {
    condition     = contains(["AS_NEEDED", "PERIODIC", "RECURRENT"], coalesce(var.maintenance_interval, "PERIODIC"))
    error_message = "maintenance_interval must be AS_NEEDED, PERIODIC or RECURRENT."
  }
}

variable "enable_maintenance_reservation" {
  description = "Whether to keep jobs off a node during its announced maintenance, with a Slurm reservation."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_opportunistic_maintenance" {
  description = "Whether to start a node's announced maintenance as soon as it is idle."
  type        = bool
  default     = false
  nullable    = false
}

variable "instance_properties" {
  description = "Replaces top-level keys of instanceProperties in the controller's requests to Compute Engine."
  type        = any
  default     = null

  validation {
    condition     = var.instance_properties == null || can(keys(var.instance_properties))
    error_message = "instance_properties must be a map, such as {scheduling: {provisioningModel: SPOT}}."
  }
}

variable "confidential_instance_type" {
  description = "SEV, SEV_SNP or TDX, with enable_confidential_vm. By default what the machine's processor has."
  type        = string
  default     = null

  validation {
    condition     = contains(["SEV", "SEV_SNP", "TDX"], coalesce(var.confidential_instance_type, "SEV"))
    error_message = "confidential_instance_type must be SEV, SEV_SNP or TDX."
  }

  validation {
    condition     = var.confidential_instance_type == null || var.enable_confidential_vm
    error_message = "confidential_instance_type needs enable_confidential_vm: true."
  }
}
