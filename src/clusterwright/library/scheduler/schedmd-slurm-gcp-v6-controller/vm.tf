locals {
  given_accounts = flatten([var.service_account_email])

  vm = {
    subnetwork         = var.subnetwork_self_link
    labels             = merge(var.labels, { ghpc_module = "schedmd-slurm-gcp-v6-controller", ghpc_role = try(var.labels.ghpc_role, "scheduler") })
    public_ip          = var.enable_controller_public_ips
    spot               = var.preemptible
    stack_type         = var.subnetwork_stack_type
    network_attachment = var.controller_network_attachment

    machine_type                        = var.machine_type
    min_cpu_platform                    = var.min_cpu_platform
    guest_accelerator                   = var.guest_accelerator
    advanced_machine_features           = var.advanced_machine_features
    enable_smt                          = var.enable_smt
    instance_image                      = var.instance_image
    instance_image_custom               = var.instance_image_custom
    allow_automatic_updates             = var.allow_automatic_updates
    disk_type                           = var.disk_type
    disk_size_gb                        = var.disk_size_gb
    disk_auto_delete                    = var.disk_auto_delete
    disk_labels                         = var.disk_labels
    disk_resource_manager_tags          = var.disk_resource_manager_tags
    disk_encryption_key                 = var.disk_encryption_key
    disk_encryption_key_service_account = var.disk_encryption_key_service_account
    additional_disks                    = var.additional_disks
    additional_networks                 = var.additional_networks
    bandwidth_tier                      = var.bandwidth_tier
    can_ip_forward                      = var.can_ip_forward
    tags                                = var.tags
    resource_manager_tags               = var.resource_manager_tags
    metadata                            = var.metadata
    enable_oslogin                      = var.enable_oslogin
    service_account_email               = one(local.given_accounts)
    service_account_scopes              = var.service_account_scopes
    enable_confidential_vm              = var.enable_confidential_vm
    enable_shielded_vm                  = var.enable_shielded_vm
    shielded_instance_config            = var.shielded_instance_config
    on_host_maintenance                 = var.on_host_maintenance
  }
}
