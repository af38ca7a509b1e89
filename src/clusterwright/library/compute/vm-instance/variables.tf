variable "project_id" {
  description = "Project in which to create the VMs."
  type        = string
  nullable    = false
}

variable "deployment_name" {
  description = "Name of the deployment, after which the VMs are named unless name_prefix is set."
  type        = string
  nullable    = false
}

variable "labels" {
  description = "Labels of the VMs, their disks and their addresses."
  type        = map(string)
}

variable "region" {
  description = "Region of the zone, for the placement policy and reserved addresses."
  type        = string
  nullable    = false
}

variable "zone" {
  description = "Zone of the VMs and their disks."
  type        = string
  nullable    = false

  validation {
    condition     = startswith(var.zone, "${var.region}-")
    error_message = "zone ${var.zone} is not in region ${var.region}. Choose a zone of that region, or set region too."
  }
}

variable "instance_count" {
  description = "Number of VMs. Lowering it deletes the last ones, with their disks."
  type        = number
  default     = 1
  nullable    = false

  validation {
    condition     = var.instance_count >= 0 && var.instance_count <= 1000 && floor(var.instance_count) == var.instance_count
    error_message = "instance_count is ${var.instance_count}. Give a whole number from 0 to 1000."
  }
}

variable "name_prefix" {
  description = "The VMs are called PREFIX-0, PREFIX-1 and so on. By default it is the deployment's name."
  type        = string
  default     = null
}

variable "add_deployment_name_before_prefix" {
  description = "Whether to call the VMs DEPLOYMENT-PREFIX-0 and so on."
  type        = bool
  default     = false
  nullable    = false
}

variable "machine_type" {
  description = "Machine type. Changing it stops and starts the VMs."
  type        = string
  default     = "c2-standard-60"
  nullable    = false
}

variable "min_cpu_platform" {
  description = "Oldest CPU platform to accept, such as \"Intel Ice Lake\"."
  type        = string
  default     = null
}

variable "threads_per_core" {
  description = "1 or 2. With 0, one thread wherever the machine allows that to be set; with null, the machine's own."
  type        = number
  default     = 0

  validation {
    condition     = contains([0, 1, 2], coalesce(var.threads_per_core, 0))
    error_message = "threads_per_core must be 0, 1, 2 or null."
  }
}

variable "guest_accelerator" {
  description = "GPUs to add, as a list of one type and count. Machines with built-in GPUs need none."
  type        = list(object({ type = string, count = number }))
  default     = []
  nullable    = false

  validation {
    condition     = length([for gpu in var.guest_accelerator : gpu if gpu.count > 0]) <= 1
    error_message = "A VM takes GPUs of one type. Give guest_accelerator one entry."
  }

  validation {
    condition     = alltrue([for gpu in var.guest_accelerator : gpu.count >= 0 && floor(gpu.count) == gpu.count])
    error_message = "The count in guest_accelerator must be a whole number, 0 or more."
  }
}

variable "instance_image" {
  description = "Boot image: a project, and a family or a name. By default Google's HPC image, or Rocky Linux 9 on Arm. Changing it replaces the boot disks."
  type        = map(string)
  default     = null

  validation {
    condition = var.instance_image == null ? true : contains(
      ["family project", "name project"],
      join(" ", [for key, value in var.instance_image : value == "" ? "" : key if value != null]),
    )
    error_message = "instance_image needs a project and exactly one of family and name, such as {project: debian-cloud, family: debian-12}."
  }
}

variable "disk_size_gb" {
  description = "Size of each boot disk. It grows in place; a smaller size replaces it."
  type        = number
  default     = 200
  nullable    = false

  validation {
    condition     = var.disk_size_gb >= 1 && floor(var.disk_size_gb) == var.disk_size_gb
    error_message = "disk_size_gb is ${var.disk_size_gb}. Give a whole number that is no smaller than the image."
  }
}

variable "disk_type" {
  description = "Type of the boot disks. By default the first of pd-standard, pd-balanced and hyperdisk-balanced that the machine takes. Changing it replaces them."
  type        = string
  default     = null
}

variable "auto_delete_boot_disk" {
  description = "Whether destroy deletes the boot disks. If false they stay in the project, and go on being billed."
  type        = bool
  default     = true
  nullable    = false
}

variable "additional_persistent_disks" {
  description = "Blank disks for each VM: their count, size in GB and type (by default a balanced one that the machine takes). Destroy deletes them."
  type = object({
    count = optional(number, 0)
    type  = optional(string)
    size  = optional(number, 200)
  })
  default  = {}
  nullable = false

  validation {
    condition     = contains(range(128), var.additional_persistent_disks.count)
    error_message = "additional_persistent_disks.count must be a whole number from 0 to 127."
  }
}

variable "local_ssd_count" {
  description = "Number of local SSDs of 375 GiB to add. Machines that come with local SSDs need none."
  type        = number
  default     = 0
  nullable    = false

  validation {
    condition     = contains(range(129), var.local_ssd_count)
    error_message = "local_ssd_count is ${var.local_ssd_count}. Give a whole number that the machine type allows."
  }
}

