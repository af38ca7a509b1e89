variable "machine_type" {
  description = "Machine type of the controller."
  type        = string
  default     = "c2-standard-4"
  nullable    = false
}

variable "min_cpu_platform" {
  description = "Oldest CPU platform to accept, such as \"Intel Ice Lake\"."
  type        = string
  default     = null
}

variable "guest_accelerator" {
  description = "GPUs to add, as a list of one type and count. Machines with built-in GPUs need none."
  type        = list(object({ type = string, count = number }))
  default     = []
  nullable    = false
}

variable "advanced_machine_features" {
  description = "Processor settings. threads_per_core is 1 or 2; 0 for one thread wherever that can be set; null or left out for the machine's own."
  type = object({
    enable_nested_virtualization = optional(bool)
    threads_per_core             = optional(number)
    turbo_mode                   = optional(string)
    visible_core_count           = optional(number)
    performance_monitoring_unit  = optional(string)
    enable_uefi_networking       = optional(bool)
  })
  default  = { threads_per_core = 0 }
  nullable = false
}

variable "enable_smt" {
  description = "Whether cores keep all their threads: the older form of advanced_machine_features.threads_per_core."
  type        = bool
  default     = null
}

variable "instance_image" {
  description = "Boot image with Slurm in it: a project, and a family or a name. By default the published Slurm image for the machine's architecture."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "instance_image_custom" {
  description = "Confirms that the image has Slurm in it, and so ends the warning about a plain operating system."
  type        = bool
  default     = false
  nullable    = false
}

variable "allow_automatic_updates" {
  description = "Whether the image may go on updating its packages by itself."
  type        = bool
  default     = true
  nullable    = false
}

variable "disk_type" {
  description = "Type of the boot disk. By default pd-ssd, or a balanced type where the machine does not take that."
  type        = string
  default     = null
}

variable "disk_size_gb" {
  description = "Size of the boot disk."
  type        = number
  default     = 50
  nullable    = false
}

variable "disk_auto_delete" {
  description = "Whether the boot disk is deleted with its VM. If false it stays in the project, and goes on being billed."
  type        = bool
  default     = true
  nullable    = false
}

variable "disk_labels" {
  description = "Labels of the boot disk, besides those of the VM."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "disk_resource_manager_tags" {
  description = "Tags of the boot disk, as tagKeys/ID: tagValues/ID."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "disk_encryption_key" {
  description = "Cloud KMS key that encrypts the boot disk, and the state disk when that is made."
  type        = string
  default     = null
}

variable "disk_encryption_key_service_account" {
  description = "Service account that uses disk_encryption_key. By default Compute Engine's own."
  type        = string
  default     = null
}

variable "additional_disks" {
  description = "Blank disks for each VM, 100 GB and balanced by default. The type local-ssd adds a local SSD."
  type = list(object({
    disk_name                           = optional(string)
    device_name                         = optional(string)
    disk_type                           = optional(string)
    disk_size_gb                        = optional(number)
    disk_labels                         = optional(map(string), {})
    auto_delete                         = optional(bool)
    boot                                = optional(bool)
    disk_resource_manager_tags          = optional(map(string), {})
    disk_encryption_key                 = optional(string)
    disk_encryption_key_service_account = optional(string)
  }))
  default  = []
  nullable = false
}

variable "subnetwork_self_link" {
  description = "Subnetwork of the controller."
  type        = string
  nullable    = false
}

variable "additional_networks" {
  description = "Further network interfaces."
  type = list(object({
    network            = optional(string)
    subnetwork         = optional(string)
    subnetwork_project = optional(string)
    network_ip         = optional(string)
    nic_type           = optional(string)
    stack_type         = optional(string)
    queue_count        = optional(number)
    access_config      = optional(list(object({ nat_ip = optional(string), network_tier = optional(string) })), [])
    ipv6_access_config = optional(list(object({ network_tier = optional(string) })), [])
    alias_ip_range     = optional(list(object({ ip_cidr_range = string, subnetwork_range_name = optional(string) })), [])
  }))
  default  = []
  nullable = false
}

variable "bandwidth_tier" {
  description = "platform_default, virtio_enabled, gvnic_enabled, or tier_1_enabled for gVNIC with Tier_1 bandwidth, which costs more."
  type        = string
  default     = "platform_default"
  nullable    = false

  validation {
    condition     = contains(["platform_default", "virtio_enabled", "gvnic_enabled", "tier_1_enabled"], var.bandwidth_tier)
    error_message = "bandwidth_tier is \"${var.bandwidth_tier}\". Use platform_default, virtio_enabled, gvnic_enabled or tier_1_enabled."
  }
}

variable "can_ip_forward" {
  description = "Whether a VM may send and receive packets for other addresses, as a router does."
  type        = bool
  default     = false
  nullable    = false
}

variable "tags" {
  description = "Network tags, by which firewall rules pick VMs. The cluster's name is always one."
  type        = list(string)
  default     = []
  nullable    = false
}

variable "labels" {
  description = "Labels of the controller and its disks."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "resource_manager_tags" {
  description = "Tags of the controller, as tagKeys/ID: tagValues/ID."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "metadata" {
  description = "Instance metadata, which every user of the VM can read."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "enable_oslogin" {
  description = "Whether users log in through OS Login, or with SSH keys from metadata."
  type        = bool
  default     = true
  nullable    = false
}

# Not a string that may be null: a plan can tell an unknown address from an empty list, but not from null.
variable "service_account_email" {
  description = "Address of the controller's service account. By default the project's Compute Engine account, or with cloudsql a new one."
  type        = any
  default     = []
  nullable    = false

  validation {
    condition     = var.service_account_email == [] || can(regex("^([^@ ]+@[^@ ]+)?$", var.service_account_email))
    error_message = "service_account_email takes one address, such as controller@PROJECT.iam.gserviceaccount.com."
  }
}

variable "service_account_scopes" {
  description = "Access scopes of the service account."
  type        = set(string)
  default     = ["https://www.googleapis.com/auth/cloud-platform"]
  nullable    = false
}

variable "enable_confidential_vm" {
  description = "Whether to use Confidential VMs."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_shielded_vm" {
  description = "Whether to apply shielded_instance_config."
  type        = bool
  default     = false
  nullable    = false
}

variable "shielded_instance_config" {
  description = "Shielded VM features, with enable_shielded_vm. All are on by default."
  type = object({
    enable_integrity_monitoring = optional(bool, true)
    enable_secure_boot          = optional(bool, true)
    enable_vtpm                 = optional(bool, true)
  })
  default  = {}
  nullable = false
}

variable "preemptible" {
  description = "Whether to use Spot VMs, which Google may stop at any time."
  type        = bool
  default     = false
  nullable    = false
}

variable "on_host_maintenance" {
  description = "MIGRATE or TERMINATE. By default MIGRATE, unless the VM cannot migrate."
  type        = string
  default     = null

  validation {
    condition     = contains(["MIGRATE", "TERMINATE"], coalesce(var.on_host_maintenance, "MIGRATE"))
    error_message = "on_host_maintenance must be MIGRATE or TERMINATE."
  }
}
