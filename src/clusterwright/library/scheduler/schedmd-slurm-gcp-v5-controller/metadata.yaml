spec:
  requirements:
    services:
    - cloudresourcemanager.googleapis.com
    - compute.googleapis.com
    - iam.googleapis.com
    - secretmanager.googleapis.com
    - storage.googleapis.com
ghpc:
  deprecation_date: 2024-10-09
  alternative_module: community/modules/scheduler/schedmd-slurm-gcp-v6-controller
clusterwright:
  summary: The controller of a Slurm cluster that is described with the v5 modules
  verified: booted
  removed_inputs:
    gpu: use guest_accelerator
    network_ip: use static_ips
    source_image: use instance_image, with `name` and `project`
    source_image_family: use instance_image, with `family` and `project`
    source_image_project: use instance_image, with `project` and one of `family` and `name`
