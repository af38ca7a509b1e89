variable "project_id" {
  description = "Project of the bucket that holds the runners."
  type        = string
  nullable    = false
}

variable "deployment_name" {
  description = "Name of the deployment, with which the bucket's name starts."
  type        = string
  nullable    = false
}

variable "region" {
  description = "Location of the bucket."
  type        = string
  nullable    = false
}

variable "labels" {
  description = "Labels of the bucket."
  type        = map(string)
}

variable "gcs_bucket_path" {
  description = "gs://BUCKET or gs://BUCKET/DIRECTORY of an existing bucket, to use in place of a new one."
  type        = string
  default     = null

  validation {
    condition     = var.gcs_bucket_path == null || can(regex("^gs://[a-z0-9][-a-z0-9_.]+(/.*)?$", var.gcs_bucket_path))
    error_message = "gcs_bucket_path must be gs://BUCKET or gs://BUCKET/DIRECTORY."
  }
}

variable "bucket_viewers" {
  description = "Who else may read the bucket, such as serviceAccount:EMAIL for VMs with an account of their own."
  type        = list(string)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for member in var.bucket_viewers : can(regex("^[A-Za-z]+:\\S+$", member))])
    error_message = "Each of bucket_viewers must be serviceAccount:EMAIL, user:EMAIL, group:EMAIL or domain:DOMAIN."
  }
}

variable "debug_file" {
  description = "Local path at which to write a copy of the startup script."
  type        = string
  default     = null
}

variable "runners" {
  description = "Steps in order. Each has a type (shell, ansible-local or data), a destination, either content or source (a local file), and may have args and a name."
  type        = list(map(string))
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for runner in var.runners : try(contains(["shell", "ansible-local", "data"], runner.type), false)])
    error_message = "Each runner needs a type: shell, ansible-local or data."
  }

  validation {
    condition = alltrue([
      for runner in var.runners : can(regex("^[^\\r\\n]*[^/\\r\\n]$", runner.destination)) && !can(regex("^([^/].*/)?\\.\\.(/|$)", runner.destination))
    ])
    error_message = "Each runner needs a destination: the name of a temporary file, or the absolute path of a file that stays."
  }

  validation {
    condition     = alltrue([for runner in var.runners : (try(runner.content, null) == null) != (try(runner.source, null) == null)])
    error_message = "Each runner needs exactly one of content and source."
  }

  validation {
    condition     = alltrue(flatten([for runner in var.runners : [for key, value in coalesce(runner, {}) : contains(["type", "destination", "content", "source", "args", "name"], key)]]))
    error_message = "A runner takes only type, destination, content, source, args and name. Check the spelling of each key."
  }

  validation {
    condition     = alltrue([for runner in var.runners : try(runner.type != "data" || length(compact([runner.args])) == 0, true)])
    error_message = "A data runner is not run, so it takes no args. Remove them, or make its type shell."
  }
}

variable "install_ansible" {
  description = "Whether to install Ansible if the image has none. By default, only when a runner is ansible-local."
  type        = bool
  default     = null
}

variable "ansible_virtualenv_path" {
  description = "Directory of the Python environment into which Ansible is installed."
  type        = string
  default     = "/usr/local/ghpc-venv"
  nullable    = false

  validation {
    condition     = can(regex("^(/[\\w-]+)+$", var.ansible_virtualenv_path))
    error_message = "ansible_virtualenv_path is \"${var.ansible_virtualenv_path}\". Give an absolute path of letters, digits, _ and -."
  }
}

variable "docker" {
  description = "enabled installs Docker; world_writable lets every user reach it, and so become root; daemon_config is the text of daemon.json."
  type = object({
    enabled        = optional(bool, false)
    world_writable = optional(bool, false)
    daemon_config  = optional(string, "")
  })
  default  = {}
  nullable = false

  validation {
    condition     = var.docker.daemon_config == "" || can(keys(jsondecode(var.docker.daemon_config)))
    error_message = "docker.daemon_config must be the text of a JSON object."
  }

  validation {
    condition     = var.docker.enabled || var.install_docker || !(var.docker.world_writable || var.enable_docker_world_writable || var.docker.daemon_config != "")
    error_message = "Docker is configured but not enabled. Set docker.enabled to true."
  }
}

variable "install_docker" {
  description = "The same as docker.enabled."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_docker_world_writable" {
  description = "The same as docker.world_writable."
  type        = bool
  default     = false
  nullable    = false
}

