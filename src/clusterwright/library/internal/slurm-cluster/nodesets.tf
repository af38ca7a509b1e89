locals {
  # A nodeset arrives once for each of its partitions.
  nodeset_copies = { for nodeset in var.nodesets : nodeset.name => nodeset... }
  dynamic_copies = { for nodeset in var.dynamic_nodesets : nodeset.nodeset_name => nodeset... }
  tpu_copies     = { for nodeset in var.tpu_nodesets : nodeset.name => nodeset... }

  nodesets     = { for name, copies in local.nodeset_copies : name => copies[0] }
  tpu_nodesets = { for name, copies in local.tpu_copies : name => copies[0] }
}

module "own_template" {
  source   = "../template-settings"
  for_each = toset(keys(local.nodesets))

  project_id        = var.project_id
  instance_template = local.nodesets[each.key].instance_template
  vm                = local.nodesets[each.key].vm
}

module "spec" {
  source   = "../slurm-spec"
  for_each = toset(keys(local.nodesets))

  cluster      = local.identity
  role         = "compute"
  subject      = "Nodeset ${each.key}"
  project_id   = var.project_id
  region       = local.nodesets[each.key].region
  vm           = module.own_template[each.key].vm
  metadata     = { slurm_nodeset = each.key }
  placement    = local.nodesets[each.key].placement
  flex_seconds = local.nodesets[each.key].flex.enabled && !local.nodesets[each.key].flex.use_bulk_insert ? local.nodesets[each.key].flex.max_run_duration : null
}

module "template" {
  source   = "../instance-template"
  for_each = toset([for name, nodeset in local.nodesets : name if nodeset.instance_template == null])

  name = "${local.identity.name}-${each.key}"
  spec = module.spec[each.key].spec
}

module "tpu_marks" {
  source = "../slurm-marks"

  cluster = local.identity
  role    = "compute"
}

locals {
  nodeset_entries = [
    for name, nodeset in local.nodesets : {
      name      = name
      static    = nodeset.static
      dynamic   = nodeset.dynamic
      node_conf = nodeset.node_conf
      template = nodeset.instance_template == null ? module.template[name].self_link : (
        strcontains(nodeset.instance_template, "/") ? nodeset.instance_template : "projects/${var.project_id}/global/instanceTemplates/${nodeset.instance_template}"
      )
      metadata = nodeset.instance_template == null ? {} : module.spec[name].metadata

      region          = nodeset.region
      zones           = nodeset.zones
      preferred_zones = nodeset.preferred_zones
      denied_zones    = nodeset.denied_zones
      target_shape    = nodeset.target_shape

      placement            = nodeset.placement
      max_distance         = nodeset.max_distance
      accelerator_topology = nodeset.accelerator_topology
      reservation = nodeset.reservation == "" ? null : (
        startswith(nodeset.reservation, "projects/") ? nodeset.reservation : "projects/${var.project_id}/reservations/${nodeset.reservation}"
      )
      future_reservation = nodeset.future_reservation == "" ? null : (
        startswith(nodeset.future_reservation, "projects/") ? nodeset.future_reservation : "projects/${var.project_id}/zones/${nodeset.zones[0]}/futureReservations/${nodeset.future_reservation}"
      )
      flex = nodeset.flex.enabled ? {
        max_run_duration = nodeset.flex.max_run_duration
        use_job_duration = nodeset.flex.use_job_duration
        use_bulk_insert  = nodeset.flex.use_bulk_insert
      } : null
      instance_properties       = jsondecode(nodeset.instance_properties_json)
      maintenance_interval      = nodeset.maintenance_interval == "" ? null : nodeset.maintenance_interval
      maintenance_reservation   = nodeset.maintenance_reservation
      opportunistic_maintenance = nodeset.opportunistic_maintenance

      setup = module.setup["nodeset ${name}"].setup
    }
  ]

  tpu_entries = [
    for name, nodeset in local.tpu_nodesets : merge(
      { for key, value in nodeset : key => value if !contains(["given_name", "network_storage"], key) },
      {
        accelerator_config = nodeset.node_type == null ? nodeset.accelerator_config : null
        service_account    = { email = coalesce(nodeset.service_account.email, module.tpu_account[name].email), scopes = nodeset.service_account.scopes }
        labels             = merge(var.labels, module.tpu_marks.labels)
        metadata           = merge(module.tpu_marks.metadata, { slurm_nodeset = name })
        setup              = module.setup["tpu ${name}"].setup
      },
    )
  ]

  # Slurm reads its keys in any case.
  partition_entries = {
    for partition in var.partitions : partition.name => {
      name      = partition.name
      nodesets  = partition.nodesets
      exclusive = partition.exclusive
      conf = merge(
        {
          for key, value in {
            Default        = partition.is_default ? "YES" : null
            SuspendTime    = partition.suspend_time < 0 ? "INFINITE" : tostring(partition.suspend_time)
            ResumeTimeout  = tostring(partition.resume_timeout)
            SuspendTimeout = tostring(partition.suspend_timeout)
          } : key => value if value != null && !contains([for given in keys(partition.conf) : lower(given)], lower(key))
        },
        partition.conf,
      )
    }...
  }
  partitions = [for copies in local.partition_entries : copies[0]]
}
