output "setup" {
  description = "The mounts and scripts as the runtime reads them."
  value = {
    mounts = [
      for index, entry in var.network_storage : {
        local_mount = "/${join("/", [for part in split("/", trimspace(entry.local_mount)) : part if !contains(["", "."], part)])}"
        fs_type     = entry.fs_type
        export      = local.exported[index] ? "/${join("/", compact(split("/", trimspace(entry.remote_mount))))}" : null
        script      = module.mount[index].script
      }
    ]
    scripts = local.scripts
  }

  precondition {
    condition     = anytrue(local.exported) ? var.controller != null : true
    error_message = "Only the controller's module can have the controller export a directory. Move the file system without a server_ip to its network_storage."
  }

  precondition {
    condition     = alltrue([for index, entry in var.network_storage : contains(["nfs", "nfs4"], entry.fs_type) || !local.exported[index]])
    error_message = "The controller exports NFS only. Give each other file system in network_storage its server_ip."
  }
}

output "seconds" {
  description = "The longest that they can take. A script without a limit counts as a day."
  value       = sum(concat([local.mount_seconds * length(var.network_storage)], [for script in local.scripts : script.timeout == 0 ? local.no_limit : script.timeout]))
}