variable "managed_lustre" {
  description = "enabled installs the client of Managed Lustre; port is the one on which its servers listen."
  type = object({
    enabled = optional(bool, false)
    port    = optional(number, 988)
  })
  default  = {}
  nullable = false

  validation {
    condition     = var.managed_lustre.enabled || var.managed_lustre.port == 988
    error_message = "managed_lustre has a port but is not enabled. Set managed_lustre.enabled to true."
  }

  validation {
    condition     = var.managed_lustre.port >= 1 && var.managed_lustre.port <= 65535
    error_message = "The port in managed_lustre must be from 1 to 65535. Managed Lustre uses 988, or 6988 with GKE support."
  }
}

variable "local_ssd_filesystem" {
  description = "With a mountpoint, joins the VM's local SSDs into one file system (ext4 or xfs) whose top directory has these permissions."
  type = object({
    fs_type     = optional(string, "ext4")
    mountpoint  = optional(string, "")
    permissions = optional(string, "0755")
  })
  default  = {}
  nullable = false

  validation {
    condition     = contains(["ext4", "xfs"], var.local_ssd_filesystem.fs_type)
    error_message = "local_ssd_filesystem.fs_type must be ext4 or xfs."
  }

  validation {
    condition     = can(regex("^(/+[^/].*)?$", var.local_ssd_filesystem.mountpoint))
    error_message = "local_ssd_filesystem.mountpoint must be a path below /, such as /mnt/localssd."
  }

  validation {
    condition     = can(regex("^[0-7]{3,4}$", var.local_ssd_filesystem.permissions))
    error_message = "local_ssd_filesystem.permissions must be octal digits in quotes, such as \"1777\"."
  }
}

variable "install_cloud_ops_agent" {
  description = "Whether to install Google's Ops Agent. A failure is only a warning."
  type        = bool
  default     = false
  nullable    = false
}

variable "install_stackdriver_agent" {
  description = "Whether to install Google's legacy monitoring and logging agents. A failure is only a warning."
  type        = bool
  default     = false
  nullable    = false

  validation {
    condition     = !(var.install_stackdriver_agent && var.install_cloud_ops_agent)
    error_message = "The two agents cannot run together. Keep one of install_stackdriver_agent and install_cloud_ops_agent."
  }
}

variable "configure_ssh_host_patterns" {
  description = "Hosts, such as hpc-*, that users reach by SSH without being asked about host keys. Each user gets a key at first login."
  type        = list(string)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for pattern in var.configure_ssh_host_patterns : can(regex("^!?[-\\w.:*?]+$", pattern))])
    error_message = "Each of configure_ssh_host_patterns must be one host name or address, in which * and ? may stand."
  }
}

variable "http_proxy" {
  description = "Proxy for HTTP and HTTPS, for the runners, login shells and the package manager."
  type        = string
  default     = ""
  nullable    = false

  validation {
    condition     = can(regex("^[^\\s\"'\\\\]*$", var.http_proxy))
    error_message = "http_proxy must be a URL such as http://proxy.internal:3128. Percent-encode any spaces, quotes and backslashes."
  }
}

variable "http_no_proxy" {
  description = "Hosts and domains, with commas between them, that are reached without http_proxy."
  type        = string
  default     = ".google.com,.googleapis.com,metadata.google.internal,localhost,127.0.0.1"
  nullable    = false

  validation {
    condition     = can(regex("^[^\"'\\\\]*$", var.http_no_proxy))
    error_message = "http_no_proxy must be hosts and domains with commas between them, and no quotes or backslashes."
  }
}

variable "install_cloud_rdma_drivers" {
  description = "Whether to install the drivers of Cloud RDMA, on Rocky Linux, if the image has none."
  type        = bool
  default     = false
  nullable    = false
}

variable "set_ofi_cloud_rdma_tunables" {
  description = "Whether to set the variables and limits with which libfabric and Intel MPI use Cloud RDMA."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_gpu_network_wait_online" {
  description = "Whether the runners wait until every network interface has its address, as the many of a GPU machine are slow to."
  type        = bool
  default     = false
  nullable    = false
}

variable "compute_endpoint_version" {
  description = "Version of the Compute Engine API, such as beta, that gcloud uses in the runners."
  type        = string
  default     = null
}

variable "gcloud_path_override" {
  description = "Directory on the VM that holds the gcloud for the runners. It comes first on their PATH."
  type        = string
  default     = ""
  nullable    = false
}
