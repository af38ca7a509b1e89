locals {
  controller_address = coalesce(var.controller.hosts[0].address, var.controller.hosts[0].name)

  hooks = {
    for kind in ["prolog", "epilog", "task_prolog", "task_epilog"] : kind => [
      for hook in merge({ (kind) = [] }, var.hooks)[kind] : {
        filename = try(coalesce(hook.filename), basename(hook.source), "")
        content  = hook.source == null ? hook.content : file(pathexpand(hook.source))
      }
    ]
  }

  template_files = { for name in ["slurm", "slurmdbd", "cgroup"] : name => one([for path in compact([var.templates[name]]) : file(pathexpand(path))]) }
}

module "startup" {
  source = "../slurm-startup"
}

locals {
  roles = ["controller", "login", "compute"]

  default_mounts = [
    for path in ["/home", "/opt/apps"] : { remote_mount = path, local_mount = path, fs_type = "nfs", mount_options = "defaults,hard,intr" } if var.default_mounts
  ]

  setups = merge(
    { default = { mounts = local.default_mounts, scripts = [] }, all = { mounts = var.network_storage, scripts = [] } },
    {
      for role in local.roles : role => {
        mounts  = [for entry in var.login_network_storage : entry if role == "login"]
        scripts = [for name, script in var.startup_scripts : merge(script, { name = "${role}_startup_script" }) if name == role]
      }
    },
    {
      for name, nodeset in local.nodesets : "nodeset ${name}" => {
        mounts = nodeset.network_storage
        scripts = [{
          name    = "startup_script"
          content = nodeset.startup_script
          timeout = try(coalesce(nodeset.startup_script_timeout), var.startup_scripts.compute.timeout, null)
        }]
      }
    },
    { for name, nodeset in local.tpu_nodesets : "tpu ${name}" => { mounts = nodeset.network_storage, scripts = [] } },
  )
}

# One call for all, because each call in the text slows every plan.
module "setup" {
  source   = "../slurm-setup"
  for_each = toset(keys(local.setups))

  controller      = local.controller_address
  network_storage = local.setups[each.key].mounts
  scripts         = local.setups[each.key].scripts
}

locals {
  config = jsonencode(merge(var.options, {
    format          = 1
    name            = local.identity.name
    id              = local.identity.id
    project         = var.project_id
    universe_domain = var.universe_domain
    runtime         = module.startup.runtime

    controllers     = var.controller.hosts
    port            = var.controller.port
    hybrid          = var.controller.hybrid
    state_disk      = var.controller.state_disk
    database_secret = var.controller.database_secret

    cloud_parameters = var.cloud_parameters
    templates        = merge(local.template_files, { for text in compact([var.templates.slurm_text]) : "slurm" => text })
    hooks            = local.hooks
    mounts           = concat(module.setup["default"].setup.mounts, module.setup["all"].setup.mounts)
    setup            = { for role in local.roles : role => module.setup[role].setup }

    nodesets         = local.nodeset_entries
    dynamic_nodesets = [for name, copies in local.dynamic_copies : { name = name, feature = copies[0].nodeset_feature }]
    tpu_nodesets     = local.tpu_entries
    partitions       = local.partitions
  }))
}
