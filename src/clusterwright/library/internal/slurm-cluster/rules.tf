# Rules that span modules, or that the v5 and v6 modules share. Each list names what breaks one.
locals {
  kinds = { ordinary = local.nodeset_copies, dynamic = local.dynamic_copies, TPU = local.tpu_copies }

  given_names = {
    for entry in flatten([
      for kind, sets in local.kinds : [for name, copies in sets : [for copy in copies : { name = name, given = "${kind} nodeset ${coalesce(copy.given_name, name)}" }]]
    ]) : entry.name => entry.given...
  }
  clashing_names = [for name, given in local.given_names : "${join(" and ", distinct(given))} are both called ${name}" if length(distinct(given)) > 1]

  # What is known at plan time is compared first, and the rest at apply.
  unlike_in_size = [for name, copies in local.nodeset_copies : name if length(distinct([for copy in copies : [copy.static, copy.dynamic, copy.vm.machine_type]])) > 1]
  unlike         = flatten([for sets in local.kinds : [for name, copies in sets : [for copy in slice(copies, 1, length(copies)) : name if copy != copies[0]]]])

  bad_counts = [
    for name, nodeset in merge(local.nodesets, local.tpu_nodesets) : name
    if !can(regex("^[0-9]+ [0-9]+$", "${nodeset.static} ${nodeset.dynamic}")) || nodeset.static + nodeset.dynamic < 1
  ]
  elsewhere = [for name, nodeset in local.nodesets : name if coalesce(nodeset.project, var.project_id) != var.project_id]
  bad_reservations = [
    for name, nodeset in local.nodesets : name
    if !can(regex("^((projects/[^/ ]+/reservations/)?[a-z][-a-z0-9]*(/reservationBlocks/[^/ ]+(/reservationSubBlocks/[^/ ]+)?)?)?$", nodeset.reservation))
  ]
  spot_reservations = [for name, nodeset in local.nodesets : name if "${nodeset.reservation}${nodeset.future_reservation}" == "" ? false : module.spec[name].spec.scheduling.preemptible]
  needs_beta        = [for name, nodeset in local.nodesets : name if nodeset.max_distance != null && var.options.compute_api != "beta"]
  shared_addresses = [
    for name, nodeset in local.nodesets : name if nodeset.static + nodeset.dynamic > 1 && length(compact(flatten([
      for nic in concat([module.spec[name].spec.first_interface], module.spec[name].spec.other_interfaces) : [nic.network_ip, nic.access_config[*].nat_ip]
    ]))) > 0
  ]

  confs = merge(
    { for name, nodeset in local.nodesets : "node_conf of nodeset ${name}" => nodeset.node_conf },
    { for partition in local.partitions : "partition_conf of partition ${partition.name}" => partition.conf },
  )
  # A space ends a value, # ends the line, and a backslash joins it to the next.
  unsafe_conf = flatten([
    for place, conf in local.confs : [
      for key, value in conf : "${jsonencode(key)} in ${place}"
      if !can(regex("^[A-Za-z][A-Za-z0-9_]*$", key)) || (value == null ? false : !can(regex("^([^[:space:][:cntrl:]#\"\\\\]+|\"[^[:cntrl:]#\"\\\\]*\")$", value)))
    ]
  ])
  own_keys = flatten([for place, conf in local.confs : [for key in keys(conf) : "${key} in ${place}" if contains(["nodename", "partitionname"], lower(key))]])
  sockets  = [for name, nodeset in local.nodesets : name if anytrue([for key, value in nodeset.node_conf : lower(key) == "sockets"])]

  bad_partition_names = [for name in keys(local.partition_entries) : name if name == "default" || !can(regex("^[a-z][-a-z0-9]*$", name))]
  repeated_partitions = [for name, copies in local.partition_entries : name if length(copies) > 1]
  default_partitions = [
    for partition in local.partitions : partition.name
    if anytrue([for key, value in partition.conf : contains(["yes", "true", "up", "1"], lower(coalesce(value, "no"))) if lower(key) == "default"])
  ]
  missing_nodesets = setsubtract(flatten(local.partitions[*].nodesets), keys(local.given_names))

  bad_hook_names = flatten([
    for kind, hooks in local.hooks : [
      for hook in hooks : "${jsonencode(hook.filename)} in ${kind}_scripts"
      if !can(regex("^[A-Za-z0-9_][-A-Za-z0-9_.]*$", hook.filename)) || length([for other in hooks : true if other.filename == hook.filename]) > 1
    ]
  ])
}

