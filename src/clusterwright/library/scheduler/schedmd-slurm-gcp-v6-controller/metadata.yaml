spec:
  requirements:
    services: [cloudresourcemanager.googleapis.com, compute.googleapis.com, iam.googleapis.com, storage.googleapis.com]
clusterwright:
  summary: A Slurm cluster's controller, with its configuration, login VMs and node templates
  verified: booted
  removed_inputs:
    disable_controller_public_ips: use enable_controller_public_ips
    disable_default_mounts: use enable_default_mounts
    disable_smt: use advanced_machine_features.threads_per_core
    enable_devel: remove it, since every deployment brings the cluster's programs up to date
    instance_template: describe the VM with machine_type, instance_image and the other settings
    service_account: use service_account_email and service_account_scopes
