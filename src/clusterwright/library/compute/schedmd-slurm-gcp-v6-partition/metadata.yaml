spec:
  requirements:
    services: []
ghpc:
  has_to_be_used: true
clusterwright:
  summary: A Slurm partition over one or more nodesets
  verified: booted
  used_by: the controller (schedmd-slurm-gcp-v6-controller)