resource "terraform_data" "rules" {
  lifecycle {
    precondition {
      condition     = length(local.clashing_names) == 0
      error_message = "A nodeset's name keeps only its first 14 letters and digits, so ${join("; ", local.clashing_names)}. Give one of them another `name`."
    }

    precondition {
      condition     = length(local.unlike_in_size) == 0
      error_message = "Nodesets of different sizes or machines share the name ${join(", ", local.unlike_in_size)}. Give each its own `name`."
    }

    precondition {
      condition     = length(local.unlike_in_size) + length(local.clashing_names) > 0 ? true : length(local.unlike) == 0
      error_message = "Nodesets with different settings share the name ${join(", ", local.unlike)}. Give each its own `name`."
    }

    precondition {
      condition     = length(local.bad_counts) == 0
      error_message = "Nodeset ${join(", ", local.bad_counts)}: node_count_static and node_count_dynamic_max must be whole numbers that add up to at least 1."
    }

    precondition {
      condition     = length(local.elsewhere) == 0
      error_message = "Nodeset ${join(", ", local.elsewhere)}: project_id must be the controller's, ${var.project_id}. To keep the controller apart from its nodes, set controller_project_id."
    }

    precondition {
      condition     = length(local.bad_reservations) == 0
      error_message = "Nodeset ${join(", ", local.bad_reservations)}: reservation_name must be NAME or projects/PROJECT/reservations/NAME, which /reservationBlocks/BLOCK and /reservationSubBlocks/SUB_BLOCK may follow."
    }

    precondition {
      condition     = length(local.spot_reservations) == 0
      error_message = "Nodeset ${join(", ", local.spot_reservations)}: a Spot VM cannot consume a reservation. Remove the reservation, or enable_spot_vm and preemptible."
    }

    precondition {
      condition     = length(local.needs_beta) == 0
      error_message = "Nodeset ${join(", ", local.needs_beta)}: placement_max_distance needs Compute Engine's beta API. Remove the controller's endpoint_versions."
    }

    precondition {
      condition     = length(local.shared_addresses) == 0
      error_message = "Nodeset ${join(", ", local.shared_addresses)}: several nodes cannot share a nat_ip or network_ip. Remove it, or use one nodeset for each node."
    }

    precondition {
      condition     = length(local.unsafe_conf) == 0
      error_message = "${join(", ", local.unsafe_conf)} would break its line of slurm.conf. A key is one word. A value is one word, or text in double quotes, with no #, backslash or line break."
    }

    precondition {
      condition     = length(local.own_keys) == 0
      error_message = "Remove ${join(", ", local.own_keys)}. Names come from the nodeset's `name` and from partition_name."
    }

    precondition {
      condition     = length(local.sockets) == 0
      error_message = "Nodeset ${join(", ", local.sockets)}: Slurm does not take Sockets beside Boards. Write SocketsPerBoard in node_conf."
    }

    precondition {
      condition     = length(local.bad_partition_names) == 0
      error_message = "${jsonencode(local.bad_partition_names)} cannot be a partition_name. Use lower-case letters, digits and hyphens, with a letter first; Slurm keeps \"default\" for itself."
    }

    precondition {
      condition     = length(local.repeated_partitions) == 0
      error_message = "Two partitions are called ${join(", ", local.repeated_partitions)}. Give each its own partition_name."
    }

    precondition {
      condition     = length(local.default_partitions) <= 1
      error_message = "Only one partition can be the default, but ${join(" and ", local.default_partitions)} are. Keep is_default on one."
    }

    precondition {
      condition     = length(local.missing_nodesets) == 0
      error_message = "A partition names the nodeset ${join(", ", local.missing_nodesets)}, which the controller was not given. Put the partition in the controller's `use`, and set none of nodeset, nodeset_dyn and nodeset_tpu there."
    }

    precondition {
      condition     = length(local.bad_hook_names) == 0
      error_message = "${join(", ", distinct(local.bad_hook_names))}: each script needs a filename of its own, of letters, digits and - _ . only."
    }
  }
}
