spec:
  requirements:
    services:
    - cloudresourcemanager.googleapis.com
    - compute.googleapis.com
    - storage.googleapis.com
ghpc:
  inject_module_id: module_id
  deprecation_date: 2024-10-09
  alternative_module: community/modules/scheduler/schedmd-slurm-gcp-v6-login
clusterwright:
  summary: Login VMs of a v5 Slurm controller
  verified: booted
  removed_inputs:
    gpu: use guest_accelerator
    network_ip: use static_ips
    source_image: use instance_image, with `name` and `project`
    source_image_family: use instance_image, with `family` and `project`
    source_image_project: use instance_image, with `project` and one of `family` and `name`
