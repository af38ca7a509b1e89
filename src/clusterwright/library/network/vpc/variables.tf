variable "project_id" {
  description = "Project in which to create the network."
  type        = string
  nullable    = false
}

variable "deployment_name" {
  description = "Name of the deployment, from which the default names are made."
  type        = string
  nullable    = false
}

variable "region" {
  description = "Region of each subnetwork that names no other."
  type        = string
  nullable    = false
}

variable "labels" {
  description = "Labels for the NAT addresses. Networks, subnetworks and firewall rules cannot carry labels."
  type        = map(string)
  default     = {}
  nullable    = false
}

# The network

variable "network_name" {
  description = "Name of the network. Default: DEPLOYMENT-net."
  type        = string
  default     = null

  validation {
    condition     = var.network_name == null || can(regex("^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$", var.network_name))
    error_message = "network_name is ${jsonencode(var.network_name)}. Give at most 63 lower-case letters, digits and hyphens, with a letter first and no hyphen last."
  }
}

variable "network_description" {
  description = "Description of the network. Changing it replaces the network."
  type        = string
  default     = ""
  nullable    = false
}

variable "network_address_range" {
  description = "IPv4 range from which subnetworks are cut, and which counts as internal traffic."
  type        = string
  default     = "10.0.0.0/9"
  nullable    = false

  validation {
    condition     = can(cidrnetmask(var.network_address_range))
    error_message = "network_address_range is \"${var.network_address_range}\". Give an IPv4 range such as 10.0.0.0/16."
  }
}

variable "network_routing_mode" {
  description = "GLOBAL if routers share the routes that they learn with all regions, REGIONAL if only with their own."
  type        = string
  default     = "GLOBAL"
  nullable    = false

  validation {
    condition     = contains(["GLOBAL", "REGIONAL"], var.network_routing_mode)
    error_message = "network_routing_mode is \"${var.network_routing_mode}\". Use GLOBAL or REGIONAL."
  }
}

variable "mtu" {
  description = "Largest packet, in bytes: 1300 to 8896, or 0 for Google's default."
  type        = number
  default     = 8896
  nullable    = false

  validation {
    condition     = var.mtu == 0 || (var.mtu >= 1300 && var.mtu <= 8896)
    error_message = "mtu is ${var.mtu}. Give a size from 1300 to 8896."
  }
}

variable "network_profile" {
  description = "Name or URL of a network profile, such as us-central1-a-vpc-falcon for RDMA. With one, the router, NAT, firewall rules and Private Google Access are off by default."
  type        = string
  default     = null

  validation {
    condition     = var.network_profile == null || can(regex("^((.*/)?global/networkProfiles/)?[a-z][-a-z0-9]*$", var.network_profile))
    error_message = "network_profile is ${jsonencode(var.network_profile)}. Give a name such as us-central1-a-vpc-falcon, or projects/PROJECT/global/networkProfiles/NAME."
  }
}

variable "nic_type" {
  description = "Interface type in the output instance_additional_networks. Default: the type that an RDMA network_profile needs, else GVNIC."
  type        = string
  default     = null

  validation {
    condition     = contains(["GVNIC", "VIRTIO_NET", "IDPF", "IRDMA", "MRDMA"], coalesce(var.nic_type, "GVNIC"))
    error_message = "nic_type is ${jsonencode(var.nic_type)}. Use GVNIC, VIRTIO_NET, IDPF, IRDMA or MRDMA."
  }
}

variable "enable_ipv6_ula" {
  description = "Give the network an internal IPv6 range. Default: only if internal_ipv6_range or a subnetwork needs one."
  type        = bool
  default     = null
}

variable "internal_ipv6_range" {
  description = "The network's internal IPv6 range: a /48 within fd20::/20. Default: Google chooses."
  type        = string
  default     = null

  validation {
    condition     = var.internal_ipv6_range == null || can(regex("^fd20:(:|[0-9a-f]{1,3}:).*/48$", cidrsubnet(var.internal_ipv6_range, 0, 0)))
    error_message = "internal_ipv6_range is ${jsonencode(var.internal_ipv6_range)}. Give a /48 within fd20::/20, such as fd20:1:2::/48."
  }
}

variable "shared_vpc_host" {
  description = "Make the project a Shared VPC host. Destroying the module undoes this for the whole project."
  type        = bool
  default     = false
  nullable    = false
}

variable "delete_default_internet_gateway_routes" {
  description = "Create the network without its route to the internet. NAT and Private Google Access then need a route of yours."
  type        = bool
  default     = false
  nullable    = false
}

# Subnetworks

