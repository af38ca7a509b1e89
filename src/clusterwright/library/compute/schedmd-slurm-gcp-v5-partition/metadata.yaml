spec:
  requirements:
    services:
    - compute.googleapis.com
ghpc:
  has_to_be_used: true
  deprecation_date: 2024-10-09
  alternative_module: community/modules/compute/schedmd-slurm-gcp-v6-partition
clusterwright:
  summary: A Slurm partition of v5 node groups, with their zones, network and mounts
  verified: booted
  used_by: the controller (schedmd-slurm-gcp-v5-controller) or schedmd-slurm-gcp-v5-hybrid
  removed_inputs:
    additional_disks: &move set it on a schedmd-slurm-gcp-v5-node-group module, and put that in `use`
    bandwidth_tier: *move
    can_ip_forward: *move
    disable_smt: set enable_smt on a schedmd-slurm-gcp-v5-node-group module, and put that in `use`
    disk_auto_delete: *move
    disk_size_gb: *move
    disk_type: *move
    enable_confidential_vm: *move
    enable_oslogin: *move
    enable_shielded_vm: *move
    enable_spot_vm: *move
    gpu: set guest_accelerator on a schedmd-slurm-gcp-v5-node-group module, and put that in `use`
    labels: *move
    machine_type: *move
    metadata: *move
    min_cpu_platform: *move
    node_conf: *move
    node_count_dynamic_max: *move
    node_count_static: *move
    on_host_maintenance: *move
    preemptible: *move
    service_account: *move
    shielded_instance_config: *move
    source_image: set instance_image on a schedmd-slurm-gcp-v5-node-group module, and put that in `use`
    source_image_family: set instance_image on a schedmd-slurm-gcp-v5-node-group module, and put that in `use`
    source_image_project: set instance_image on a schedmd-slurm-gcp-v5-node-group module, and put that in `use`
    spot_instance_config: *move
    tags: *move
