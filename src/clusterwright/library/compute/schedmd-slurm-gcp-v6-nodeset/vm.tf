locals {
  vm = {
    subnetwork         = var.subnetwork_self_link
    labels             = merge(var.labels, { ghpc_module = "schedmd-slurm-gcp-v6-nodeset", ghpc_role = try(var.labels.ghpc_role, "compute") })
    public_ip          = var.enable_public_ips
    spot               = var.enable_spot_vm || var.preemptible
    termination_action = one(var.spot_instance_config[*].termination_action)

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
    access_config                       = var.access_config
    bandwidth_tier                      = var.bandwidth_tier
    can_ip_forward                      = var.can_ip_forward
    tags                                = var.tags
    resource_manager_tags               = var.resource_manager_tags
    metadata                            = var.metadata
    enable_oslogin                      = var.enable_oslogin
    service_account_email               = var.service_account_email
    service_account_scopes              = var.service_account_scopes
    enable_confidential_vm              = var.enable_confidential_vm
    enable_shielded_vm                  = var.enable_shielded_vm
    shielded_instance_config            = var.shielded_instance_config
    on_host_maintenance                 = var.on_host_maintenance
    confidential_instance_type          = var.confidential_instance_type
  }
}