variable "subnetwork_name" {
  description = "Name of the primary subnetwork. Default: DEPLOYMENT-primary-subnet."
  type        = string
  default     = null

  validation {
    condition     = var.subnetwork_name == null || can(regex("^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$", var.subnetwork_name))
    error_message = "subnetwork_name is ${jsonencode(var.subnetwork_name)}. Give at most 63 lower-case letters, digits and hyphens, with a letter first and no hyphen last."
  }

  validation {
    condition     = var.subnetwork_name == null || try(var.subnetworks[0].subnet_name == var.subnetwork_name, true)
    error_message = "subnetwork_name is ${jsonencode(var.subnetwork_name)}, but the primary subnetwork is the first of subnetworks. Remove subnetwork_name, or list that subnetwork first."
  }
}

variable "default_primary_subnetwork_size" {
  description = "Bits added to the prefix of network_address_range to make the subnetwork, when subnetworks is empty: 15 turns a /9 into a /24. Default: 15, or fewer if that would be smaller than a /24."
  type        = number
  default     = null

  validation {
    condition     = var.default_primary_subnetwork_size == null || length(var.subnetworks) == 0
    error_message = "default_primary_subnetwork_size does not apply when subnetworks is set. Use new_bits or subnet_ip there."
  }

  validation {
    condition     = var.default_primary_subnetwork_size == null || try(basename(cidrsubnet(var.network_address_range, var.default_primary_subnetwork_size, 0)) <= 29, false)
    error_message = "default_primary_subnetwork_size is the number of bits added to the prefix of ${var.network_address_range}, and the smallest subnetwork is a /29. Give fewer bits."
  }
}

variable "subnetworks" {
  description = <<-EOT
    Subnetworks to create in place of the default one. The first is the primary. Each has subnet_name, and either
    subnet_ip (a range) or new_bits (bits added to the prefix of network_address_range). Optional: subnet_region,
    description, purpose, role, stack_type, ipv6_access_type, subnet_private_access, subnet_private_ipv6_access,
    subnet_flow_logs, subnet_flow_logs_interval, subnet_flow_logs_sampling, subnet_flow_logs_metadata,
    subnet_flow_logs_metadata_fields (separated by commas) and subnet_flow_logs_filter.
  EOT
  type        = list(map(string))
  default     = []
  nullable    = false

  validation {
    condition     = alltrue(flatten([for subnet in var.subnetworks : [for key, value in subnet : contains(local.subnetwork_keys, key)]]))
    error_message = "subnetworks has unknown keys: ${join(", ", setsubtract(flatten([for subnet in var.subnetworks : keys(subnet)]), local.subnetwork_keys))}. The keys are ${join(", ", local.subnetwork_keys)}."
  }

  validation {
    condition     = alltrue([for subnet in var.subnetworks : can(regex("^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$", subnet.subnet_name))])
    error_message = "Each of subnetworks needs a subnet_name of at most 63 lower-case letters, digits and hyphens, with a letter first and no hyphen last."
  }

  validation {
    condition     = alltrue([for subnet in var.subnetworks : try(subnet.region == subnet.subnet_region, true)])
    error_message = "One of subnetworks has a region that differs from its subnet_region. Keep only subnet_region."
  }

  validation {
    condition     = length(var.subnetworks) == length(distinct([for subnet in var.subnetworks : [lookup(subnet, "subnet_name", ""), try(coalesce(subnet.subnet_region), coalesce(subnet.region), var.region)]]))
    error_message = "Two of subnetworks have the same subnet_name in one region. Rename one."
  }

  validation {
    condition = alltrue([
      for subnet in var.subnetworks :
      length(compact([lookup(subnet, "subnet_ip", null), lookup(subnet, "new_bits", null)])) == (try(coalesce(subnet.stack_type), var.subnetwork_stack_type) == "IPV6_ONLY" ? 0 : 1)
    ])
    error_message = "Each of subnetworks needs either subnet_ip or new_bits, not both. One that is IPV6_ONLY takes neither."
  }

  validation {
    condition = alltrue([
      for range in compact([for subnet in var.subnetworks : lookup(subnet, "subnet_ip", null)]) :
      can(cidrnetmask(range)) && try(cidrsubnet(range, 0, 0) == range && basename(range) <= 29, false)
    ])
    error_message = "Each subnet_ip in subnetworks must be an IPv4 range no smaller than a /29, written with its first address, such as 10.1.0.0/20."
  }

  validation {
    condition = !can(cidrnetmask(var.network_address_range)) || alltrue([
      for bits in compact([for subnet in var.subnetworks : lookup(subnet, "new_bits", null)]) :
      try(basename(cidrsubnets(var.network_address_range, bits)[0]) <= 29, false)
    ])
    error_message = "new_bits in subnetworks is added to the prefix of ${var.network_address_range}. Give a whole number from 1 that leaves a /29 or larger."
  }

  validation {
    # One that cannot be cut even alone is for the rule above.
    condition = !can(cidrnetmask(var.network_address_range)) || can(cidrsubnets(var.network_address_range, [
      for bits in compact([for subnet in var.subnetworks : lookup(subnet, "new_bits", null)]) : bits if can(cidrsubnets(var.network_address_range, bits))
    ]...))
    error_message = "The new_bits of subnetworks do not fit: ${var.network_address_range} cannot hold them all. Give more bits, or a wider network_address_range."
  }

  validation {
    condition = alltrue(flatten([
      for subnet in var.subnetworks : [
        for key, choices in local.subnetwork_choices : contains(choices, try(coalesce(subnet[key]), choices[0]))
      ]
    ]))
    error_message = join(" ", flatten([
      for subnet in var.subnetworks : [
        for key, choices in local.subnetwork_choices : "${key} in subnetworks is \"${subnet[key]}\". Use one of ${join(", ", choices)}."
        if !contains(choices, try(coalesce(subnet[key]), choices[0]))
      ]
    ]))
  }

  validation {
    condition = alltrue([
      for subnet in var.subnetworks :
      lookup(subnet, "subnet_flow_logs", "") == "true" || length(compact([for key, value in subnet : value if startswith(key, "subnet_flow_logs_")])) == 0
    ])
    error_message = "One of subnetworks tunes flow logs that are off. Add subnet_flow_logs: true, or remove the other subnet_flow_logs_ keys."
  }

  validation {
    condition = alltrue([
      for share in compact([for subnet in var.subnetworks : lookup(subnet, "subnet_flow_logs_sampling", null)]) : try(share >= 0 && share <= 1, false)
    ])
    error_message = "subnet_flow_logs_sampling in subnetworks is the share of flows to log. Give a number from 0 to 1."
  }
}

