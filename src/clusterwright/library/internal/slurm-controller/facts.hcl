# For Clusterwright's checks. Terraform does not read this file.
fact "host" "controller" {
  subject           = "the controller of `${var.cluster.name}`"
  role              = "controller"
  port              = 868 # at which it admits the others
  project           = var.project_id
  region            = var.region
  size              = length(local.names)
  tags              = local.spec.tags
  network_interface = concat([local.spec.first_interface], local.spec.other_interfaces)
  addresses         = var.static_ips
  servers           = var.cloudsql[*].server_ip
}

fact "host" "login" {
  for_each = { for name, login in local.logins : name => login if login.num_instances > 0 }

  subject           = "the login group `${each.key}`"
  role              = "login"
  project           = var.cluster.project
  region            = local.login_regions[each.key]
  size              = each.value.num_instances
  tags              = module.login_spec[each.key].spec.tags
  network_interface = concat([module.login_spec[each.key].spec.first_interface], module.login_spec[each.key].spec.other_interfaces)
  addresses         = each.value.static_ips
}
