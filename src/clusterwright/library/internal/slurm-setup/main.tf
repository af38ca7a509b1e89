locals {
  exported = [
    for entry in var.network_storage :
    contains(["gcsfuse", "daos"], entry.fs_type) ? false : contains(["", "$controller"], trimspace(entry.server_ip))
  ]

  # The file system's own mount runner has the word $controller where the address should be.
  entries = [
    for index, entry in var.network_storage : merge(entry, {
      server_ip    = local.exported[index] ? var.controller : entry.server_ip
      mount_runner = local.exported[index] ? null : entry.mount_runner
    })
  ]

  scripts = [for script in var.scripts : merge(script, { timeout = ceil(script.timeout) }) if !contains(["", "# no-op"], trimspace(script.content))]

  mount_seconds = 300
  no_limit      = 86400
}

module "mount" {
  source = "../runners"
  count  = length(var.network_storage)

  network_storage = [local.entries[count.index]]
}