variable "local_ssd_interface" {
  description = "Interface of the added local SSDs: NVME or SCSI."
  type        = string
  default     = "NVME"
  nullable    = false

  validation {
    condition     = contains(["NVME", "SCSI"], var.local_ssd_interface)
    error_message = "local_ssd_interface is \"${var.local_ssd_interface}\". Use NVME or SCSI."
  }
}

variable "network_storage" {
  description = "File systems to mount at each boot, before the startup script. An entry without runners gets the standard ones."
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

  validation {
    condition     = alltrue([for entry in var.network_storage : can(regex("^\\s*/+[^/]", entry.local_mount))])
    error_message = "Each local_mount in network_storage must be a path below /, such as /home."
  }

  validation {
    condition = alltrue([
      for entry in var.network_storage :
      !contains(["nfs", "nfs4", "lustre", "managed_lustre"], entry.fs_type) || !contains(["none", "$controller"], coalesce(entry.server_ip, "none"))
    ])
    error_message = "A file system in network_storage has no server. Give its server_ip; only a Slurm cluster knows $controller."
  }
}

variable "startup_script" {
  description = "Script to run as root at each boot. It is kept in instance metadata, which every user of the VM can read."
  type        = string
  default     = null
}

variable "metadata" {
  description = "Instance metadata. A startup-script here runs after the mounts and startup_script."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "enable_oslogin" {
  description = "ENABLE or DISABLE OS Login, or INHERIT the project's choice."
  type        = string
  default     = "ENABLE"
  nullable    = false

  validation {
    condition     = contains(["ENABLE", "DISABLE", "INHERIT"], var.enable_oslogin)
    error_message = "enable_oslogin is \"${var.enable_oslogin}\". Use ENABLE, DISABLE or INHERIT."
  }
}

variable "allow_automatic_updates" {
  description = "Whether the image may go on updating its packages by itself."
  type        = bool
  default     = true
  nullable    = false
}

variable "service_account_email" {
  description = "Service account of the VMs. By default the project's Compute Engine account."
  type        = string
  default     = null
}

variable "service_account_scopes" {
  description = "Access scopes of the service account."
  type        = set(string)
  default     = ["https://www.googleapis.com/auth/cloud-platform"]
  nullable    = false
}

variable "placement_policy" {
  description = "Places the VMs close together, or with availability_domain_count far apart. Changing it replaces the VMs."
  type = object({
    vm_count                  = optional(number)
    availability_domain_count = optional(number)
    collocation               = optional(string)
    max_distance              = optional(number)
    gpu_topology              = optional(string)
  })
  default = null

  validation {
    condition     = try(var.placement_policy.collocation == null, true) ? true : var.placement_policy.collocation == "COLLOCATED" && var.placement_policy.availability_domain_count == null
    error_message = "placement_policy takes either collocation: COLLOCATED, or an availability_domain_count to spread the VMs."
  }

  validation {
    condition     = try(var.placement_policy.vm_count == null, true) ? true : var.placement_policy.vm_count == var.instance_count
    error_message = "placement_policy works only with exactly vm_count VMs. Make it equal to instance_count, or remove it."
  }

  validation {
    condition     = contains([1, 2, 3], try(coalesce(var.placement_policy.max_distance), 3))
    error_message = "max_distance in placement_policy must be 1, 2 or 3."
  }
}

variable "on_host_maintenance" {
  description = "MIGRATE or TERMINATE. By default TERMINATE for compact placement and for VMs that cannot migrate."
  type        = string
  default     = null

  validation {
    condition     = contains(["MIGRATE", "TERMINATE"], coalesce(var.on_host_maintenance, "MIGRATE"))
    error_message = "on_host_maintenance must be MIGRATE or TERMINATE."
  }
}

variable "automatic_restart" {
  description = "Whether Google restarts a VM that it stopped. By default it does, except for Spot VMs and compact placement."
  type        = bool
  default     = null
}

variable "provisioning_model" {
  description = "STANDARD, SPOT or RESERVATION_BOUND."
  type        = string
  default     = null

  validation {
    condition     = contains(["STANDARD", "SPOT", "RESERVATION_BOUND"], coalesce(var.provisioning_model, "STANDARD"))
    error_message = "provisioning_model must be STANDARD, SPOT or RESERVATION_BOUND."
  }

  validation {
    condition     = var.provisioning_model != "RESERVATION_BOUND" || var.reservation_name != ""
    error_message = "provisioning_model RESERVATION_BOUND needs a reservation_name."
  }
}

variable "spot" {
  description = "The same as provisioning_model SPOT."
  type        = bool
  default     = false
  nullable    = false

  validation {
    condition     = !var.spot || coalesce(var.provisioning_model, "SPOT") == "SPOT"
    error_message = "spot is true, but provisioning_model is not SPOT. Keep only provisioning_model."
  }
}

variable "reservation_name" {
  description = "Reservation to consume: its name, or projects/PROJECT/reservations/NAME for a shared one."
  type        = string
  default     = ""
  nullable    = false
}
