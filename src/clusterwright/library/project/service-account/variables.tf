variable "project_id" {
  description = "Project that holds the account, and in which it gets project_roles."
  type        = string
  nullable    = false
}

variable "deployment_name" {
  description = "Name of the deployment, with which the account's id starts."
  type        = string
  nullable    = false
}

variable "name" {
  description = "End of the account's id, which is DEPLOYMENT-NAME. An id that Google would refuse is cleaned, shortened and given a hash."
  type        = string
  nullable    = false

  validation {
    condition     = !strcontains(var.name, "@")
    error_message = "name is \"${var.name}\". This module makes a new account: give a short name such as compute. An existing account's address goes in the service_account_email of the module that runs as it."
  }
}

variable "display_name" {
  description = "Name shown in the console, of at most 100 bytes."
  type        = string
  default     = "Service Account"
  nullable    = false

  # Base64 is the only way to count bytes: it has four characters for every three.
  validation {
    condition     = floor(length(trim(base64encode(var.display_name), "=")) * 3 / 4) <= 100
    error_message = "display_name is longer than 100 bytes. Shorten it, and put the rest in description."
  }
}

variable "description" {
  description = "Description of the account, of at most 256 bytes."
  type        = string
  default     = "Service Account"
  nullable    = false

  validation {
    condition     = floor(length(trim(base64encode(var.description), "=")) * 3 / 4) <= 256
    error_message = "description is longer than 256 bytes. Shorten it."
  }
}

variable "project_roles" {
  description = "Roles in the project: logging.logWriter, roles/logging.logWriter, or the full name of a custom role."
  type        = list(string)
  nullable    = false

  validation {
    condition     = alltrue([for role in var.project_roles : can(regex("^(((projects|organizations)/[^/\\s]+/)?roles/)?[\\w.]+$", role))])
    error_message = "project_roles is ${jsonencode(var.project_roles)}. Give one role in each item, such as logging.logWriter or projects/PROJECT/roles/NAME."
  }
}

variable "generate_keys" {
  description = "Create a key for the account. It is kept in Terraform's state and given in the sensitive output key. VMs need none."
  type        = bool
  default     = false
  nullable    = false
}

variable "org_id" {
  description = "Number of the organisation, for grant_xpn_roles and grant_billing_role."
  type        = string
  default     = ""
  nullable    = false

  validation {
    condition     = can(regex("^((organizations/)?[0-9]+)?$", var.org_id))
    error_message = "org_id is \"${var.org_id}\". Give the organisation's number, which `gcloud organizations list` shows."
  }
}

variable "billing_account_id" {
  description = "Billing account to which grant_billing_role is confined."
  type        = string
  default     = ""
  nullable    = false
}

variable "grant_billing_role" {
  description = "Grant billing.user on billing_account_id or, without one, on the whole of org_id."
  type        = bool
  default     = false
  nullable    = false

  validation {
    condition     = !var.grant_billing_role || var.billing_account_id != "" || var.org_id != ""
    error_message = "grant_billing_role needs billing_account_id or org_id. Set one of them."
  }
}

variable "grant_xpn_roles" {
  description = "Grant compute.xpnAdmin and resourcemanager.organizationViewer on org_id, to administer every Shared VPC in it."
  type        = bool
  default     = false
  nullable    = false

  validation {
    condition     = !var.grant_xpn_roles || var.org_id != ""
    error_message = "grant_xpn_roles grants roles on an organisation. Set org_id, or remove grant_xpn_roles."
  }
}
