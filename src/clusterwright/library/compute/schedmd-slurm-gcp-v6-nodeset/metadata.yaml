spec:
  requirements:
    services: []
ghpc:
  inject_module_id: name
  has_to_be_used: true
clusterwright:
  summary: Identical Slurm nodes, which the controller starts for jobs or keeps running
  verified: booted
  used_by: a partition (schedmd-slurm-gcp-v6-partition)
  removed_inputs:
    disable_public_ips: use enable_public_ips
    instance_template: describe the VM with machine_type, instance_image and the other settings
    service_account: use service_account_email and service_account_scopes
