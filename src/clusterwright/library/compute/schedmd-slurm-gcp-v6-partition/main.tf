locals {
  ordinary = [for nodeset in var.nodeset : nodeset.name]
  dynamic  = [for nodeset in var.nodeset_dyn : nodeset.nodeset_name]
  tpu      = [for nodeset in var.nodeset_tpu : nodeset.name]
  names    = concat(local.ordinary, local.dynamic, local.tpu)

  has_static = anytrue(concat([for nodeset in var.nodeset : nodeset.static > 0], [for nodeset in var.nodeset_tpu : nodeset.static > 0]))
  exclusive  = coalesce(var.exclusive, !local.has_static)

  runs_for_one_job = anytrue([for nodeset in var.nodeset : nodeset.flex.enabled && nodeset.flex.use_job_duration])
}