variable "subnetwork_private_access" {
  description = "Let VMs without an external address reach Google's APIs, in each subnetwork that does not set subnet_private_access. Default: on, unless there is a network_profile."
  type        = bool
  default     = null
}

variable "subnetwork_stack_type" {
  description = "IPV4_ONLY, IPV4_IPV6 or IPV6_ONLY, for each subnetwork that does not set stack_type."
  type        = string
  default     = "IPV4_ONLY"
  nullable    = false

  validation {
    condition     = contains(["IPV4_ONLY", "IPV4_IPV6", "IPV6_ONLY"], var.subnetwork_stack_type)
    error_message = "subnetwork_stack_type is \"${var.subnetwork_stack_type}\". Use IPV4_ONLY, IPV4_IPV6 or IPV6_ONLY."
  }
}

variable "subnetwork_ipv6_access_type" {
  description = "INTERNAL (the default) or EXTERNAL, for each subnetwork with IPv6 that does not set ipv6_access_type."
  type        = string
  default     = null

  validation {
    condition     = contains(["INTERNAL", "EXTERNAL"], coalesce(var.subnetwork_ipv6_access_type, "INTERNAL"))
    error_message = "subnetwork_ipv6_access_type is ${jsonencode(var.subnetwork_ipv6_access_type)}. Use INTERNAL or EXTERNAL."
  }
}

variable "secondary_ranges" {
  description = "Secondary ranges, such as those of GKE pods, by subnetwork name."
  type        = map(list(object({ range_name = string, ip_cidr_range = string })))
  default     = {}
  nullable    = false

  validation {
    condition     = alltrue([for range in flatten(values(var.secondary_ranges)) : can(cidrnetmask(range.ip_cidr_range))])
    error_message = "Each ip_cidr_range in secondary_ranges must be an IPv4 range such as 10.4.0.0/14."
  }
}

variable "secondary_ranges_list" {
  description = "More secondary ranges, as a list, in which the subnetwork's name can be an expression."
  type        = list(object({ subnetwork_name = string, ranges = list(object({ range_name = string, ip_cidr_range = string })) }))
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for range in flatten(var.secondary_ranges_list[*].ranges) : can(cidrnetmask(range.ip_cidr_range))])
    error_message = "Each ip_cidr_range in secondary_ranges_list must be an IPv4 range such as 10.4.0.0/14."
  }
}

# The way out

variable "enable_cloud_router" {
  description = "Create a Cloud Router in each region that has a subnetwork for VMs. Default: on, unless there is a network_profile."
  type        = bool
  default     = null
}

variable "enable_cloud_nat" {
  description = "Let VMs without an external address reach the internet through Cloud NAT. Default: on if there is a router."
  type        = bool
  default     = null

  validation {
    condition     = !(var.enable_cloud_nat == true && var.enable_cloud_router == false)
    error_message = "enable_cloud_nat needs a router. Remove enable_cloud_router: false, or turn NAT off too."
  }
}

variable "ips_per_nat" {
  description = "Fixed external addresses for each region's NAT; one serves about 1,000 VMs. With 0, Google adds and removes addresses as needed."
  type        = number
  default     = 2
  nullable    = false

  validation {
    condition     = contains(range(301), var.ips_per_nat)
    error_message = "ips_per_nat is ${var.ips_per_nat}. Give a whole number from 0 (automatic) to 300."
  }
}
