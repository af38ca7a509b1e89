locals {
  subnetwork_choices = {
    ipv6_access_type           = ["INTERNAL", "EXTERNAL"]
    role                       = ["ACTIVE", "BACKUP"]
    stack_type                 = ["IPV4_ONLY", "IPV4_IPV6", "IPV6_ONLY"]
    subnet_flow_logs           = ["true", "false"]
    subnet_flow_logs_interval  = ["INTERVAL_5_SEC", "INTERVAL_30_SEC", "INTERVAL_1_MIN", "INTERVAL_5_MIN", "INTERVAL_10_MIN", "INTERVAL_15_MIN"]
    subnet_flow_logs_metadata  = ["INCLUDE_ALL_METADATA", "EXCLUDE_ALL_METADATA", "CUSTOM_METADATA"]
    subnet_private_access      = ["true", "false"]
    subnet_private_ipv6_access = ["DISABLE_GOOGLE_ACCESS", "ENABLE_OUTBOUND_VM_ACCESS_TO_GOOGLE", "ENABLE_BIDIRECTIONAL_ACCESS_TO_GOOGLE"]
  }
  subnetwork_keys = sort(concat(keys(local.subnetwork_choices), [
    "description", "new_bits", "purpose", "region", "subnet_flow_logs_filter", "subnet_flow_logs_metadata_fields",
    "subnet_flow_logs_sampling", "subnet_ip", "subnet_name", "subnet_region",
  ]))

  default_bits = coalesce(var.default_primary_subnetwork_size, max(0, min(15, 24 - basename(var.network_address_range))))
  default_subnetwork = tomap({
    subnet_name = coalesce(var.subnetwork_name, module.default_names["primary-subnet"].name)
    subnet_ip   = var.subnetwork_stack_type == "IPV6_ONLY" ? null : cidrsubnet(var.network_address_range, local.default_bits, 0)
  })

  # Every key is present from here on, and null where it was absent or empty.
  requested = [
    for subnet in coalescelist(var.subnetworks, [local.default_subnetwork]) :
    { for key, value in merge({ for key in local.subnetwork_keys : key => "" }, subnet) : key => value == "" ? null : value }
  ]

  # Ranges are cut in the order listed, so adding a subnetwork at the end moves no other.
  cut_positions = [for position, subnet in local.requested : position if subnet.new_bits != null]
  cut_ranges = zipmap(
    local.cut_positions,
    cidrsubnets(var.network_address_range, [for position in local.cut_positions : local.requested[position].new_bits]...),
  )

  # Proxy-only and other special subnetworks hold no VMs, and take none of the module-wide defaults.
  for_vms     = [for subnet in local.requested : contains(["PRIVATE", "PRIVATE_RFC_1918"], coalesce(subnet.purpose, "PRIVATE"))]
  stack_types = [for position, subnet in local.requested : coalesce(subnet.stack_type, local.for_vms[position] ? var.subnetwork_stack_type : "IPV4_ONLY")]

  secondary_ranges = concat(
    [for name, ranges in var.secondary_ranges : { subnetwork_name = name, ranges = ranges }],
    var.secondary_ranges_list,
  )

  subnetworks = [for position, subnet in local.requested : {
    name                = subnet.subnet_name
    region              = coalesce(subnet.subnet_region, subnet.region, var.region)
    range               = lookup(local.cut_ranges, position, subnet.subnet_ip)
    description         = subnet.description
    purpose             = subnet.purpose
    role                = endswith(coalesce(subnet.purpose, "PRIVATE"), "_MANAGED_PROXY") ? coalesce(subnet.role, "ACTIVE") : subnet.role
    for_vms             = local.for_vms[position]
    stack_type          = local.stack_types[position]
    ipv6_access_type    = local.stack_types[position] == "IPV4_ONLY" ? subnet.ipv6_access_type : coalesce(subnet.ipv6_access_type, var.subnetwork_ipv6_access_type, "INTERNAL")
    private_ipv6_access = subnet.subnet_private_ipv6_access
    private_access = coalesce(
      tobool(subnet.subnet_private_access),
      local.for_vms[position] && local.stack_types[position] != "IPV6_ONLY" && coalesce(var.subnetwork_private_access, local.ordinary),
    )
    secondary_ranges = flatten([for entry in local.secondary_ranges : entry.ranges if entry.subnetwork_name == subnet.subnet_name])
    flow_logs = subnet.subnet_flow_logs != "true" ? null : {
      interval = subnet.subnet_flow_logs_interval
      sampling = subnet.subnet_flow_logs_sampling
      filter   = subnet.subnet_flow_logs_filter
      metadata = coalesce(subnet.subnet_flow_logs_metadata, subnet.subnet_flow_logs_metadata_fields == null ? "INCLUDE_ALL_METADATA" : "CUSTOM_METADATA")
      fields   = try(regexall("[^,\\s]+", subnet.subnet_flow_logs_metadata_fields), null)
    }
  }]

  unknown_subnetworks = setsubtract(local.secondary_ranges[*].subnetwork_name, local.subnetworks[*].name)

  ipv4_ranges = compact(flatten([for subnet in local.subnetworks : [subnet.range, subnet.secondary_ranges[*].ip_cidr_range]]))

  # Two ranges overlap if they start alike when both are widened to the shorter prefix.
  overlaps = flatten([
    for position, one in local.ipv4_ranges : [
      for other in slice(local.ipv4_ranges, 0, position) : "${other} and ${one}"
      if length(distinct([for range in [one, other] : cidrhost("${cidrhost(range, 0)}/${min(basename(one), basename(other))}", 0)])) == 1
    ]
  ])
}

resource "google_compute_subnetwork" "this" {
  for_each = { for subnet in local.subnetworks : "${subnet.region}/${subnet.name}" => subnet }

  project                    = var.project_id
  network                    = google_compute_network.this.id
  name                       = each.value.name
  region                     = each.value.region
  description                = each.value.description
  ip_cidr_range              = each.value.range
  purpose                    = each.value.purpose
  role                       = each.value.role
  stack_type                 = each.value.for_vms || each.value.stack_type != "IPV4_ONLY" ? each.value.stack_type : null
  ipv6_access_type           = each.value.ipv6_access_type
  private_ip_google_access   = each.value.private_access
  private_ipv6_google_access = each.value.private_ipv6_access

  dynamic "secondary_ip_range" {
    for_each = each.value.secondary_ranges
    content {
      range_name    = secondary_ip_range.value.range_name
      ip_cidr_range = secondary_ip_range.value.ip_cidr_range
    }
  }

  dynamic "log_config" {
    for_each = each.value.flow_logs[*]
    content {
      aggregation_interval = log_config.value.interval
      flow_sampling        = log_config.value.sampling
      filter_expr          = log_config.value.filter
      metadata             = log_config.value.metadata
      metadata_fields      = log_config.value.fields
    }
  }

  lifecycle {
    precondition {
      condition     = each.value.stack_type != "IPV4_ONLY" || each.value.ipv6_access_type == null
      error_message = "Subnetwork ${each.value.name} has an ipv6_access_type but no IPv6. Add stack_type: IPV4_IPV6."
    }

    precondition {
      condition = alltrue([
        for name in each.value.secondary_ranges[*].range_name : length([for range in each.value.secondary_ranges : name if range.range_name == name]) == 1
      ])
      error_message = "Two secondary ranges of ${each.value.name} have the same range_name. Rename one."
    }
  }
}
