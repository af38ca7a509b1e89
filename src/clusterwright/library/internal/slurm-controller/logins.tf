locals {
  logins        = { for login in var.logins : login.group_name => login }
  login_regions = { for name, login in local.logins : name => coalesce(login.region, try(regex("^(.+)-[^-]+$", login.zone)[0], var.region)) }

  login_accounts = [for spec in module.login_spec : coalesce(spec.spec.service_account.email, module.login_account.email)]
}

module "login_account" {
  source = "../default-account"

  project_id = var.cluster.project
}

module "login_spec" {
  source   = "../slurm-spec"
  for_each = toset(keys(local.logins))

  cluster    = var.cluster
  role       = "login"
  subject    = "Login group ${each.key}"
  project_id = var.cluster.project
  region     = local.login_regions[each.key]
  vm         = local.logins[each.key].vm
}

module "logins" {
  source   = "../slurm-vms"
  for_each = toset(keys(local.logins))

  spec      = module.login_spec[each.key].spec
  names     = [for index in range(local.logins[each.key].num_instances) : format("%s-%s-%03d", var.cluster.name, each.key, index + 1)]
  zone      = coalesce(local.logins[each.key].zone, local.login_regions[each.key] == var.region ? local.zone : "${local.login_regions[each.key]}-b")
  addresses = local.logins[each.key].static_ips
  after     = var.config
}
