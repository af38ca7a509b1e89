variable "enable_iap_ssh_ingress" {
  description = "Allow SSH (port 22) through Identity-Aware Proxy. Default: on, unless there is a network_profile."
  type        = bool
  default     = null
}

variable "enable_iap_rdp_ingress" {
  description = "Allow Remote Desktop (port 3389) through Identity-Aware Proxy."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_iap_winrm_ingress" {
  description = "Allow WinRM over HTTPS (port 5986) through Identity-Aware Proxy."
  type        = bool
  default     = false
  nullable    = false
}

variable "extra_iap_ports" {
  description = "More TCP ports, or ranges such as 8000-8100, to allow through Identity-Aware Proxy."
  type        = list(string)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for port in var.extra_iap_ports : can(regex("^[0-9]+(-[0-9]+)?$", port)) && try(max(split("-", port)...) <= 65535, false)])
    error_message = "extra_iap_ports is ${jsonencode(var.extra_iap_ports)}. Give numbers up to 65535, or ranges such as 8000-8100."
  }
}

variable "enable_internal_traffic" {
  description = "Allow all TCP, UDP and ICMP from network_address_range and from this network's subnetworks."
  type        = bool
  default     = true
  nullable    = false
}

variable "allowed_ssh_ip_ranges" {
  description = "Addresses or ranges, all IPv4 or all IPv6, that may connect directly to port 22."
  type        = list(string)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for range in var.allowed_ssh_ip_ranges : can(cidrhost(range, 0)) || can(cidrhost("${range}/32", 0))])
    error_message = "allowed_ssh_ip_ranges is ${jsonencode(var.allowed_ssh_ip_ranges)}. Each must be an address or a range such as 203.0.113.0/24."
  }
}

variable "firewall_log_config" {
  description = "Logging of the rules that this module adds by itself: DISABLE_LOGGING, INCLUDE_ALL_METADATA or EXCLUDE_ALL_METADATA."
  type        = string
  default     = "DISABLE_LOGGING"
  nullable    = false

  validation {
    condition     = contains(["DISABLE_LOGGING", "INCLUDE_ALL_METADATA", "EXCLUDE_ALL_METADATA"], var.firewall_log_config)
    error_message = "firewall_log_config is \"${var.firewall_log_config}\". Use DISABLE_LOGGING, INCLUDE_ALL_METADATA or EXCLUDE_ALL_METADATA."
  }
}

variable "firewall_rules" {
  description = <<-EOT
    More firewall rules. Each has a name, and allow or deny: a list of {protocol, ports}. Optional: direction (INGRESS,
    the default, or EGRESS), ranges (the sources of an ingress rule, the destinations of an egress rule), source_ranges,
    destination_ranges, source_tags, source_service_accounts, target_tags, target_service_accounts, priority, disabled,
    description and log_config: {metadata}.
  EOT
  type        = any
  default     = []
  nullable    = false

  validation {
    condition     = can(concat(var.firewall_rules, [])) && try(length(distinct([for rule in var.firewall_rules : coalesce(rule.name)])) == length(var.firewall_rules), false)
    error_message = "firewall_rules must be a list of rules, each with a name of its own."
  }

  validation {
    condition     = try(alltrue(flatten([for rule in var.firewall_rules : [for key, value in rule : contains(local.firewall_rule_keys, key)]])), true)
    error_message = "firewall_rules has unknown keys: ${try(join(", ", setsubtract(flatten([for rule in var.firewall_rules : keys(rule)]), local.firewall_rule_keys)), "")}. The keys are ${join(", ", local.firewall_rule_keys)}."
  }

  validation {
    condition = alltrue(flatten([
      for rule in try(concat(var.firewall_rules, []), []) : [
        for traffic in flatten([try(rule.allow[*], []), try(rule.deny[*], [])]) :
        try(alltrue([for key, value in traffic : contains(["protocol", "ports"], key)]), false) && can(traffic.protocol)
      ]
    ]))
    error_message = "Each item of allow and deny in firewall_rules has a protocol, may have ports, and has no other key: {protocol: tcp, ports: [80, 8000-8100]}."
  }

  validation {
    condition = alltrue(flatten([
      for rule in try(concat(var.firewall_rules, []), []) : [
        for config in try(rule.log_config[*], []) : try(length(config) == 1 && contains(["INCLUDE_ALL_METADATA", "EXCLUDE_ALL_METADATA"], config.metadata), false)
      ]
    ]))
    error_message = "log_config in firewall_rules is either {metadata: INCLUDE_ALL_METADATA} or {metadata: EXCLUDE_ALL_METADATA}."
  }

  validation {
    condition     = try(alltrue([for rule in var.firewall_rules : contains(["INGRESS", "EGRESS"], upper(try(coalesce(rule.direction), "INGRESS")))]), false)
    error_message = "direction in firewall_rules is INGRESS or EGRESS."
  }
}
