spec:
  requirements:
    services: []
ghpc:
  inject_module_id: name_prefix
  has_to_be_used: true
clusterwright:
  summary: VMs on which users log in to a Slurm cluster and submit jobs
  verified: booted
  used_by: the controller (schedmd-slurm-gcp-v6-controller)
  removed_inputs:
    disable_login_public_ips: use enable_login_public_ips
    disable_smt: use advanced_machine_features.threads_per_core
    instance_template: describe the VM with machine_type, instance_image and the other settings
    service_account: use service_account_email and service_account_scopes
