output "partitions" {
  description = "A list of this one partition, for the controller."
  value = [{
    partition_name        = var.partition_name
    partition_conf        = var.partition_conf
    partition_nodeset     = local.ordinary
    partition_nodeset_dyn = local.dynamic
    partition_nodeset_tpu = local.tpu
    enable_job_exclusive  = local.exclusive
    is_default            = var.is_default
    suspend_time          = var.suspend_time
    resume_timeout        = var.resume_timeout
    suspend_timeout       = var.suspend_timeout
  }]

  precondition {
    condition     = length(local.names) > 0
    error_message = "Partition ${var.partition_name} has no nodes. Put a nodeset in its `use`."
  }

  precondition {
    condition     = length(local.names) == max(length(local.ordinary), length(local.dynamic), length(local.tpu))
    error_message = "Partition ${var.partition_name} mixes kinds of nodeset. Give ordinary, dynamic and TPU nodesets a partition each."
  }

  precondition {
    condition     = length(distinct(local.names)) == length(local.names)
    error_message = "Two nodesets of partition ${var.partition_name} have the same name, of which only the first 14 letters and digits count: ${join(", ", local.names)}. Give each its own `name`."
  }

  precondition {
    condition     = !(local.exclusive && local.has_static)
    error_message = "Partition ${var.partition_name} would delete its static nodes after each job. Remove exclusive; for whole nodes, put OverSubscribe: EXCLUSIVE in partition_conf."
  }

  precondition {
    condition     = local.exclusive || !local.runs_for_one_job
    error_message = "dws_flex.use_job_duration needs new VMs for each job. Make partition ${var.partition_name} exclusive, with no static nodes."
  }
}

output "nodeset" {
  description = "Its ordinary nodesets, for the controller."
  value       = var.nodeset
}

output "nodeset_dyn" {
  description = "Its dynamic nodesets, for the controller."
  value       = var.nodeset_dyn
}

output "nodeset_tpu" {
  description = "Its TPU nodesets, for the controller."
  value       = var.nodeset_tpu
}
