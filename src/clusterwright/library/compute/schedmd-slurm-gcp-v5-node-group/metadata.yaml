ghpc:
  has_to_be_used: true
  deprecation_date: 2024-10-09
  alternative_module: community/modules/compute/schedmd-slurm-gcp-v6-nodeset
clusterwright:
  summary: Slurm nodes of one kind, for a v5 partition
  verified: booted
  used_by: a partition (schedmd-slurm-gcp-v5-partition)
  removed_inputs:
    gpu: use guest_accelerator
    source_image: use instance_image, with `name` and `project`
    source_image_family: use instance_image, with `family` and `project`
    source_image_project: use instance_image, with `project` and one of `family` and `name`
